package environments

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/execution"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/server/provider/kubernetes"
	"stackwright/server/provider/script"
	"stackwright/store"
)

// MaxKubeconfigSize is the limit on a kubeconfig, in bytes.
const MaxKubeconfigSize = 1 << 20

// Credentials are an environment's secrets. Their JSON form is what the store seals.
type Credentials struct {
	// Kubeconfig is empty when there is no Kubernetes connection.
	Kubeconfig  []byte       `json:"kubeconfig,omitempty"`
	KubeContext string       `json:"kubeContext,omitempty"`
	Huawei      *huawei.Keys `json:"huawei,omitempty"`
	SSH         *script.SSH  `json:"ssh,omitempty"`
	// Providers holds the settings of other providers, by canonical source.
	Providers map[string]execution.ProviderSettings `json:"providers,omitempty"`
}

func (c Credentials) encode() []byte {
	if len(c.Kubeconfig) == 0 && c.Huawei == nil && c.SSH == nil && len(c.Providers) == 0 {
		return nil
	}
	return []byte(encode(c))
}

func openCredentials(ctx context.Context, db *store.Store, id string) (Credentials, error) {
	var secrets Credentials
	plain, err := db.EnvironmentCredentials(ctx, id)
	if err != nil || plain == nil {
		return secrets, err
	}
	if json.Unmarshal(plain, &secrets) != nil {
		// The decoder's own error may quote the secret.
		return secrets, errors.New("the stored credentials of environment " + id + " are not readable")
	}
	return secrets, nil
}

// ForRun returns an environment and its opened credentials as they stood at one moment; Stacks is not counted.
// It checks no permission: it is for a run that was allowed when it was asked for. Never hand the credentials to an adapter.
func (s *Service) ForRun(ctx context.Context, id string) (environment model.Environment, secrets Credentials, err error) {
	err = s.store.Consistently(ctx, func(view *store.Store) error {
		row, err := view.Environment(ctx, id)
		if err != nil {
			return err
		}
		if environment, err = toModel(row); err != nil {
			return err
		}
		if secrets, err = openCredentials(ctx, view, id); err != nil {
			return err
		}
		return assumeAgencies(ctx, view, environment, &secrets)
	})
	return environment, secrets, refusalFor(err, "")
}

// SetKubernetes connects a real environment to a cluster. A blank kubeconfig keeps the stored one, and a blank
// context means the stored one, or a new file's current one. Refusals name the field "kubeconfig" or "context".
func (s *Service) SetKubernetes(ctx context.Context, actor model.Actor, id string, kubeconfig []byte, contextName string) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "updateConnection", id).With("connection", "kubernetes").End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		if err := mustBeReal(row); err != nil {
			return err
		}
		if len(kubeconfig) > MaxKubeconfigSize {
			return problem.Refuse(problem.TooLarge, "environments.kubeconfig_too_large", "max", strconv.Itoa(MaxKubeconfigSize>>20)).At("kubeconfig")
		}
		contextName = strings.TrimSpace(contextName)
		if len(bytes.TrimSpace(kubeconfig)) == 0 {
			kubeconfig, contextName = secrets.Kubeconfig, cmp.Or(contextName, secrets.KubeContext)
		}
		if len(kubeconfig) == 0 {
			return problem.Refuse(problem.Invalid, "environments.kubeconfig_required").At("kubeconfig")
		}
		connection, err := kubernetes.Inspect(kubeconfig, contextName)
		if err != nil && contextName == secrets.KubeContext && !slices.Contains(connection.Contexts, contextName) {
			// The form still held the choice that was made for the old file.
			connection, err = kubernetes.Inspect(kubeconfig, "")
		}
		if refusal := problem.AsRefusal(err); refusal != nil && refusal.Field == "" {
			return refusal.At("kubeconfig")
		}
		secrets.Kubeconfig, secrets.KubeContext, row.Kubernetes = kubeconfig, connection.Context, encode(connection)
		return err
	})
}

// RemoveKubernetes forgets the kubeconfig.
func (s *Service) RemoveKubernetes(ctx context.Context, actor model.Actor, id string) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "deleteConnection", id).With("connection", "kubernetes").End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		secrets.Kubeconfig, secrets.KubeContext, row.Kubernetes = nil, "", ""
		return nil
	})
}

const keyHintLength = 4

// Keys travel in a header. The least length keeps the hint from being most of a key.
var keyPattern = regexp.MustCompile(`^[!-~]{8,256}$`)

func checkKeys(keys huawei.Keys) error {
	switch {
	case !keyPattern.MatchString(keys.AccessKey):
		return problem.Refuse(problem.Invalid, "environments.access_key_invalid").At("accessKey")
	case !keyPattern.MatchString(keys.SecretKey):
		return problem.Refuse(problem.Invalid, "environments.secret_key_invalid").At("secretKey")
	}
	return nil
}

func hintOf(keys huawei.Keys) string { return keys.AccessKey[len(keys.AccessKey)-keyHintLength:] }

// SetHuawei gives a real environment, which must have a region, its Huawei Cloud keys. Blank keys keep the stored ones,
// but a new access key needs its secret key. Refusals name the field "accessKey", "secretKey" or "region".
func (s *Service) SetHuawei(ctx context.Context, actor model.Actor, id, accessKey, secretKey string) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "updateConnection", id).With("connection", "huawei").End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		if err := mustBeReal(row); err != nil {
			return err
		}
		keys := huawei.Keys{AccessKey: strings.TrimSpace(accessKey), SecretKey: strings.TrimSpace(secretKey)}
		if stored := secrets.Huawei; stored != nil && cmp.Or(keys.AccessKey, stored.AccessKey) == stored.AccessKey {
			keys = huawei.Keys{AccessKey: stored.AccessKey, SecretKey: cmp.Or(keys.SecretKey, stored.SecretKey)}
		}
		if err := checkKeys(keys); err != nil {
			return err
		}
		if row.Region == "" {
			return problem.Refuse(problem.Invalid, "environments.region_required").At("region")
		}
		secrets.Huawei = &keys
		row.Huawei = encode(model.HuaweiConnection{AccessKeyHint: hintOf(keys)})
		return nil
	})
}

// RemoveHuawei forgets the Huawei Cloud keys.
func (s *Service) RemoveHuawei(ctx context.Context, actor model.Actor, id string) (_ model.Environment, err error) {
	defer s.trace(ctx, actor, "deleteConnection", id).With("connection", "huawei").End(&err)
	return s.change(ctx, actor, id, func(row *store.Environment, secrets *Credentials) error {
		secrets.Huawei, row.Huawei = nil, ""
		return nil
	})
}

func mustBeReal(row *store.Environment) error {
	if row.Simulated {
		return problem.Refuse(problem.WrongState, "environments.simulated_no_connections", "name", row.Name)
	}
	return nil
}
