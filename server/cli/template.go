package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/spf13/cobra"

	"stackwright/server/api/wire"
	"stackwright/server/language"
)

func templateCommands() *cobra.Command {
	return group("template", "The library of a running server", templatePushCommand(), templateListCommand(), templatePullCommand())
}

func templatePushCommand() *cobra.Command {
	var push wire.Push
	command := &cobra.Command{Use: "push PATH", Short: "Save a file, a folder or an archive as a template's next version", Args: cobra.ExactArgs(1)}
	flags := command.Flags()
	flags.StringVar(&push.TemplateName, "template", "", "`name` of the template (default: that of PATH)")
	flags.StringVar(&push.Note, "note", "", "`text` that says what is new in this version")
	flags.StringVar(&push.Description, "description", "", "`text` that describes a new template")
	return remoteCommand(command, nil, func(r *remote, args []string) error {
		packed, err := pack(args[0], valueFlags{})
		if err != nil {
			return err
		}
		push.File, push.TemplateName, r.locate = packed.file, cmp.Or(push.TemplateName, stem(packed.file.Name)), packed.locate
		pushed, err := r.client.Push(r.ctx, push)
		if err != nil {
			return err
		}
		r.printProblems(r.stderr, pushed.Problems)
		saved := versionName(pushed.Template.Name, pushed.Template.Latest.Number)
		if pushed.Template.Latest.Errors > 0 {
			return endWith("failed", "%s is saved, but its errors keep it from being deployed", saved)
		}
		return r.answer(pushed, func() { r.screen.line(saved, ": ", pushed.Outcome) })
	})
}

func templateListCommand() *cobra.Command {
	var query wire.TemplateQuery
	command := &cobra.Command{Use: "list", Short: "List the templates", Args: cobra.NoArgs}
	command.Flags().StringVar(&query.Search, "search", "", "`words` that a template's name or description must hold")
	return remoteCommand(command, nil, func(r *remote, _ []string) error {
		templates, err := r.client.Templates(r.ctx, query)
		if err != nil {
			return err
		}
		return r.answer(templates, func() {
			rows := headings("NAME", "VERSION", "FORMAT", "ERRORS", "UPDATED")
			for _, template := range templates {
				updated := when(template.UpdatedAt)
				if template.Public {
					updated = "built in"
				}
				rows = append(rows, []any{template.Name, fmt.Sprint("V", template.Latest.Number), template.Latest.Format, template.Latest.Errors, updated})
			}
			r.screen.table(rows)
		})
	})
}

func templatePullCommand() *cobra.Command {
	var version versionFlag
	var overwrite, asCSAR bool
	command := &cobra.Command{
		Use:   "pull NAME [DESTINATION]",
		Short: "Write a template's file, exactly as it was saved",
		Long:  "Write a template's file, exactly as it was saved. DESTINATION is a file, a folder or - for standard output.",
		Args:  cobra.RangeArgs(1, 2),
	}
	version.add(command.Flags())
	command.Flags().BoolVar(&overwrite, "overwrite", false, "replace a file that exists")
	command.Flags().BoolVar(&asCSAR, "csar", false, "write a standard TOSCA blueprint as a CSAR, with the profiles that it imports")
	return remoteCommand(command, inTurn(templateNames), func(r *remote, args []string) error {
		destination := append(args, ".")[1]
		if destination == "-" && r.asJSON {
			return usage("standard output cannot take both the file and --json")
		}
		ref := wire.TemplateRef{TemplateName: args[0], Version: int(version)}
		if asCSAR {
			ref.Format = "csar"
		}
		pulled, err := r.client.Pull(r.ctx, ref)
		if err != nil {
			return err
		}
		if destination == "-" {
			return writeExactly(r.stdout, pulled.File.Content)
		}
		if destination, err = save(pulled.File, destination, overwrite); err != nil {
			return err
		}
		return r.answer(map[string]any{"path": destination, "version": pulled.Version}, func() {
			r.screen.line("Wrote ", versionName(args[0], pulled.Version.Number), " to ", destination)
		})
	})
}

// save lets the server choose no more than the name of a template file within a folder.
func save(file wire.File, destination string, overwrite bool) (string, error) {
	if os.IsPathSeparator(destination[len(destination)-1]) {
		if err := os.MkdirAll(destination, 0o750); err != nil {
			return "", err
		}
	}
	if info, err := os.Stat(destination); err == nil && info.IsDir() {
		if file.Name != filepath.Base(oneLine(file.Name)) || language.FormatOf(file.Name) == "" {
			return "", fmt.Errorf("%q is no name for a template's file: give one as DESTINATION", file.Name)
		}
		destination = filepath.Join(destination, file.Name)
	}
	mode := os.O_EXCL
	if overwrite {
		mode = os.O_TRUNC
	}
	out, err := os.OpenFile(destination, os.O_WRONLY|os.O_CREATE|mode, 0o644)
	if errors.Is(err, fs.ErrExist) {
		return "", fmt.Errorf("%s exists: pass --overwrite to replace it", destination)
	} else if err != nil {
		return "", err
	}
	_, err = out.Write(file.Content)
	return destination, errors.Join(err, out.Close())
}

func versionName(template string, number int) string {
	if number == 0 {
		return template
	}
	return fmt.Sprintf("%s V%d", template, number)
}

func when(moment time.Time) string { return moment.Local().Format("2006-01-02 15:04") }
