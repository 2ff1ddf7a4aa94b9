package script

import (
	"bytes"
	_ "embed"
	"fmt"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"stackwright/server/variables"
)

// launcher is the only command line, here and over SSH. It reads a number of lines from standard input and runs
// them, which leaves that input open as the way to stop the script.
const launcher = `read -r sw_lines && eval "$(head -n "$sw_lines")"`

//go:embed bootstrap.sh
var bootstrap string

// program is what the launcher reads. It is one compound command, so that none of it runs if it is cut short.
func (p *provider) program(work task, inputs map[string]string, mark string) ([]byte, error) {
	var out bytes.Buffer
	root, mode := "", "create"
	if work.isLocal() {
		root = p.options.Workspaces
	}
	if work.lenient {
		mode = "abandon"
	} else if work.undo {
		mode = "undo"
	}
	fmt.Fprintf(&out, "{\n%s\nsw_root=%s sw_name=%s sw_claim=%s sw_mode=%s sw_mark=%s sw_grace=%.0f\nsw_perform() {\n:\n",
		bootstrap, quoted(root), quoted(folderName(p.options.Owner, work.Workspace)), quoted(work.claim), mode, mark, grace.Seconds())
	if work.script != nil {
		files, err := work.script.unpack(p.options.Decode)
		if err != nil {
			return nil, err
		}
		if err := checkValues(inputs); err != nil {
			return nil, err
		}
		writeFiles(&out, files)
		writeStart(&out, work, files, inputs)
	}
	out.WriteString("}\nsw_main\n}\n")
	return append(fmt.Appendf(nil, "%d\n", bytes.Count(out.Bytes(), []byte("\n"))), out.Bytes()...), nil
}

// quoted makes any text one word of the shell's.
func quoted(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// writeFiles needs only printf of a host, where tar or base64 may be missing.
func writeFiles(out *bytes.Buffer, files map[string]file) {
	const chunkSize = 8 << 10
	names := slices.Sorted(maps.Keys(files))
	var folders, all, executables string
	for _, name := range names {
		word := " " + quoted("./"+name)
		folders, all = folders+" "+quoted("./"+path.Dir(name)), all+word
		if files[name].executable {
			executables += word
		}
	}
	// A daemon may still be reading an earlier copy.
	fmt.Fprintf(out, "mkdir -p%s\nrm -f%s\n", folders, all)
	for _, name := range names {
		out.WriteString("{\n:\n")
		for chunk := range slices.Chunk(files[name].content, chunkSize) {
			out.WriteString("printf '")
			for _, char := range chunk {
				if char < ' ' || char > '~' || strings.IndexByte(`'%\-`, char) >= 0 {
					out.Write([]byte{'\\', '0' + char>>6, '0' + char>>3&7, '0' + char&7})
				} else {
					out.WriteByte(char)
				}
			}
			out.WriteString("'\n")
		}
		fmt.Fprintf(out, "} >%s\n", quoted("./"+name))
	}
	fmt.Fprintf(out, "chmod +x%s\n", executables)
}

// writeStart settles the command before it exports the inputs, all at once, so that none of them can steer it.
// export is part of the shell, and so has no command line.
func writeStart(out *bytes.Buffer, work task, files map[string]file, inputs map[string]string) {
	name := path.Clean(work.script.Path)
	runner := interpreterOf(name, files[name].content)
	out.WriteString("set -- " + runner.words)
	if runner.isShell && len(work.script.Outputs) > 0 {
		out.WriteString(" -c " + quoted(capturing(work.script.Outputs)))
	}
	out.WriteString(" " + quoted("./"+name) + "\nexport PYTHONUNBUFFERED=1")
	if program, err := os.Executable(); err == nil && work.isLocal() {
		out.WriteString(" STACKWRIGHT_PROGRAM=" + quoted(program))
	}
	for _, input := range slices.Sorted(maps.Keys(inputs)) {
		out.WriteString(" " + quoted(variables.Of(input)+"="+inputs[input]))
	}
	out.WriteString("\nexec \"$@\"\n")
}

// capturing has a shell read its script, and write down the outputs however that ends. The script may set an EXIT
// trap of its own, so exit and the script's end are caught too. No value shows under set -x.
func capturing(outputs []string) string {
	var saves strings.Builder
	for _, name := range outputs {
		fmt.Fprintf(&saves, `[ -z "${%[1]s+set}" ] || printf '%%s\000' "%[1]s=$%[1]s"; `, variables.Of(name))
	}
	return `{
STACKWRIGHT_exported=${STACKWRIGHT_OUTPUTS%/*}/exported
stackwright_save() { { ` + saves.String() + `} >|"$STACKWRIGHT_exported" || :; }
stackwright_exit() { { set -- "${1-$?}"; stackwright_save; } 2>/dev/null; \exit "$1"; }
trap '{ stackwright_save; } 2>/dev/null' EXIT
[ -z "${BASH_VERSION-}" ] || shopt -s expand_aliases
alias exit=stackwright_exit
} 2>/dev/null
. "$0"
stackwright_exit`
}
