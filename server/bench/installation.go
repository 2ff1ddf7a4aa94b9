package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/url"
	"path/filepath"
	"strings"

	"stackwright/server"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/templates"
)

const password = "correct horse battery"

// installation fills a data folder through the services, for the binary to serve afterwards.
type installation struct {
	*server.Server
	admin   auth.Session
	sandbox model.Environment
}

// install sets up a data folder and lets fill add to it.
func (b *bench) install(ctx context.Context, dataDir string, fill func(*installation) error) (err error) {
	running, err := server.Start(ctx, server.Config{
		Addr: "127.0.0.1:0", DataDir: dataDir, Workers: 2, CheapPasswordHashes: true, Log: slog.New(slog.DiscardHandler),
		Engine: server.EngineConfig{Tofu: b.tofu, CacheDir: filepath.Join(b.dir, "cache"), Offline: true},
	})
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, running.Shutdown(ctx)) }()
	link, err := url.Parse(running.SetupURL)
	if err != nil {
		return err
	}
	in := &installation{Server: running}
	if in.admin, err = in.Auth.SetUp(ctx, model.Origin{}, link.Query().Get("token"), "admin", password); err != nil {
		return err
	}
	environments, err := in.Environments.List(ctx, in.admin.Actor)
	if err != nil {
		return err
	}
	in.sandbox = environments[0]
	return fill(in)
}

// addUser makes a user, and signs them in so many times.
func (in *installation) addUser(ctx context.Context, name string, roles map[string]model.Role, times int) ([]auth.Session, error) {
	_, err := in.Auth.CreateUser(ctx, in.admin.Actor, name, password, model.Access{Roles: roles})
	sessions := make([]auth.Session, times)
	for i := 0; i < times && err == nil; i++ {
		sessions[i], err = in.Auth.SignIn(ctx, model.Origin{}, name, password)
	}
	return sessions, err
}

// planNetworks plans a new stack in the sandbox, with a node and a simulated resource for each network.
func (in *installation) planNetworks(ctx context.Context, name string, networks int) (model.PlanDetail, error) {
	blueprint := "tosca_definitions_version: huaweicloud_tosca_version_1_0\nnode_templates:\n" +
		resources(networks, "  network-%d: {type: HuaweiCloud.VPC.VPC, properties: {cidr: 10.0.0.0/16}}\n")
	template, err := in.Templates.Upload(ctx, in.admin.Actor, templates.Upload{FileName: name + ".yaml", Content: strings.NewReader(blueprint)})
	if err != nil {
		return model.PlanDetail{}, err
	}
	proposed, err := in.Stacks.Propose(ctx, in.admin.Actor, model.Proposal{Name: name, EnvironmentID: in.sandbox.ID, TemplateID: template.ID})
	if err != nil {
		return model.PlanDetail{}, err
	}
	plan, err := in.Stacks.AwaitPlan(ctx, in.admin.Actor, proposed.ID)
	if err == nil && plan.Status != model.PlanAvailable {
		err = fmt.Errorf("the plan of %s is %s: %v %v", name, plan.Status, plan.StatusMessage, plan.Problems)
	}
	return plan, err
}

// headerOf is what the browser of a session sends.
func headerOf(session auth.Session) http.Header {
	return http.Header{"Cookie": {"stackwright_session=" + session.Cookie}, "X-Csrf-Token": {session.CSRFToken}}
}

// browse asks for a page as a browser does, following redirects, and reads it to the end.
func (c *console) browse(ctx context.Context, session auth.Session, method, path string) ([]byte, error) {
	request, err := http.NewRequestWithContext(ctx, method, c.Server+path, nil)
	if err != nil {
		return nil, err
	}
	request.Header = headerOf(session)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return nil, fmt.Errorf("%s %s: %s", method, path, response.Status)
	}
	return io.ReadAll(response.Body)
}
