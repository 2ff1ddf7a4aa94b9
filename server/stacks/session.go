package stacks

import "stackwright/server/execution"

// sessionKeeper lets a run that both plans and applies start its providers once. No other run ever gets them.
type sessionKeeper struct {
	// keepsSession is set while such a run plans, and keptSession is then the session of its latest plan.
	keepsSession bool
	keptSession  *execution.Session
}

// keepOrClose ends the use of a session for planning.
func (j *job) keepOrClose(session *execution.Session) {
	if j.keepsSession {
		j.keptSession = session
	} else {
		j.close(session)
	}
}

// closeKept ends a session whose plan will not be applied.
func (j *job) closeKept() {
	if j.keptSession != nil {
		j.close(j.keptSession)
		j.keptSession = nil
	}
}
