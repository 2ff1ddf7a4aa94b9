// Package fetch gets the files that users name by URL, and keeps them from reaching the server's own networks that way.
//
// A URL's query and user information may be secrets. No error, log or trace has more of a URL than its host and file name.
package fetch

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/outbound"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	// maxURLLength leaves room for a pre-signed URL with a session token.
	maxURLLength = 8192
	maxRedirects = 5
)

// Options are what the service works with.
type Options struct {
	// Offline allows only the allowed hosts that are on loopback.
	Offline bool
	// TimeLimit bounds one fetch, with its redirects and its body. It has a default.
	TimeLimit time.Duration
}

// Service fetches files, and keeps the hosts that admins have allowed.
type Service struct {
	db      *store.Store
	options Options
}

// New returns the service over a store.
func New(db *store.Store, options Options) *Service {
	options.TimeLimit = cmp.Or(options.TimeLimit, 30*time.Second)
	return &Service{db: db, options: options}
}

// Request names a file to fetch.
type Request struct {
	// Field is where the URL was given. Refusals are at it.
	Field string
	URL   string
	// MaxBytes counts the file as it is once any compression for transfer is undone.
	MaxBytes int64
	// Extensions, in lower case, are the endings that the URL's path may have. With none it may have any.
	Extensions []string
}

// Get fetches a file for someone who deploys somewhere. The file is named after the URL as given, wherever that redirects.
func (s *Service) Get(ctx context.Context, actor model.Actor, request Request) (file model.File, err error) {
	trace := audit.Begin(ctx, s.db, actor, "host", "fetchFile").With("field", request.Field)
	defer trace.End(&err)
	if err := auth.MayAuthor(actor); err != nil {
		return model.File{}, err
	}
	address, refusal := request.parse()
	if refusal != nil {
		return model.File{}, refusal.At(request.Field)
	}
	trace.About("", address.Host)
	allowed, err := s.allowed(ctx)
	if err != nil {
		return model.File{}, err
	}
	content, refusal := s.download(ctx, policy{allowed, s.options.Offline}, address, request.MaxBytes)
	if refusal != nil {
		return model.File{}, refusal.At(request.Field)
	}
	return model.File{Name: path.Base(address.Path), Content: content}, nil
}

func (r Request) parse() (*url.URL, *problem.Refusal) {
	if len(r.URL) > maxURLLength {
		return nil, problem.Refuse(problem.Invalid, "fetch.url_too_long", "max", strconv.Itoa(maxURLLength))
	}
	address, ok := outbound.ParseURL(strings.TrimSpace(r.URL))
	if !ok || strings.Contains(address.RawQuery, " ") {
		return nil, problem.Refuse(problem.Invalid, "fetch.url_invalid")
	}
	endsIn := func(extension string) bool { return strings.HasSuffix(strings.ToLower(address.Path), extension) }
	if len(r.Extensions) > 0 && !slices.ContainsFunc(r.Extensions, endsIn) {
		return nil, problem.Refuse(problem.Invalid, "fetch.extension", "extensions", strings.Join(r.Extensions, ", "))
	}
	return address, nil
}

func (s *Service) download(ctx context.Context, rules policy, address *url.URL, maxBytes int64) ([]byte, *problem.Refusal) {
	host := address.Host
	client := http.Client{
		Timeout: s.options.TimeLimit, Transport: outbound.NewTransport(rules.guard),
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			next.Header.Del("Referer") // it has the query of the URL before
			err := checkRedirect(earlier[len(earlier)-1].URL, next.URL, len(earlier))
			if err == nil {
				host = next.URL.Host
			}
			return err
		},
	}
	request := &http.Request{Method: http.MethodGet, URL: address, Header: http.Header{"User-Agent": {"Stackwright"}}}
	response, err := client.Do(request.WithContext(ctx))
	if err != nil {
		return nil, whyFailed(err, host)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, problem.Refuse(problem.Invalid, "fetch.status", "host", host, "status", strconv.Itoa(response.StatusCode))
	}
	tooLarge := problem.Refuse(problem.TooLarge, "fetch.too_large", "max", strconv.FormatInt(maxBytes>>10, 10))
	if response.ContentLength > maxBytes {
		return nil, tooLarge
	}
	content, err := io.ReadAll(io.LimitReader(response.Body, maxBytes+1))
	switch {
	case int64(len(content)) > maxBytes:
		return nil, tooLarge
	case err != nil:
		return nil, whyFailed(err, host)
	}
	return content, nil
}

// checkRedirect judges the count-th redirect. Its address is judged as it is dialled.
func checkRedirect(from, to *url.URL, count int) error {
	switch {
	case count > maxRedirects:
		return problem.Refuse(problem.Invalid, "fetch.redirects", "max", strconv.Itoa(maxRedirects))
	case !outbound.IsWeb(to), from.Scheme == "https" && to.Scheme != "https":
		return problem.Refuse(problem.Invalid, "fetch.bad_redirect", "host", from.Host)
	}
	return nil
}

// whyFailed drops the error's text, which quotes the URL.
func whyFailed(err error, host string) *problem.Refusal {
	if refusal := problem.AsRefusal(err); refusal != nil {
		return refusal
	}
	return problem.Refuse(problem.Invalid, "fetch."+outbound.Cause(err), "host", host)
}
