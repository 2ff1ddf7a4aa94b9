package huawei

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"reflect"
	"strings"

	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/auth/signer"
	"k8s.io/client-go/rest"
)

// CCI is the cluster id that stands for the region's serverless container service.
const CCI = "cci"

// CCI returns the way to that service's Kubernetes API, which takes signed requests as any other service does.
func (a *Account) CCI(ctx context.Context) (*rest.Config, error) {
	place, err := a.place(ctx)
	if err != nil {
		return nil, err
	}
	endpoint := a.endpoint("cci")
	return &rest.Config{Host: endpoint, WrapTransport: func(next http.RoundTripper) http.RoundTripper {
		return signing{next, a, endpoint, place.Project}
	}}, nil
}

type signing struct {
	next              http.RoundTripper
	account           *Account
	endpoint, project string
}

func (s signing) RoundTrip(original *http.Request) (_ *http.Response, err error) {
	var body []byte
	if original.Body != nil {
		defer original.Body.Close()
		if body, err = io.ReadAll(original.Body); err != nil {
			return nil, err
		}
	}
	if original.URL.Scheme+"://"+original.URL.Host != s.endpoint { // a redirect, which gets no signature
		return nil, refuse("provider.huawei.bad-reply", "endpoint", s.endpoint, "status", original.URL.Host)
	}
	headers := map[string]string{"X-Project-Id": s.project, "X-Sdk-Content-Sha256": fmt.Sprintf("%x", sha256.Sum256(body))}
	as, err := s.account.session(original.Context())
	if err != nil {
		return nil, err
	}
	if as.token != "" {
		headers[tokenHeader] = as.token
	}
	call := newCall(original.Method, original.URL.Path).WithEndpoint(s.endpoint).AddHeaderParam("Host", original.URL.Host)
	for name, values := range original.URL.Query() {
		call.AddQueryParam(name, reflect.ValueOf(values))
	}
	signed := original.Clone(original.Context())
	for name, value := range headers {
		call.AddHeaderParam(name, value)
		signed.Header.Set(name, value)
	}
	signature, err := signer.Sign(call.Build(), as.accessKey, as.secretKey)
	if err != nil {
		return nil, err
	}
	for name, value := range signature {
		signed.Header.Set(name, value)
	}
	if signed.Body = nil; len(body) > 0 {
		signed.Body = io.NopCloser(bytes.NewReader(body))
	}
	response, err := s.next.RoundTrip(signed)
	if err == nil && response.StatusCode == http.StatusUnauthorized { // Its wording may quote the access key.
		_ = response.Body.Close()
		response.Body, response.ContentLength = io.NopCloser(strings.NewReader("")), 0
	}
	return response, err
}
