package execution

import (
	"sync/atomic"

	"stackwright/server/problem"
)

// Resume turns a session that has planned to applying that plan, with its folder and its providers as they are.
// It takes the job's Journal and listeners, and nothing else of it. No command may be under way.
func (s *Session) Resume(job Job) {
	s.Listen(job.OnEvent)
	s.gateway.Resume(job.Journal, job.OnWarning)
	s.progress.to.Store(&job.OnProgress)
}

// relay passes messages to a listener that may be replaced, or nil.
type relay struct {
	to atomic.Pointer[func(problem.Message)]
}

func newRelay(listener func(problem.Message)) *relay {
	r := &relay{}
	r.to.Store(&listener)
	return r
}

func (r *relay) tell(message problem.Message) {
	if listener := *r.to.Load(); listener != nil {
		listener(message)
	}
}
