// Package signature makes and verifies SDK-HMAC-SHA256, with which Huawei Cloud's clients sign their requests.
package signature

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"stackwright/server/problem"
)

const (
	// Algorithm is the scheme of the Authorization header.
	Algorithm = "SDK-HMAC-SHA256"
	// MaxSkew is how far a request's date may be from the server's clock.
	MaxSkew = 15 * time.Minute

	dateLayout = "20060102T150405Z"
)

// Claim is what an Authorization header says.
type Claim struct {
	AccessKey string
	headers   []string
	signature []byte
}

// Parse reads what follows the scheme in an Authorization header.
func Parse(credentials string) (Claim, error) {
	parts := map[string]string{}
	for part := range strings.SplitSeq(credentials, ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(part), "=")
		parts[name] = value
	}
	signature, err := hex.DecodeString(parts["Signature"])
	if err != nil || len(signature) != sha256.Size || parts["Access"] == "" || parts["SignedHeaders"] == "" {
		return Claim{}, problem.Refuse(problem.Unauthenticated, "api.bad_authorization")
	}
	headers := strings.Split(strings.ToLower(parts["SignedHeaders"]), ";")
	slices.Sort(headers)
	return Claim{AccessKey: parts["Access"], headers: slices.Compact(headers), signature: signature}, nil
}

// Verify checks the date and the signature. The body always counts, even if X-Sdk-Content-Sha256 says otherwise.
func (c Claim) Verify(request *http.Request, body []byte, secret string, now time.Time) error {
	signedAt, err := time.Parse(dateLayout, request.Header.Get("X-Sdk-Date"))
	if err != nil || now.Sub(signedAt).Abs() > MaxSkew {
		return problem.Refuse(problem.Unauthenticated, "api.stale_date", "now", now.UTC().Format(dateLayout), "minutes", fmt.Sprint(MaxSkew.Minutes()))
	}
	query, err := url.ParseQuery(request.URL.RawQuery)
	if err != nil {
		return problem.Refuse(problem.Invalid, "api.bad_query")
	}
	if !hmac.Equal(c.compute(request, query, body, secret), c.signature) {
		return problem.Refuse(problem.Unauthenticated, "api.bad_signature")
	}
	return nil
}

// Sign dates a request and gives it its Authorization header.
func Sign(request *http.Request, body []byte, accessKey, secret string, now time.Time) {
	request.Header.Set("X-Sdk-Date", now.UTC().Format(dateLayout))
	signed := Claim{headers: []string{"host", "x-sdk-date"}}.compute(request, request.URL.Query(), body, secret)
	request.Header.Set("Authorization", fmt.Sprintf("%s Access=%s, SignedHeaders=host;x-sdk-date, Signature=%x", Algorithm, accessKey, signed))
}

func (c Claim) compute(request *http.Request, query url.Values, body []byte, secret string) []byte {
	canonical := strings.Join([]string{
		request.Method, canonicalPath(request.URL.Path), canonicalQuery(query), c.canonicalHeaders(request),
		strings.Join(c.headers, ";"), fmt.Sprintf("%x", sha256.Sum256(body)),
	}, "\n")
	mac := hmac.New(sha256.New, []byte(secret))
	fmt.Fprintf(mac, "%s\n%s\n%x", Algorithm, request.Header.Get("X-Sdk-Date"), sha256.Sum256([]byte(canonical)))
	return mac.Sum(nil)
}

func escape(text string) string { return strings.ReplaceAll(url.QueryEscape(text), "+", "%20") }

func canonicalPath(path string) string {
	segments := strings.Split(strings.TrimSuffix(path, "/"), "/")
	for i, segment := range segments {
		segments[i] = escape(segment)
	}
	return strings.Join(segments, "/") + "/"
}

func canonicalQuery(query url.Values) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(query)) {
		for _, value := range slices.Sorted(slices.Values(query[name])) {
			pairs = append(pairs, escape(name)+"="+escape(value))
		}
	}
	return strings.Join(pairs, "&")
}

func (c Claim) canonicalHeaders(request *http.Request) string {
	var lines strings.Builder
	for _, name := range c.headers {
		values := request.Header.Values(name)
		if name == "host" {
			values = []string{request.Host}
		} else if len(values) == 0 {
			values = []string{""} // proxies drop an empty header, such as the SDK's unset Client-Request-Id
		}
		for _, value := range slices.Sorted(slices.Values(values)) {
			lines.WriteString(name + ":" + strings.TrimSpace(value) + "\n")
		}
	}
	return lines.String()
}
