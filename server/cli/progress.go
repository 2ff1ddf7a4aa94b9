package cli

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"stackwright/server/api/wire"
	"stackwright/server/client"
	"stackwright/server/model"
)

// watch streams a stack's events until it is at rest, or until a run other than the given one and its rollback begins.
func (r *remote) watch(stack wire.Stack, after int64, deploymentID string, show func(wire.Event)) (wire.StackSummary, error) {
	shown := &progress{inHand: map[string]string{}}
	stop := r.screen.spin(shown.text)
	final, err := r.client.Follow(r.ctx, wire.StreamQuery{StackRef: refOf(stack), After: after, UntilSettled: true}, client.Follower{
		Event: func(event wire.Event) {
			shown.note(event)
			show(event)
		},
		Stack: func(now wire.StackSummary) bool {
			if now.Deployment == nil {
				return true
			}
			if waiting := now.Deployment.Waiting; shown.advance(*now.Deployment) && waiting != "" && !r.screen.live {
				r.screen.line(waiting)
			}
			return now.Deployment.ID == deploymentID || now.Deployment.Kind == "rollback"
		},
	})
	stop()
	goesOn := fmt.Sprintf("The run goes on.\n  Follow it: %s\n  Cancel it: %s", commandFor("events --follow", stack), commandFor("cancel", stack))
	switch {
	case err == nil:
	case r.ctx.Err() != nil:
		err = endWith("interrupted", "stopped watching. %s", goesOn)
	case errors.Is(err, client.ErrUnreachable):
		err = endWith("disconnected", "%w\nTo see how the run went: %s", err, commandFor("events --follow", stack))
	default:
		err = endWith("disconnected", "%w\n%s", err, goesOn)
	}
	return final, err
}

// progress is how far a run has got.
type progress struct {
	mu         sync.Mutex
	deployment wire.Deployment
	// inHand names the resources that are being worked on, by address.
	inHand map[string]string
}

func (p *progress) note(event wire.Event) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch status := model.ResourceStatus(event.Type); {
	case event.Type == string(model.EventStatus):
		clear(p.inHand)
	case status.Busy():
		p.inHand[event.Address] = cmp.Or(event.Node, event.Address)
	case status.Failed(), strings.HasSuffix(event.Type, "_COMPLETE"):
		delete(p.inHand, event.Address)
	}
}

// advance reports whether the run now waits for something else.
func (p *progress) advance(deployment wire.Deployment) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	changed := deployment.Waiting != p.deployment.Waiting
	p.deployment = deployment
	return changed
}

func (p *progress) text() string {
	const width = 20
	p.mu.Lock()
	defer p.mu.Unlock()
	run := p.deployment
	filled := min(max(width*run.Done/max(run.Total, 1), 0), width)
	doing := cmp.Or(run.Waiting, strings.Join(slices.Compact(slices.Sorted(maps.Values(p.inHand))), ", "))
	if run.Cancelling {
		doing = "cancelling " + doing
	}
	return fmt.Sprintf("[%s%s] %d/%d %s", strings.Repeat("#", filled), strings.Repeat("-", width-filled), run.Done, run.Total, doing)
}

// spin keeps a footer with the time that has passed, until stop is called.
func (s *screen) spin(text func() string) (stop func()) {
	if !s.live {
		return func() {}
	}
	frames, began, stopped := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"), time.Now(), make(chan struct{})
	var spinner sync.WaitGroup
	spinner.Go(func() {
		defer s.setFooter()
		for frame, tick := 0, time.Tick(120*time.Millisecond); ; frame++ {
			s.setFooter(cyan.of("%c ", frames[frame%len(frames)]), faint.of("%s ", time.Since(began).Truncate(time.Second)), text())
			select {
			case <-tick:
			case <-stopped:
				return
			}
		}
	})
	return func() {
		close(stopped)
		spinner.Wait()
	}
}

func (s *screen) event(event wire.Event) {
	moment := event.Time.Local()
	stamp := moment.Format(time.DateTime)
	if today := time.Now().Format(time.DateOnly); moment.Format(time.DateOnly) == today {
		stamp = moment.Format(time.TimeOnly)
	}
	kind := statusText(event.Type)
	kind.text = fmt.Sprintf("%-20s ", kind.text)
	subject := cmp.Or(event.Node, event.Address)
	if subject != "" && event.Message != "" {
		subject += ": "
	}
	lines := strings.Split(strings.TrimRight(event.Message, "\n"), "\n")
	var took tinted
	if event.ElapsedSeconds >= 1 {
		took = faint.of(" (%s)", time.Duration(event.ElapsedSeconds)*time.Second)
	}
	s.line(faint.of("%s  ", stamp), kind, subject, lines[0], took)
	for _, line := range lines[1:] {
		s.line(strings.Repeat(" ", len(stamp)), faint.of("  | "), line)
	}
}
