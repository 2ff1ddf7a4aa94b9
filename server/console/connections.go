package console

import (
	"context"
	"net/http"
	"net/url"
	"slices"
	"strconv"

	"github.com/labstack/echo/v4"

	"stackwright/server/environments"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/kubernetes"
	"stackwright/views"
)

func (c *Console) registerConnections(signedIn *echo.Group) {
	service := c.services.Environments
	signedIn.POST("/environments/:id/kubernetes", c.saveKubernetes)
	signedIn.POST("/environments/:id/kubernetes/contexts", c.offerContexts, forAdmins)
	signedIn.POST("/environments/:id/kubernetes/check", c.checkConnection(service.CheckKubernetes))
	signedIn.POST("/environments/:id/kubernetes/remove", removeConnection(service.RemoveKubernetes))
	signedIn.POST("/environments/:id/huawei", c.saveHuawei)
	signedIn.POST("/environments/:id/huawei/check", c.checkConnection(service.CheckHuawei))
	signedIn.POST("/environments/:id/huawei/remove", removeConnection(service.RemoveHuawei))
	signedIn.POST("/environments/:id/ssh", c.saveSSH)
	signedIn.POST("/environments/:id/ssh/remove", removeConnection(service.RemoveSSH))
}

func kubeconfigLimit(e echo.Context) views.FileLimit {
	return views.FileLimit{
		Bytes:   environments.MaxKubeconfigSize,
		Message: lang(e).T("environments.kubeconfig_too_large", "max", strconv.Itoa(environments.MaxKubeconfigSize>>20)),
	}
}

// postedKubeconfig is the uploaded file if there is one, else the pasted text.
func postedKubeconfig(e echo.Context) ([]byte, error) {
	file, err := postedFile(e, "file")
	if file == nil {
		return []byte(posted(e, "kubeconfig")), err
	}
	return file.Content, err
}

// offerContexts answers with the choice of contexts in a kubeconfig that is not saved yet. Its faults wait for saving.
func (c *Console) offerContexts(e echo.Context) error {
	kubeconfig, err := postedKubeconfig(e)
	if err != nil {
		return err
	}
	var connection model.KubernetesConnection
	if len(kubeconfig) <= environments.MaxKubeconfigSize {
		connection, _ = kubernetes.Inspect(kubeconfig, "")
	}
	if slices.Contains(connection.Contexts, posted(e, "context")) {
		connection.Context = posted(e, "context")
	}
	return c.render(e, http.StatusOK, views.ContextChoice(views.Form{Values: url.Values{"context": {connection.Context}}}, connection.Contexts))
}

func (c *Console) saveKubernetes(e echo.Context) error {
	ctx, who := asking(e)
	kubeconfig, err := postedKubeconfig(e)
	if err != nil {
		return err
	}
	_, err = c.services.Environments.SetKubernetes(ctx, who, e.Param("id"), kubeconfig, posted(e, "context"))
	return c.settled(e, "kubernetes", err)
}

func (c *Console) saveHuawei(e echo.Context) error {
	ctx, who := asking(e)
	_, err := c.services.Environments.SetHuawei(ctx, who, e.Param("id"), posted(e, "accessKey"), posted(e, "secretKey"))
	return c.settled(e, "huawei", err)
}

func privateKeyLimit(e echo.Context) views.FileLimit {
	return views.FileLimit{
		Bytes:   environments.MaxPrivateKeySize,
		Message: lang(e).T("scripts.ssh.key_too_large", "max", strconv.Itoa(environments.MaxPrivateKeySize>>10)),
	}
}

// sshForm holds what is not secret of an environment's SSH connection.
func (c *Console) sshForm(e echo.Context, environment model.Environment) (views.Form, error) {
	if environment.SSH == nil {
		return views.Form{}, nil
	}
	known, err := c.services.Environments.KnownHosts(e.Request().Context(), actor(e), environment.ID)
	return views.Form{Values: url.Values{"user": {environment.SSH.User}, "port": {strconv.Itoa(environment.SSH.Port)}, "knownHosts": {known}}}, err
}

func (c *Console) saveSSH(e echo.Context) error {
	ctx, who := asking(e)
	file, err := postedFile(e, "keyFile")
	if err != nil {
		return err
	}
	settings := model.SSHSettings{
		PrivateKey: []byte(posted(e, "privateKey")), Passphrase: posted(e, "passphrase"),
		User: posted(e, "user"), Port: posted(e, "port"), KnownHosts: posted(e, "knownHosts"),
	}
	if file != nil {
		settings.PrivateKey = file.Content
	}
	_, err = c.services.Environments.SetSSH(ctx, who, e.Param("id"), settings)
	return c.settled(e, "ssh", err)
}

func (c *Console) checkConnection(check func(context.Context, model.Actor, string) (model.ConnectionCheck, error)) echo.HandlerFunc {
	return func(e echo.Context) error {
		result, err := check(e.Request().Context(), actor(e), e.Param("id"))
		if refusal := problem.AsRefusal(err); refusal != nil && refusal.Kind != problem.Forbidden {
			result = model.ConnectionCheck{Message: refusal.Message}
		} else if err != nil {
			return err
		}
		return c.render(e, http.StatusOK, views.ConnectionResult(result))
	}
}

func removeConnection(remove func(context.Context, model.Actor, string) (model.Environment, error)) echo.HandlerFunc {
	return func(e echo.Context) error {
		environment, err := remove(e.Request().Context(), actor(e), e.Param("id"))
		if err != nil {
			return err
		}
		return done(e, "console.done.connection_removed", views.EnvironmentURL(environment.ID))
	}
}
