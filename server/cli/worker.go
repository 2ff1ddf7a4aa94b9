package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stackwright/server"
	"stackwright/server/hooks"
)

// minLease outlasts the ten seconds for which a frozen process can keep the others from writing.
const minLease = 20 * time.Second

func workerCommand() *cobra.Command {
	config := server.Config{NoConsole: true}
	var drain time.Duration
	var log logFlags
	command := &cobra.Command{
		Use:   "worker",
		Short: "Run plans and deployments for the consoles on a PostgreSQL database",
		Args:  cobra.NoArgs,
		RunE: work(func(command *cobra.Command, _ []string) (err error) {
			if config.Database == "" {
				return usageError{errors.New("a worker needs --database, the PostgreSQL database of its consoles")}
			}
			if err := checkWorkFlags(config); err != nil {
				return err
			}
			if config.Log, err = log.open(command.ErrOrStderr()); err != nil {
				return err
			}
			return serve(command, config, drain)
		}),
	}
	flags := command.Flags()
	flags.StringVar(&config.MetricsAddr, "addr", "", "the same as --metrics-addr: a worker serves nothing else")
	addStoreFlags(flags, &config)
	addWorkFlags(flags, &config, &drain)
	addMonitoringFlags(flags, &config, &log)
	return command
}

// addWorkFlags adds what serve and worker have in common.
func addWorkFlags(flags *pflag.FlagSet, config *server.Config, drain *time.Duration) {
	flags.IntVar(&config.Workers, "workers", 8, "how many plans, and how many deployments, run at once")
	flags.DurationVar(&config.Lease, "lease", server.DefaultLease, "how long this process may stay silent before another recovers its runs")
	flags.DurationVar(&config.HookTimeLimit, "hook-time-limit", hooks.DefaultTimeLimit, "how long a hook may take over one plan")
	flags.DurationVar(drain, "drain", 10*time.Minute, "how long a shutdown waits for running deployments before it interrupts them")
	flags.StringVar(&config.Engine.SchemaFile, "schema", "", "provider schema `file` for the sandbox, as 'tofu providers schema -json' prints it; may be gzipped")
	addEngineFlags(flags, &config.Engine)
}

func checkWorkFlags(config server.Config) error {
	switch {
	case config.Workers < 0, config.Workers == 0 && (config.NoConsole || config.Database == ""):
		return usageError{errors.New("--workers must be at least 1, or 0 for a console with --database")}
	case config.Lease < minLease:
		return usageError{errors.New("--lease must be at least " + minLease.String())}
	case config.HookTimeLimit <= 0:
		return usageError{errors.New("--hook-time-limit must be above zero")}
	}
	return nil
}
