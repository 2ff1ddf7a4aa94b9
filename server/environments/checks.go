package environments

import (
	"context"

	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/huawei"
	"stackwright/server/provider/kubernetes"
)

// CheckKubernetes tries the stored kubeconfig. A cluster that does not answer is a result, not an error.
func (s *Service) CheckKubernetes(ctx context.Context, actor model.Actor, id string) (model.ConnectionCheck, error) {
	environment, secrets, err := s.forAdmin(ctx, actor, id)
	if err != nil {
		return model.ConnectionCheck{}, err
	}
	if len(secrets.Kubeconfig) == 0 {
		return model.ConnectionCheck{}, problem.Refuse(problem.WrongState, "environments.no_kubeconfig", "name", environment.Name)
	}
	return kubernetes.Check(ctx, secrets.Kubeconfig, secrets.KubeContext), nil
}

// CheckHuawei tries the stored keys, or the agency. It is refused as Unavailable when the server runs offline.
func (s *Service) CheckHuawei(ctx context.Context, actor model.Actor, id string) (model.ConnectionCheck, error) {
	environment, secrets, err := s.forAdmin(ctx, actor, id)
	switch {
	case err != nil:
		return model.ConnectionCheck{}, err
	case secrets.Huawei == nil:
		return model.ConnectionCheck{}, problem.Refuse(problem.WrongState, "environments.no_huawei_keys", "name", environment.Name)
	case s.options.Offline:
		return model.ConnectionCheck{}, problem.Refuse(problem.Unavailable, "environments.offline")
	}
	return s.tryHuawei(ctx, environment, *secrets.Huawei), nil
}

func (s *Service) tryHuawei(ctx context.Context, environment model.Environment, keys huawei.Keys) model.ConnectionCheck {
	expected := huawei.Place{Region: environment.Region, Project: environment.Settings().ProjectID, Account: environment.Account}
	return huawei.Check(ctx, keys, expected, s.options.HuaweiEndpoint)
}

// Ready tries each connection of an environment for a deployer, before a rollout counts on them.
// Whether a template needs one that is missing, only its plan tells.
func (s *Service) Ready(ctx context.Context, actor model.Actor, id string) (model.ConnectionCheck, error) {
	if err := auth.MayDeploy(actor, id); err != nil {
		return model.ConnectionCheck{}, err
	}
	environment, secrets, err := s.ForRun(ctx, id)
	check := model.ConnectionCheck{OK: true, Message: problem.Say("agencies.ready.nothing")}
	if environment.Simulated {
		check.Message = problem.Say("agencies.ready.simulated")
	}
	if len(secrets.Kubeconfig) > 0 {
		check = kubernetes.Check(ctx, secrets.Kubeconfig, secrets.KubeContext)
	}
	switch {
	case secrets.Huawei == nil || !check.OK:
	case s.options.Offline:
		check.Message = problem.Say("agencies.ready.offline")
	default:
		check = s.tryHuawei(ctx, environment, *secrets.Huawei)
	}
	return check, err
}

func (s *Service) forAdmin(ctx context.Context, actor model.Actor, id string) (model.Environment, Credentials, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return model.Environment{}, Credentials{}, err
	}
	return s.ForRun(ctx, id)
}
