package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"stackwright/server"
	"stackwright/server/client"
	"stackwright/server/model"
)

// group is a command that only holds others. Cobra would answer a mistyped one with help and success.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	command := &cobra.Command{Use: name, Short: short, Args: cobra.NoArgs, RunE: showHelp}
	command.AddCommand(commands...)
	return command
}

func showHelp(command *cobra.Command, _ []string) error { return command.Help() }

// createdKey is what `key create --json` prints.
type createdKey struct {
	AccessKey string `json:"access_key"`
	ProjectID string `json:"project_id"`
	SecretKey string `json:"secret_key"`
	// scope says what the key may do.
	scope string
}

type keyFlags struct {
	serverFlags
	installation             server.Config
	environment, description string
	asJSON                   bool
}

func keyCreateCommand() *cobra.Command {
	var f keyFlags
	command := &cobra.Command{
		Use:   "create",
		Short: "Make an admin's access key, as the owner of the data folder, or another of your own with --server",
		Args:  cobra.NoArgs,
		RunE: work(func(command *cobra.Command, _ []string) error {
			key, err := f.create(command)
			if err != nil {
				return err
			}
			if f.asJSON {
				return writeJSON(command.OutOrStdout(), key, "")
			}
			_, err = fmt.Fprint(command.OutOrStdout(), plainText(fmt.Sprintf(
				"Access key:  %s\nSecret key:  %s\nProject id:  %s\n\nThe secret is not shown again. %s\n", key.AccessKey, key.SecretKey, key.ProjectID, key.scope)))
			return err
		}),
	}
	flags := command.Flags()
	addStoreFlags(flags, &f.installation)
	f.add(flags)
	flags.StringVar(&f.environment, "env", defaultEnvironment, "`name` of the environment whose project id to print")
	flags.StringVar(&f.description, "description", "", "`text` that says what the key is for")
	flags.BoolVar(&f.asJSON, "json", false, "print JSON")
	command.MarkFlagsMutuallyExclusive("data", "server")
	command.MarkFlagsMutuallyExclusive("database", "server")
	return command
}

// create lets --data and --database outrank STACKWRIGHT_SERVER.
func (f keyFlags) create(command *cobra.Command) (createdKey, error) {
	if f.server == "" || command.Flags().Changed("data") || command.Flags().Changed("database") {
		return f.createInFolder(command.Context())
	}
	c, err := f.connect(command.Flags())
	if err != nil {
		return createdKey{}, err
	}
	return f.createOnServer(command.Context(), c)
}

func (f keyFlags) createOnServer(ctx context.Context, c *client.Client) (createdKey, error) {
	environment, err := c.Environment(ctx, f.environment)
	if err != nil {
		return createdKey{}, err
	}
	key, err := c.CreateKey(ctx, f.description)
	return createdKey{key.AccessKey, environment.ProjectID, key.SecretKey, "The key has the roles of " + key.UserName + "."}, err
}

func (f keyFlags) createInFolder(ctx context.Context) (created createdKey, err error) {
	err = server.InFolder(ctx, f.installation.Location(), func(folder server.Folder) error {
		operator, err := folder.Auth.Operator(ctx)
		if err != nil {
			return err
		}
		environments, err := folder.Environments.List(ctx, operator)
		if err != nil {
			return err
		}
		found := slices.IndexFunc(environments, func(e model.Environment) bool { return e.Name == f.environment })
		if found < 0 {
			return fmt.Errorf("the installation has no environment named %q", f.environment)
		}
		key, err := folder.Auth.CreateKey(ctx, operator, f.description)
		created = createdKey{key.ID, environments[found].ProjectID, key.Secret, "The key is an admin's, in every environment."}
		return err
	})
	return created, err
}
