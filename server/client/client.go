// Package client calls a running server's operations under /api.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"time"

	"stackwright/server/api/signature"
	"stackwright/server/api/wire"
)

const (
	requestLimit = 5 * time.Minute
	maxReply     = 512 << 20
)

// Client is one server and the caller's credentials.
type Client struct {
	// Server is a scheme and a host, with no slash at the end.
	Server string
	// A Token is sent as it is. Without one, requests are signed, and SecretKey never travels.
	AccessKey, SecretKey, Token string
	// Patience is how long a wait or a stream keeps trying to reach a server that it has lost.
	Patience time.Duration
	// Silence is how long a stream may lack even a heartbeat before it counts as cut.
	Silence time.Duration
	// Lost, if set, is told once of each outage.
	Lost func(error)
}

// Refusal is the server's own answer that it did not do something.
type Refusal struct {
	// Status is 0 within a stream.
	Status int
	Body   wire.Error
}

func (r *Refusal) Error() string { return r.Body.Message }

// IsNotFound reports whether the server said that what was named does not exist.
func IsNotFound(err error) bool {
	refusal, ok := errors.AsType[*Refusal](err)
	return ok && refusal.Status == http.StatusNotFound
}

// ErrUnreachable marks a request that got no answer from the server, and so may or may not have been carried out.
var ErrUnreachable = errors.New("no answer from the server")

// A redirect would turn a POST into a GET, or take the credentials elsewhere.
var transport = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// call performs an operation such as "GET /api/plans/{plan_id}".
func call[Reply any](ctx context.Context, c *Client, route string, request any) (reply Reply, err error) {
	ctx, cancel := context.WithTimeout(ctx, requestLimit)
	defer cancel()
	response, err := c.send(ctx, route, request)
	if err != nil {
		return reply, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, maxReply))
	if err != nil {
		return reply, fmt.Errorf("%w: %w", ErrUnreachable, err)
	}
	if _, none := any(reply).(nothing); !none && json.Unmarshal(content, &reply) != nil {
		return reply, c.stranger(response)
	}
	return reply, nil
}

type nothing struct{}

func (c *Client) do(ctx context.Context, route string, request any) error {
	_, err := call[nothing](ctx, c, route, request)
	return err
}

// send returns only a successful response.
func (c *Client) send(ctx context.Context, route string, fields any) (*http.Response, error) {
	method, pattern, _ := strings.Cut(route, " ")
	target, body, err := spread(method, pattern, fields)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, c.Server+target, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	if c.Token != "" {
		request.Header.Set("Authorization", "Bearer "+c.Token)
	} else {
		signature.Sign(request, body, c.AccessKey, c.SecretKey, time.Now())
	}
	response, err := transport.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%w at %s: %w", ErrUnreachable, c.Server, errors.Unwrap(err))
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer response.Body.Close()
	refusal := &Refusal{Status: response.StatusCode}
	switch {
	case json.NewDecoder(io.LimitReader(response.Body, maxReply)).Decode(&refusal.Body) == nil && refusal.Body.Code != "":
		return nil, refusal
	case response.StatusCode >= http.StatusInternalServerError:
		return nil, fmt.Errorf("%w at %s: %s", ErrUnreachable, c.Server, response.Status)
	}
	return nil, c.stranger(response)
}

func (c *Client) stranger(response *http.Response) error {
	if location := response.Header.Get("Location"); location != "" {
		return fmt.Errorf("%s redirects to %s: give the server's own address", c.Server, location)
	}
	return fmt.Errorf("%s answered %s, and not as Stackwright's API does", c.Server, response.Status)
}

var pathParameter = regexp.MustCompile(`\{\w+\}`)

// spread puts a request's fields where package wire says that they travel.
func spread(method, pattern string, request any) (target string, body []byte, err error) {
	var fields map[string]json.RawMessage
	if body, err = json.Marshal(request); err == nil {
		err = json.Unmarshal(body, &fields)
	}
	if err != nil {
		return "", nil, err
	}
	take := func(name string) (text string) {
		if json.Unmarshal(fields[name], &text) != nil {
			text = string(fields[name])
		}
		delete(fields, name)
		return text
	}
	target = pathParameter.ReplaceAllStringFunc(pattern, func(name string) string { return url.PathEscape(take(strings.Trim(name, "{}"))) })
	if method != http.MethodGet && method != http.MethodDelete {
		body, err = json.Marshal(fields)
		return target, body, err
	}
	query := url.Values{}
	for name := range fields {
		query.Set(name, take(name))
	}
	return strings.TrimSuffix(target+"?"+query.Encode(), "?"), nil, nil
}

// persist repeats an attempt for as long as the server is out of reach, within Patience.
// The attempt calls reached whenever it hears from the server.
func (c *Client) persist(ctx context.Context, attempt func(reached func()) error) error {
	var lostAt time.Time
	for {
		err := attempt(func() { lostAt = time.Time{} })
		if !errors.Is(err, ErrUnreachable) || ctx.Err() != nil {
			return err
		}
		if lostAt.IsZero() {
			if lostAt = time.Now(); c.Lost != nil {
				c.Lost(err)
			}
		}
		if time.Since(lostAt) >= c.Patience {
			return err
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(100*time.Millisecond+time.Since(lostAt), 5*time.Second)):
		}
	}
}
