package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"stackwright/server"
	"stackwright/server/catalog"
	"stackwright/server/execution"
)

type mirrorFlags struct {
	engine server.EngineConfig
	given  libraryFlags
	named  []string
}

func mirrorCommand() *cobra.Command {
	var flags mirrorFlags
	command := &cobra.Command{
		Use:   "mirror DIR [PATH...]",
		Short: "Fill a folder for --provider-mirror with the providers of templates, or else with those allowed by default",
		Args:  cobra.MinimumNArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			wanted, err := flags.wanted(command.ErrOrStderr(), args[1:])
			if err != nil {
				return err
			}
			return flags.fill(ctx, command.OutOrStdout(), command.ErrOrStderr(), args[0], wanted)
		}),
	}
	command.Flags().StringArrayVar(&flags.named, "provider", nil, "a provider to add, as `SOURCE` or SOURCE@CONSTRAINT; may be repeated")
	flags.given.add(command.Flags())
	addEngineFlags(command.Flags(), &flags.engine)
	return command
}

// wanted resolves each template alone, as two of them may need different versions of one provider.
func (f *mirrorFlags) wanted(stderr io.Writer, locations []string) (wanted []execution.Provider, err error) {
	if err := f.given.read(); err != nil {
		return nil, err
	}
	for _, location := range locations {
		found, err := readSource(location)
		if err != nil {
			return nil, err
		}
		template, problems := found.read(f.given.library())
		if err := printAndJudge(stderr, problems); err != nil {
			return nil, err
		}
		wanted = append(wanted, execution.ToInstall(template.Providers())...)
	}
	for _, named := range f.named {
		source, constraint, _ := strings.Cut(named, "@")
		wanted = append(wanted, execution.ToInstall([]execution.Provider{{Source: source, Constraint: constraint}})...)
	}
	if len(locations)+len(f.named) == 0 {
		return execution.ToInstall(defaultProviders()), nil
	}
	return wanted, nil
}

// defaultProviders is the first allow-list, at the versions that blueprints compile to.
func defaultProviders() (providers []execution.Provider) {
	for _, source := range execution.DefaultAllowedProviders() {
		provider := execution.Provider{Source: source}
		if mapped := catalog.Builtin().ProviderOf(path.Base(source)); mapped != nil {
			provider.Version = mapped.Version
		}
		providers = append(providers, provider)
	}
	return providers
}

// fill goes on past a provider that cannot be had, so that one run names them all.
func (f *mirrorFlags) fill(ctx context.Context, stdout, stderr io.Writer, dir string, wanted []execution.Provider) (failed error) {
	workDir, err := os.MkdirTemp("", "stackwright-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(workDir)
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	if len(wanted) == 0 {
		fmt.Fprintln(stdout, "No provider needs installing.")
		return nil
	}
	installer := server.NewRunner(ctx, f.engine, workDir).Installer
	var added []string
	for i, provider := range wanted {
		if slices.Contains(wanted[:i], provider) {
			continue
		}
		installed, err := installer.Install(ctx, provider.Source, provider.Constraint)
		if err == nil {
			err = installed.CopyTo(ctx, dir)
		}
		switch line := installed.Source + " " + installed.Version; {
		case ctx.Err() != nil:
			return context.Cause(ctx)
		case err != nil:
			report(stderr, err)
			failed = errReported
		case !slices.Contains(added, line):
			added = append(added, line)
			fmt.Fprintln(stdout, line)
		}
	}
	return failed
}
