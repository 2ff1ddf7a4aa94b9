package huawei

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/huaweicloud/huaweicloud-sdk-go-v3/core/request"
)

// Agency is an identity in another account. One of IAM 3 is found by AccountName, and any other by AccountID.
type Agency struct{ Name, AccountID, AccountName string }

// AssumeRole is the value of the provider's assume_role setting.
func (a Agency) AssumeRole() []map[string]string {
	if a.AccountName != "" {
		return []map[string]string{{"agency_name": a.Name, "domain_name": a.AccountName}}
	}
	return []map[string]string{{"agency_name": a.Name, "domain_id": a.AccountID}}
}

// Temporary keys are asked for with this lifetime, and replaced when half of it is gone.
const sessionLifetime = 15 * time.Minute

// session is what signs a call: the permanent keys, or an agency's temporary ones with their token.
type session struct {
	accessKey, secretKey, token string
	renewAt                     time.Time
}

func (a *Account) ownSession() session {
	return session{accessKey: a.Keys.AccessKey, secretKey: a.Keys.SecretKey}
}

func (a *Account) session(ctx context.Context) (session, error) {
	if a.Keys.Agency == nil {
		return a.ownSession(), nil
	}
	if held := a.assumed.Load(); held != nil && time.Now().Before(held.renewAt) {
		return *held, nil
	}
	service, call := a.Keys.Agency.assumption()
	answer, err := a.sendAs(ctx, a.ownSession(), service, call.AddHeaderParam("Content-Type", "application/json"))
	if err != nil {
		return session{}, err
	}
	if answer.StatusCode >= http.StatusBadRequest && answer.StatusCode < http.StatusInternalServerError {
		return session{}, refuse("agencies.refused", "name", a.Keys.Agency.Name, "status", answer.Status)
	}
	var given struct {
		Credential  struct{ Access, Secret, SecurityToken string }
		Credentials struct {
			Access        string `json:"access_key_id"`
			Secret        string `json:"secret_access_key"`
			SecurityToken string `json:"security_token"`
		}
	}
	err = json.Unmarshal(answer.content, &given)
	keys := given.Credential
	if service == "sts" {
		keys = struct{ Access, Secret, SecurityToken string }(given.Credentials)
	}
	if err != nil || keys.Access == "" || keys.Secret == "" {
		return session{}, answer.unexpected()
	}
	assumed := session{keys.Access, keys.Secret, keys.SecurityToken, time.Now().Add(sessionLifetime / 2)}
	a.assumed.Store(&assumed)
	return assumed, nil
}

// assumption is the call that the provider itself makes for an agency.
func (a Agency) assumption() (service string, call *request.HttpRequestBuilder) {
	type object = map[string]any
	seconds := int(sessionLifetime.Seconds())
	if a.AccountName == "" {
		return "sts", newCall(http.MethodPost, "/v5/agencies/assume").WithBody("body", object{
			"agency_urn": "iam::" + a.AccountID + ":agency:" + a.Name, "agency_session_name": "stackwright", "duration_seconds": seconds,
		})
	}
	role := object{"agency_name": a.Name, "domain_name": a.AccountName, "duration_seconds": seconds}
	return "iam", newCall(http.MethodPost, "/v3.0/OS-CREDENTIAL/securitytokens").
		WithBody("body", object{"auth": object{"identity": object{"methods": []string{"assume_role"}, "assume_role": role}}})
}
