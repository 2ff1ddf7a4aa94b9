package cli

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stackwright/server"
	"stackwright/server/hooks"
)

func serveCommand() *cobra.Command {
	var config server.Config
	var drain time.Duration
	var log logFlags
	command := &cobra.Command{
		Use:   "serve",
		Short: "Run the console",
		Args:  cobra.NoArgs,
		RunE: work(func(command *cobra.Command, _ []string) error {
			if config.Workers < 1 {
				return usageError{errors.New("--workers must be at least 1")}
			}
			if config.HookTimeLimit <= 0 {
				return usageError{errors.New("--hook-time-limit must be above zero")}
			}
			if config.PublicURL != "" && !isOrigin(config.PublicURL) {
				return usageError{errors.New("--public-url must be a scheme and a host with no path, such as https://stackwright.example.com")}
			}
			err := checkListenerFlags(config)
			if err != nil {
				return err
			}
			if config.Log, err = log.open(command.ErrOrStderr()); err != nil {
				return err
			}
			return serve(command, config, drain)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&config.Addr, "addr", "127.0.0.1:8080", "`address` to listen on")
	flags.StringVar(&config.PublicURL, "public-url", "", "`URL` at which people reach the console, for links and single sign-on (default: that of --addr)")
	addStoreFlags(flags, &config)
	addRetentionFlags(flags, &config.Retention)
	flags.IntVar(&config.Workers, "workers", 8, "how many plans, and how many deployments, run at once")
	flags.DurationVar(&config.HookTimeLimit, "hook-time-limit", hooks.DefaultTimeLimit, "how long a hook may take over one plan")
	flags.DurationVar(&drain, "drain", 10*time.Minute, "how long a shutdown waits for running deployments before it interrupts them")
	flags.StringVar(&config.Engine.SchemaFile, "schema", "", "provider schema `file` for the sandbox, as 'tofu providers schema -json' prints it; may be gzipped")
	addEngineFlags(flags, &config.Engine)
	addListenerFlags(flags, &config)
	addMonitoringFlags(flags, &config, &log)
	return command
}

func isOrigin(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && parsed.Hostname() != "" && (parsed.Scheme == "http" || parsed.Scheme == "https") &&
		strings.EqualFold(strings.TrimRight(address, "/"), parsed.Scheme+"://"+parsed.Host)
}

// addStoreFlags fills what config.Location reads.
func addStoreFlags(flags *pflag.FlagSet, config *server.Config) {
	flags.StringVar(&config.DataDir, "data", "stackwright-data", "`folder` for the database and its key")
	flags.StringVar(&config.Database, "database", "", "postgres:// `URL` of a database to use in place of the data folder's")
	flags.StringVar(&config.KeyFile, "key-file", "", "`file` of the key that seals secrets (default: stackwright.key in the data folder)")
}

func addEngineFlags(flags *pflag.FlagSet, config *server.EngineConfig) {
	flags.StringVar(&config.Tofu, "tofu", "", "OpenTofu `file` to run (default: beside this program, on PATH, cached or fetched)")
	flags.StringVar(&config.ProviderMirror, "provider-mirror", "", "`folder` to install providers from")
	flags.StringVar(&config.CacheDir, "cache", "", "`folder` for fetched OpenTofu and providers (default: stackwright in the user's cache)")
	flags.BoolVar(&config.Offline, "offline", false, "download nothing")
}

func serve(command *cobra.Command, config server.Config, drain time.Duration) error {
	signals := make(chan os.Signal, 2)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(signals)

	out := command.OutOrStdout()
	running, err := server.Start(command.Context(), config)
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "Stackwright is listening on", running.URL)
	if running.SetupURL != "" {
		fmt.Fprintf(out, "Create the first administrator with this one-time link:\n\n    %s\n\n", running.SetupURL)
	}
	select {
	case err = <-running.Failed:
	case <-signals:
	case <-command.Context().Done():
	}

	fmt.Fprintln(out, "Stopping once running deployments finish. Press Ctrl-C again to interrupt them.")
	patience, interrupt := context.WithTimeout(context.WithoutCancel(command.Context()), drain)
	defer interrupt()
	go func() {
		select {
		case <-signals:
			signal.Stop(signals) // a third one ends the process, and the next start recovers
			interrupt()
		case <-patience.Done():
		}
	}()
	return errors.Join(err, running.Shutdown(patience))
}
