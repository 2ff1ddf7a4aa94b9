package api

import (
	"context"
	"crypto/sha256"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"

	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
)

// A link stores nothing. Following it makes the same request again, as the key that first made it.
const linkPath = "/api/downloads/"

// linkLimits belongs in the request of each download that RFS lets its caller limit.
type linkLimits struct {
	SourceIPs    []string `json:"access_control_source_ips" max:"20" doc:"The networks, in CIDR form, from which the link may be followed."`
	SourceVPCIDs []string `json:"access_control_source_vpc_ids" doc:"Refused: Stackwright cannot tell which VPC a request comes from."`
}

type (
	followingLink struct{}
	followedLink  struct {
		actor  model.Actor
		digest string
	}
)

// sendLinked redirects to a link or, when that link is being followed, sends the file.
func (c *call) sendLinked(file model.File) error {
	digest, header := fmt.Sprintf("%x", sha256.Sum256(file.Content)), c.echo.Response().Header()
	if following, ok := c.ctx.Value(followingLink{}).(followedLink); ok {
		if following.digest != digest {
			return problem.Refuse(problem.NotFound, "api.link_outdated")
		}
		header.Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": path.Base(file.Name)}))
		return c.echo.Blob(http.StatusOK, echo.MIMEOctetStream, file.Content)
	}
	query := c.echo.QueryParams()
	if query.Get("access_control_source_vpc_ids") != "" {
		return problem.Refuse(problem.Invalid, "api.link_vpc")
	}
	token, err := c.Auth.SignLink(c.actor, auth.Link{Target: c.echo.Request().URL.RequestURI(), Digest: digest, Networks: query["access_control_source_ips"]})
	if err != nil {
		return err
	}
	header.Set(echo.HeaderLocation, c.ownAddress()+linkPath+url.PathEscape(path.Base(file.Name))+"?token="+token)
	// The SDK would take a body for JSON.
	return c.echo.NoContent(http.StatusTemporaryRedirect)
}

// ownAddress is where the caller reached the server, which need not be where browsers do.
func (c *call) ownAddress() string {
	// Behind a proxy that tells nothing of its TLS, a link must still not fall back to plain HTTP.
	if c.echo.Scheme() != "https" && strings.HasPrefix(c.PublicURL, "https:") {
		return c.PublicURL
	}
	return c.echo.Scheme() + "://" + c.echo.Request().Host
}

func followLink(c *call) error {
	actor, link, err := c.Auth.OpenLink(c.ctx, c.actor.Origin, c.echo.QueryParam("token"))
	if err != nil {
		return err
	}
	again, err := http.NewRequestWithContext(context.WithValue(c.ctx, followingLink{}, followedLink{actor, link.Digest}), http.MethodGet, link.Target, http.NoBody)
	if err != nil {
		return err
	}
	again.Header, again.RemoteAddr = c.echo.Request().Header, c.echo.Request().RemoteAddr
	c.echo.Echo().ServeHTTP(c.echo.Response(), again)
	return nil
}
