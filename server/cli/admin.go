package cli

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"stackwright/server"
	"stackwright/server/problem"
)

func resetPasswordCommand() *cobra.Command {
	var config server.Config
	command := &cobra.Command{
		Use:   "reset-password [NAME]",
		Short: "Give an admin a new password, as the owner of the data folder",
		Long:  "Give an admin a new, random password and print it. NAME may be left out while there is only one admin.",
		Args:  cobra.MaximumNArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			if _, err := os.Stat(filepath.Join(config.DataDir, server.DatabaseFile)); err != nil && config.Database == "" {
				return fmt.Errorf("name the server's data folder with --data, or its database with --database: %w", err)
			}
			ctx := command.Context()
			return server.InFolder(ctx, config.Location(), func(folder server.Folder) error {
				admins, err := folder.Auth.RecoverableAdmins(ctx)
				if err != nil {
					return err
				}
				if len(admins) == 0 {
					return errors.New("there is no admin yet: start the server and open the link that it prints")
				}
				choose := usageError{errors.New("name an admin who has a password: " + strings.Join(admins, ", "))}
				if len(args) == 0 {
					args = admins
				}
				if len(args) > 1 {
					return choose
				}
				password, err := folder.Auth.RecoverAdmin(ctx, args[0])
				if problem.Is(err, problem.NotFound) {
					return choose
				} else if err != nil {
					return err
				}
				fmt.Fprintf(command.ErrOrStderr(), "%s is signed out everywhere. The new password is:\n", args[0])
				_, err = fmt.Fprintln(command.OutOrStdout(), password)
				return err
			})
		}),
	}
	addStoreFlags(command.Flags(), &config)
	return command
}
