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
			if err := checkWorkFlags(config); err != nil {
				return err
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
	addWorkFlags(flags, &config, &drain)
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
	if config.NoConsole {
		fmt.Fprintln(out, "The Stackwright worker is ready")
	} else {
		fmt.Fprintln(out, "Stackwright is listening on", running.URL)
	}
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
