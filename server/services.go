package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/labstack/echo/v4"

	"stackwright/server/api"
	"stackwright/server/auth"
	"stackwright/server/catalog"
	"stackwright/server/console"
	"stackwright/server/engine"
	"stackwright/server/environments"
	"stackwright/server/execution"
	"stackwright/server/fetch"
	"stackwright/server/hooks"
	"stackwright/server/model"
	"stackwright/server/modules"
	"stackwright/server/monitor"
	"stackwright/server/prices"
	"stackwright/server/problem"
	"stackwright/server/profiles"
	"stackwright/server/provider/helm/sdk"
	"stackwright/server/providers"
	"stackwright/server/schema"
	"stackwright/server/stacks"
	"stackwright/server/stacksets"
	"stackwright/server/templates"
	"stackwright/server/trail"
	"stackwright/server/upkeep"
	"stackwright/server/webhooks"
	"stackwright/store"
	"stackwright/views/i18n"
)

// Services are the parts that adapters call.
type Services struct {
	Auth         *auth.Service
	Templates    *templates.Service
	Environments *environments.Service
	Providers    *providers.Service
	Stacks       *stacks.Service
	Hooks        *hooks.Service
	Modules      *modules.Service
	Profiles     *profiles.Service
	Prices       *prices.Service
	Trail        *trail.Service
	Webhooks     *webhooks.Service
	StackSets    *stacksets.Service
	Fetch        *fetch.Service
	Monitor      *monitor.Monitor
	Pruner       *upkeep.Pruner
	Engine       *engine.Locator
	Confinement  model.Confinement
}

// EngineConfig says where OpenTofu and providers come from.
type EngineConfig struct {
	Tofu           string
	ProviderMirror string
	// CacheDir defaults to a folder in the user's cache.
	CacheDir string
	Offline  bool
	// SchemaFile, if set, gives a server's catalog and sandbox whole provider schemas.
	SchemaFile string
	// HuaweiEndpoint lets a test stand in for Huawei Cloud.
	HuaweiEndpoint string
}

// NewRunner returns a runner that keeps its own files under workDir. It seeks the engine until ctx ends.
func NewRunner(ctx context.Context, config EngineConfig, workDir string) *execution.Runner {
	if config.CacheDir == "" {
		config.CacheDir = filepath.Join(workDir, "cache") // a service account may have no home
		if userCache, err := os.UserCacheDir(); err == nil {
			config.CacheDir = filepath.Join(userCache, "stackwright")
		}
	}
	locator := engine.NewLocator(engine.LocatorOptions{Path: config.Tofu, CacheDir: config.CacheDir, Offline: config.Offline})
	locator.Start(ctx)
	return &execution.Runner{
		Engine:    locator,
		Installer: engine.Installer{CacheDir: config.CacheDir, Mirror: config.ProviderMirror, Offline: config.Offline, Tofu: locator.Wait},
		Dir:       filepath.Join(workDir, "runs"),
		DataDir:   workDir,
		Schemas:   catalog.Builtin().Schemas(),
		Say:       i18n.English.Say,

		Helm: sdk.Connect, HuaweiEndpoint: config.HuaweiEndpoint,
	}
}

func readSchemaFile(path string) (map[string]*schema.Complete, error) {
	if path == "" {
		return nil, nil
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("--schema: %w", err)
	}
	defer file.Close()
	return schema.Read(file)
}

// logReadiness tells the operator whether runs are confined and, once the search ends, of a missing engine.
func logReadiness(ctx context.Context, runner *execution.Runner, log *slog.Logger) {
	confinement, level := runner.Confinement(), slog.LevelWarn
	if confinement.Enforced {
		level = slog.LevelInfo
	}
	log.Log(ctx, level, i18n.English.Say(confinement.Message))
	go func() {
		_, err := runner.Engine.Wait(ctx)
		if refusal := problem.AsRefusal(err); refusal != nil && ctx.Err() == nil {
			log.Warn(i18n.English.Say(refusal.Message))
		}
	}()
}

// consoleName tells apart the consoles on a shared database.
func consoleName(db *store.Store, dataDir string) string {
	if !db.Shared() {
		return ""
	}
	host, _ := os.Hostname()
	return host + ":" + dataDir
}

func newServices(ctx context.Context, db *store.Store, dataDir string, config Config) (Services, error) {
	runner := NewRunner(ctx, config.Engine, dataDir)
	fromFlag, err := readSchemaFile(config.Engine.SchemaFile)
	if err != nil {
		return Services{}, err
	}
	runner.AddSchemas(fromFlag)
	logReadiness(ctx, runner, config.Log)
	services := Services{
		Auth: auth.New(db, auth.Options{
			Now: config.KeyClock, CheapHashes: config.CheapPasswordHashes, Offline: config.Engine.Offline, Console: consoleName(db, dataDir), Log: config.Log,
		}),
		Environments: environments.New(db, environments.Options{
			Offline:      config.Engine.Offline,
			StackSecrets: func(ctx context.Context, stackID string) ([]string, error) { return stacks.Secrets(ctx, db, stackID) },
		}),
		Hooks:       hooks.New(db, hooks.Options{TimeLimit: config.HookTimeLimit, Log: config.Log}),
		Modules:     modules.New(db, modules.Options{Log: config.Log}),
		Trail:       trail.New(db, trail.Options{Say: i18n.English.Say, Log: config.Log}),
		Webhooks:    webhooks.New(db, webhooks.Options{Offline: config.Engine.Offline, PublicURL: config.PublicURL, Say: i18n.English.Say, Log: config.Log}),
		Fetch:       fetch.New(db, fetch.Options{Offline: config.Engine.Offline}),
		Monitor:     monitor.New(db, config.Log),
		Pruner:      upkeep.NewPruner(db, config.Retention, config.Log),
		Engine:      runner.Engine,
		Confinement: runner.Confinement(),
	}
	services.Providers = providers.New(db, providers.Options{
		Environments: services.Environments, Runner: runner, FromFlag: fromFlag, PrivateUsers: stacks.PrivateProviderUsers,
	})
	runner.Private = services.Providers.PrivateRelease
	services.Templates = templates.New(db, services.Providers).With(services.Modules)
	services.Profiles = profiles.New(db, profiles.Options{Library: services.Templates.Library, Log: config.Log})
	services.Templates.With(services.Profiles)
	runner.StackIsLive, runner.Added = services.Environments.StackIsLive, services.Providers.Schemas
	if err := errors.Join(services.Environments.Seed(ctx), services.Templates.SyncPublic(ctx)); err != nil {
		return services, err
	}
	services.Stacks, err = stacks.New(db, stacks.Options{
		Templates:    services.Templates,
		Environments: services.Environments,
		Hooks:        services.Hooks,
		Runner:       runner,
		Workers:      config.Workers,
		RunEnded:     services.Monitor.RunEnded,
		Lease:        config.Lease,
		Tick:         config.Tick,
		Log:          config.Log,
	})
	services.Prices = prices.New(db, prices.Options{Stacks: services.Stacks, Environments: services.Environments, Log: config.Log})
	services.StackSets = stacksets.New(db, stacksets.Options{
		Auth: services.Auth, Stacks: services.Stacks, Environments: services.Environments, Templates: services.Templates,
		Lease: config.Lease, Log: config.Log,
	})
	return services, err
}

func (s Services) handler(config Config) *echo.Echo {
	e := newEcho(config, s.Monitor)
	console.New(console.Services{
		Auth:         s.Auth,
		Templates:    s.Templates,
		Environments: s.Environments,
		Providers:    s.Providers,
		Stacks:       s.Stacks,
		Hooks:        s.Hooks,
		Modules:      s.Modules,
		Profiles:     s.Profiles,
		Prices:       s.Prices,
		Trail:        s.Trail,
		Webhooks:     s.Webhooks,
		StackSets:    s.StackSets,
		Fetch:        s.Fetch,
		PublicURL:    config.PublicURL,
		Engine:       s.Engine,
		Confinement:  s.Confinement,
		Log:          config.Log,
	}).Register(e)
	api.Register(e, api.Services{
		Metrics:      s.Monitor.Handler(),
		Auth:         s.Auth,
		Templates:    s.Templates,
		Environments: s.Environments,
		Providers:    s.Providers,
		Stacks:       s.Stacks,
		Hooks:        s.Hooks,
		Modules:      s.Modules,
		Prices:       s.Prices,
		Trail:        s.Trail,
		StackSets:    s.StackSets,
		Fetch:        s.Fetch,
		PublicURL:    config.PublicURL,
		Log:          config.Log,
	})
	return e
}
