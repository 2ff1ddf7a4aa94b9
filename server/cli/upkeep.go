package cli

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"stackwright/server"
	"stackwright/server/upkeep"
)

func backupCommand() *cobra.Command {
	var config server.Config
	command := &cobra.Command{
		Use:   "backup FILE",
		Short: "Write the database to a new file, also while servers run",
		Long: "Write the database, as of one moment, to a new SQLite file, and check it. Servers may be running.\n\n" +
			"The key is not in the file, and the file cannot be restored without it. Keep a copy of the key in another place.",
		Args: cobra.ExactArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			if err := server.Backup(command.Context(), config, args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Wrote and checked %s.\n"+
				"The key is not in it, and it cannot be restored without the key. Keep a copy of %s in another place.\n", args[0], config.Location().KeyPath())
			return err
		}),
	}
	addStoreFlags(command.Flags(), &config)
	return command
}

func restoreCommand() *cobra.Command {
	var config server.Config
	command := &cobra.Command{
		Use:   "restore FILE",
		Short: "Fill a new data folder or an empty database from a backup",
		Long: "Fill a new data folder or an empty PostgreSQL database from a backup.\n\n" +
			"First copy the key that the backup was made with into the data folder as stackwright.key, or name it with --key-file.",
		Args: cobra.ExactArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			if err := server.Restore(command.Context(), config, args[0]); err != nil {
				return err
			}
			_, err := fmt.Fprintf(command.OutOrStdout(), "Restored %s. Start the server with the key %s.\n"+
				"Runs that were under way will show as interrupted. Changes made since the backup are unknown to it: check stacks for drift before you deploy.\n",
				args[0], config.Location().KeyPath())
			return err
		}),
	}
	addStoreFlags(command.Flags(), &config)
	return command
}

func rotateKeyCommand() *cobra.Command {
	var config server.Config
	command := &cobra.Command{
		Use:   "rotate-key",
		Short: "Encrypt everything with a new key, while no server runs",
		Long: "Encrypt everything with a new key, and drop the old one. Stop every server first. If this is interrupted, run it again.\n\n" +
			"Earlier backups open only with the old key, which is left beside the key file for you to move to a safe place.",
		Args: cobra.NoArgs,
		RunE: work(func(command *cobra.Command, _ []string) error {
			count, err := server.RotateKey(command.Context(), config)
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "Encrypted %d values with a new key. %s now holds that key alone.\n"+
				"Copy it to every other server and worker, and make a new backup: earlier ones open only with the old key.\n"+
				"The old key is beside it, in a file named *%sID. Move that to a safe place once the server has started.\n",
				count, config.Location().KeyPath(), server.RetiredKeySuffix)
			return err
		}),
	}
	addStoreFlags(command.Flags(), &config)
	return command
}

func addRetentionFlags(flags *pflag.FlagSet, keep *upkeep.Retention) {
	*keep = upkeep.DefaultRetention
	flags.Var((*days)(&keep.Events), "keep-events", "`days` to keep stacks' events (default: for ever)")
	flags.Var((*days)(&keep.Plans), "keep-plans", "`days` to keep plans that are no longer of use (default: for ever)")
	flags.Var((*days)(&keep.States), "keep-states", "`days` to keep a state once it has been replaced (default: for ever)")
	flags.Var((*days)(&keep.Deliveries), "keep-deliveries", "`days` to keep finished webhook deliveries; 0 is for ever")
	flags.Var((*days)(&keep.Jobs), "keep-jobs", "`days` to keep the queue's finished jobs; 0 is for ever")
}

// days is a duration that is written as a whole number of days.
type days time.Duration

const day = days(24 * time.Hour)

func (d *days) String() string { return strconv.FormatInt(int64(*d/day), 10) }

func (d *days) Type() string { return "number of days" }

func (d *days) Set(text string) error {
	count, err := strconv.ParseUint(text, 10, 64)
	if err != nil || count > uint64(math.MaxInt64/day) {
		return errors.New("give a whole number of days, or 0 for ever")
	}
	*d = days(count) * day
	return nil
}
