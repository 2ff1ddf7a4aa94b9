// Package views renders the console's pages. It takes plain values and runs no queries.
package views

import (
	"context"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views/i18n"
)

// Visit is what every page knows about the request that it answers.
type Visit struct {
	Lang i18n.Lang
	// Theme is "light" or "dark", or empty to follow the system.
	Theme string
	// Actor is zero for a stranger.
	Actor model.Actor
	// HasPassword is false for someone who came by single sign-on.
	HasPassword bool
	CSRF        string
	// Here is the address to come back to after a change of language.
	Here   string
	Engine model.EngineStatus
	// Flash confirms what the previous request did.
	Flash problem.Message
}

type visitKey struct{}

// WithVisit returns the context in which to render components for a visit.
func WithVisit(ctx context.Context, visit Visit) context.Context {
	return context.WithValue(ctx, visitKey{}, visit)
}

func visitOf(ctx context.Context) Visit {
	visit, _ := ctx.Value(visitKey{}).(Visit)
	return visit
}

// mayAuthor reports whether the visitor may write templates and start stacks.
func mayAuthor(ctx context.Context) bool { return visitOf(ctx).Actor.DeploysSomewhere() }

// t words a code in the visitor's language; the arguments are those of problem.Say.
func t(ctx context.Context, code string, namesAndValues ...string) string {
	return visitOf(ctx).Lang.T(code, namesAndValues...)
}

func say(ctx context.Context, message problem.Message) string {
	return visitOf(ctx).Lang.Say(message)
}

func pick(ctx context.Context, text problem.Text) string {
	return visitOf(ctx).Lang.Pick(text)
}
