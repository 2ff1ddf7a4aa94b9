package api

import (
	"strings"
	"time"

	"stackwright/server/api/signature"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// authenticate takes a signature or a bearer token, and never a cookie: so no other site can make a browser call the API.
func (c *call) authenticate() (model.Actor, error) {
	if following, ok := c.ctx.Value(followingLink{}).(followedLink); ok {
		return following.actor, nil
	}
	request, origin := c.echo.Request(), c.actor.Origin
	scheme, credentials, _ := strings.Cut(request.Header.Get("Authorization"), " ")
	switch token := request.Header.Get("X-Auth-Token"); {
	case scheme == signature.Algorithm:
		claim, err := signature.Parse(credentials)
		if err != nil {
			return model.Actor{}, err
		}
		return c.Auth.AuthenticateKey(c.ctx, origin, claim.AccessKey, func(secret string) error {
			body, err := c.body()
			if err != nil {
				return err
			}
			return claim.Verify(request, body, secret, time.Now())
		})
	case strings.EqualFold(scheme, "Bearer"):
		return c.Auth.AuthenticateBearer(c.ctx, origin, strings.TrimSpace(credentials))
	case token != "":
		return c.Auth.AuthenticateBearer(c.ctx, origin, token)
	}
	return model.Actor{}, problem.Refuse(problem.Unauthenticated, "api.no_credentials")
}
