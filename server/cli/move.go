package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"stackwright/server"
)

func moveCommand() *cobra.Command {
	var config server.Config
	command := &cobra.Command{
		Use:   "move --database URL",
		Short: "Move a stopped installation from SQLite to an empty PostgreSQL database",
		Args:  cobra.NoArgs,
		RunE: work(func(command *cobra.Command, _ []string) error {
			if config.Database == "" {
				return usageError{errors.New("name the PostgreSQL database with --database")}
			}
			kept, err := server.Move(command.Context(), config.Location())
			if err != nil {
				return err
			}
			_, err = fmt.Fprintf(command.OutOrStdout(), "Moved. Start Stackwright with the same --database, and give each other machine a copy of %s.\n"+
				"The old database is kept as %s.\n", config.Location().KeyPath(), kept)
			return err
		}),
	}
	addStoreFlags(command.Flags(), &config)
	return command
}
