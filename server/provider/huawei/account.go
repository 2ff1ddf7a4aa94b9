package huawei

import (
	"cmp"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"reflect"
	"strings"
	"sync/atomic"
	"time"

	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/auth/signer"
	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/request"

	"stackwright/server/problem"
)

const (
	callTimeout   = time.Minute
	maxReplyBytes = 32 << 20
	tokenHeader   = "X-Security-Token"
)

// Account makes signed calls in a region's project. Its errors are refusals, and never hold a reply's own wording:
// on a bad signature that quotes the access key.
type Account struct {
	Keys   Keys
	Region string
	// Endpoint, if set, takes the place of every service's address.
	Endpoint string

	found   atomic.Pointer[Place]
	assumed atomic.Pointer[session]
}

func (a *Account) endpoint(service string) string {
	domain := "myhuaweicloud.com"
	if a.Region == "eu-west-101" { // The European site is a cloud of its own.
		domain = "myhuaweicloud.eu"
	}
	return strings.TrimSuffix(cmp.Or(a.Endpoint, "https://"+service+"."+a.Region+"."+domain), "/")
}

// place looks up the region's project, which is the one that the huaweicloud provider works in.
func (a *Account) place(ctx context.Context) (Place, error) {
	if found := a.found.Load(); found != nil {
		return *found, nil
	}
	answer, err := a.send(ctx, "iam", newCall(http.MethodGet, "/v3/projects").AddQueryParam("name", reflect.ValueOf(a.Region)))
	if err != nil {
		return Place{}, err
	}
	var listed struct {
		Projects []struct {
			ID, Name string
			Account  string `json:"domain_id"`
		}
	}
	switch {
	case answer.StatusCode == http.StatusForbidden:
		return Place{}, refuse("provider.huawei.forbidden")
	case !answer.decode(&listed) || listed.Projects == nil:
		return Place{}, answer.unexpected()
	}
	for _, project := range listed.Projects {
		if project.Name == a.Region {
			found := Place{a.Region, project.ID, project.Account}
			a.found.Store(&found)
			return found, nil
		}
	}
	return Place{}, refuse("provider.huawei.no-project", "region", a.Region)
}

func newCall(method, path string) *request.HttpRequestBuilder {
	return request.NewHttpRequestBuilder().WithMethod(method).WithPath(path)
}

type reply struct {
	*http.Response
	endpoint string
	content  []byte
}

func (r reply) decode(into any) bool {
	return r.StatusCode == http.StatusOK && json.Unmarshal(r.content, into) == nil
}

func (r reply) unexpected() error {
	return refuse("provider.huawei.bad-reply", "endpoint", r.endpoint, "status", r.Status)
}

func (a *Account) send(ctx context.Context, service string, call *request.HttpRequestBuilder) (reply, error) {
	as, err := a.session(ctx)
	if err != nil {
		return reply{}, err
	}
	return a.sendAs(ctx, as, service, call)
}

func (a *Account) sendAs(ctx context.Context, as session, service string, call *request.HttpRequestBuilder) (reply, error) {
	if as.accessKey == "" || as.secretKey == "" {
		return reply{}, refuse("provider.huawei.keys-missing")
	}
	if !ValidRegion(a.Region) {
		return reply{}, refuse("provider.huawei.bad-region", "region", a.Region)
	}
	endpoint := a.endpoint(service)
	answer, err := as.exchange(ctx, endpoint, call)
	switch {
	case err != nil:
		return answer, refuse("provider.huawei.unreachable", "endpoint", endpoint, "reason", err.Error())
	case answer.StatusCode == http.StatusUnauthorized:
		return answer, refuse("provider.huawei.keys-refused")
	}
	return answer, nil
}

// exchange uses only the SDK's signer. Its client would look for credentials and regions by itself.
func (s session) exchange(ctx context.Context, endpoint string, call *request.HttpRequestBuilder) (reply, error) {
	if s.token != "" {
		call.AddHeaderParam(tokenHeader, s.token)
	}
	built := call.WithEndpoint(endpoint).AddHeaderParam("Host", endpoint[strings.LastIndex(endpoint, "/")+1:]).Build()
	signature, err := signer.Sign(built, s.accessKey, s.secretKey)
	if err != nil {
		return reply{}, err
	}
	signed, err := built.ConvertRequest()
	if err != nil {
		return reply{}, err
	}
	for name, value := range signature {
		signed.Header.Set(name, value)
	}
	client := http.Client{Timeout: callTimeout, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	response, err := client.Do(signed.WithContext(ctx))
	if err != nil {
		return reply{}, err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, maxReplyBytes))
	return reply{response, endpoint, content}, err
}

func refuse(code string, namesAndValues ...string) error {
	return problem.Refuse(problem.Unavailable, code, namesAndValues...)
}
