package cli

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"stackwright/server"
	"stackwright/server/model"
)

// group is a command that only holds others. Cobra would answer a mistyped one with help and success.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs}
	command.RunE = func(*cobra.Command, []string) error { return command.Help() }
	command.AddCommand(commands...)
	return command
}

func keyCreateCommand() *cobra.Command {
	var dataDir, environment, description string
	var asJSON bool
	command := &cobra.Command{
		Use:   "create",
		Short: "Make an admin's access key, as the owner of the data folder",
		Args:  cobra.NoArgs,
		RunE: work(func(command *cobra.Command, _ []string) error {
			ctx, out := command.Context(), command.OutOrStdout()
			return server.InFolder(ctx, dataDir, func(folder server.Folder) error {
				operator, err := folder.Auth.Operator(ctx)
				if err != nil {
					return err
				}
				environments, err := folder.Environments.List(ctx, operator)
				if err != nil {
					return err
				}
				found := slices.IndexFunc(environments, func(e model.Environment) bool { return e.Name == environment })
				if found < 0 {
					return fmt.Errorf("%s has no environment named %q", dataDir, environment)
				}
				key, err := folder.Auth.CreateKey(ctx, operator, description)
				if err != nil {
					return err
				}
				project := environments[found].ProjectID
				if asJSON {
					return json.NewEncoder(out).Encode(map[string]string{"access_key": key.ID, "secret_key": key.Secret, "project_id": project})
				}
				_, err = fmt.Fprintf(out, "Access key:  %s\nSecret key:  %s\nProject id:  %s\n\nThe secret is not shown again. The key is an admin's, in every environment.\n", key.ID, key.Secret, project)
				return err
			})
		}),
	}
	flags := command.Flags()
	addDataFlag(flags, &dataDir)
	flags.StringVar(&environment, "env", "sandbox", "`name` of the environment whose project id to print")
	flags.StringVar(&description, "description", "", "`text` that says what the key is for")
	flags.BoolVar(&asJSON, "json", false, "print JSON")
	return command
}
