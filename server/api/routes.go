package api

import (
	"cmp"
	"io"
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"sync"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/uuid"
	"github.com/labstack/echo/v4"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/views/i18n"
)

// The replies that are not JSON.
type (
	// nothing is a reply with no body, or a request with no fields.
	nothing struct{}
	// download answers 307, with a short-lived link to the file.
	download model.File
	// stream writes the reply itself. The operation's contentTypes say as what.
	stream func(*echo.Response) error
)

// operation is one route, as the OpenAPI document tells of it.
type operation struct {
	id string
	// route is a method and a path such as /v1/{project_id}/stacks. A last {name...} may hold slashes.
	route   string
	status  int
	summary string
	// contentTypes are those of a stream.
	contentTypes []string
}

// registered is an operation with its types.
type registered struct {
	operation
	tag, method, path string
	request, reply    reflect.Type
	// schema has all of the request's fields, wherever they travel.
	schema func() *openapi3.Schema
}

type router struct {
	echo       *echo.Echo
	services   *Services
	operations []*registered
}

// section is a part of the API that the document lists together.
type section struct {
	*router
	tag string
	// codes hold for the section's operations alone.
	codes codes
}

func (r *router) tagged(tag string) section { return section{router: r, tag: tag} }

var pathParameter = regexp.MustCompile(`\{(\w+)(\.\.\.)?\}`)

// route adds an operation. A Request's fields are named by their json tags, and take the tags that openapi.go lists.
// A field that the path names comes from there. The others are in the query on GET and DELETE and otherwise in the
// body, unless tagged in:"query" or in:"body". A body is accepted for any of them, and its nulls mean absent.
func route[Request, Reply any](in section, op operation, handle func(*call, Request) (Reply, error)) {
	known := &registered{operation: op, tag: in.tag, request: reflect.TypeFor[Request](), reply: reflect.TypeFor[Reply]()}
	known.method, known.path, _ = strings.Cut(op.route, " ")
	known.schema = sync.OnceValue(func() *openapi3.Schema { return schemaOf(known.request, true) })
	in.operations = append(in.operations, known)

	pattern := pathParameter.ReplaceAllStringFunc(known.path, func(parameter string) string {
		if strings.HasSuffix(parameter, "...}") {
			return "*"
		}
		return ":" + strings.Trim(parameter, "{}")
	})
	in.echo.Add(known.method, pattern, in.answering(func(c *call) error {
		var request Request
		c.sectionCodes = in.codes
		if err := c.admit(); err != nil {
			return err
		}
		if err := c.decode(known, &request); err != nil {
			return err
		}
		reply, err := handle(c, request)
		if err != nil {
			return err
		}
		return c.send(op.status, reply)
	}))
}

// answering makes a call of a request, and answers its error in RFS's form.
func (r *router) answering(answer func(*call) error) echo.HandlerFunc {
	return func(e echo.Context) error {
		request := e.Request()
		c := &call{
			Services: r.services, ctx: request.Context(), echo: e,
			lang: i18n.Match(request.Header.Get("X-Language"), request.Header.Get("Accept-Language")),
			body: sync.OnceValues(func() ([]byte, error) { return io.ReadAll(request.Body) }),
		}
		header := e.Response().Header()
		c.actor.Origin = model.Origin{Channel: model.ByAPI, SourceIP: e.RealIP(), RequestID: cmp.Or(header.Get(echo.HeaderXRequestID), uuid.NewString())}
		header.Set(echo.HeaderXRequestID, c.actor.Origin.RequestID)
		header.Set(echo.HeaderCacheControl, "no-store")
		if err := answer(c); err != nil {
			return c.fail(err)
		}
		return nil
	}
}

var projectIDPattern = regexp.MustCompile(`^[0-9a-f]{3,64}$`)

// admit finds who calls, and the environment that they name.
func (c *call) admit() (err error) {
	if c.actor, err = c.authenticate(); err != nil || !strings.Contains(c.echo.Path(), ":project_id") {
		return err
	}
	projectID := c.echo.Param("project_id")
	if !projectIDPattern.MatchString(projectID) {
		return problem.Refuse(problem.Invalid, "api.project_id")
	}
	c.environment, err = c.Environments.OfProject(c.ctx, c.actor, projectID)
	return err
}

func (c *call) send(status int, reply any) error {
	switch reply := reply.(type) {
	case nothing:
		return c.echo.NoContent(status)
	case download:
		return c.sendLinked(model.File(reply))
	case stream:
		return reply(c.echo.Response())
	}
	return c.echo.JSON(status, reply)
}

func (o *registered) readsQuery() bool {
	return o.method == http.MethodGet || o.method == http.MethodDelete
}
