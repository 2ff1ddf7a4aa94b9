package execution

import (
	"sync/atomic"

	"stackwright/server/problem"
	"stackwright/server/provider/script"
)

// Resume turns a session that has planned to applying that plan, with its folder and its providers as they are.
// It takes the job's Journal and listeners, and nothing else of it. No command may be under way.
func (s *Session) Resume(job Job) {
	s.Listen(job.OnEvent)
	s.gateway.Resume(job.Journal, job.OnWarning)
	s.progress.to.Store(&job)
}

// relay passes the built-in providers' news to the listeners of a job that may be replaced. They may be nil.
type relay struct {
	to atomic.Pointer[Job]
}

func newRelay(job Job) *relay {
	r := &relay{}
	r.to.Store(&job)
	return r
}

func (r *relay) tell(message problem.Message) {
	if listener := r.to.Load().OnProgress; listener != nil {
		listener(message)
	}
}

func (r *relay) follow(start script.Start) script.Follower {
	if listener := r.to.Load().OnScript; listener != nil {
		return listener(start)
	}
	return script.Follower{}
}
