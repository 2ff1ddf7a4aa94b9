package script_test

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"stackwright/server/provider/script"
	"stackwright/server/testkit"
	"stackwright/server/testkit/sshtest"
)

type values = script.Values

var sh = script.Script

func TestMain(m *testing.M) {
	_ = os.Setenv("STACKWRIGHT_DATABASE", "postgres://user:MARKER@db")
	m.Run()
}

func overSSH(t *testing.T) (*script.Rig, *sshtest.Server) {
	rig, server := script.NewRig(t), sshtest.Start(t)
	rig.SSH, rig.Host = server.Connection(), values{"address": sshtest.Address}
	rig.Workspaces = filepath.Join(server.Home, ".stackwright", "workspaces")
	return rig, server
}

// everywhere runs a test on this machine and over SSH.
func everywhere(t *testing.T, test func(*testing.T, *script.Rig)) {
	t.Parallel()
	t.Run("local", func(t *testing.T) { t.Parallel(); test(t, script.NewRig(t)) })
	t.Run("ssh", func(t *testing.T) { t.Parallel(); rig, _ := overSSH(t); test(t, rig) })
}

func read(t *testing.T, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(content)
}

// requireEnds waits for a process to end. In a container nothing may reap it.
func requireEnds(t *testing.T, pid string) {
	t.Helper()
	number, err := strconv.Atoi(pid)
	require.NoError(t, err)
	require.Eventually(t, func() bool {
		stat, _ := os.ReadFile("/proc/" + pid + "/stat")
		return syscall.Kill(number, 0) != nil || strings.Contains(string(stat), ") Z ")
	}, time.Minute, 5*time.Millisecond)
}

func TestAnyTextGoesInAndComesOutAndAnyBytesArriveAsFiles(t *testing.T) {
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		random := rand.New(rand.NewPCG(9, 9))
		pieces := []string{"'", `"`, `\`, "\n", "\r\n", "$(touch pwned)", "`touch pwned`", "${HOME}", "%s", "}", "密码", "\x01", "\x7f", "丁", " ", "\t", "-n", "*", "=", "!"}
		inputs, outputs, want := values{}, []any{}, values{}
		var text strings.Builder
		for i := range 60 {
			var value strings.Builder
			for range i % 12 {
				value.WriteString(pieces[random.IntN(len(pieces))])
			}
			output := fmt.Sprint("out.", i)
			inputs[fmt.Sprint("in-", i)], outputs, want[output] = value.String(), append(outputs, output), value.String()
			fmt.Fprintf(&text, "export out_%d=\"$in_%d\"\n", i, i)
		}
		inputs["sw_home"], inputs["sw_run"], inputs["unset"] = "/nowhere", "/nowhere", nil
		binary := make([]byte, 20_000)
		for i := range binary {
			binary[i] = byte(random.Uint32())
		}
		body := text.String() + `[ -z "${unset+set}" ]`
		for _, shebang := range []string{"#!/bin/sh\n", ""} {
			run := sh("-a dir/it's.sh", shebang+body, "inputs", inputs, "outputs", outputs)
			run["files"].(values)["data/二进制"], run["files"].(values)["empty"] = script.Encoded(string(binary)), ""
			assert.Equal(t, want, rig.Create(run, nil)["outputs"])
		}
		assert.Equal(t, string(binary), read(t, rig.Work("data/二进制")))
		assert.Empty(t, read(t, rig.Work("empty")))
		assert.NoFileExists(t, rig.Work("pwned"))
		assert.Empty(t, rig.Printed())
	})
}

func TestInputsAreInNoCommandLineOrFileAndTheServersVariablesStayBehind(t *testing.T) {
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		secret := fmt.Sprint("secret-", rand.Uint64())
		state := rig.Create(sh("a.sh", `cat /proc/$$/cmdline /proc/$PPID/cmdline >commands 2>/dev/null; env | grep -v ^password= >variables; copy=$password`,
			"inputs", values{"password": secret}, "outputs", []any{"copy"}), nil)
		assert.Equal(t, values{"copy": secret}, state["outputs"])
		require.NoError(t, filepath.WalkDir(rig.Workspaces, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				assert.NotContains(t, read(t, path), secret, path)
			}
			return err
		}))
		variables := read(t, rig.Work("variables"))
		assert.NotContains(t, variables, "MARKER")
		assert.Contains(t, variables, "STACKWRIGHT_WORKSPACE="+rig.Work("")+"\n")
		assert.Equal(t, rig.Host == nil, strings.Contains(variables, "STACKWRIGHT_PROGRAM=/"))
	})
}

func TestOutputsAreCapturedHoweverAScriptEnds(t *testing.T) {
	t.Parallel()
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("#!/bin/sh\r\nexport url=站点\r\n")
	require.NoError(t, err)
	cases := map[string]string{
		"end.sh":     "export url=站点",
		"exit.sh":    "export url=站点\nexit 0\nurl=no",
		"trap.sh":    "trap 'true' EXIT\nexport url=站点\nif true; then exit; fi",
		"posix":      "#!/bin/sh -eu\ntrap 'true' EXIT\nexport url=站点\ncd /\nexit 0",
		"main.bash":  "#!/usr/bin/env bash\nset -euC\nmain() { export url=站点; }\n[[ ${BASH_SOURCE[0]} != \"$0\" ]] || main",
		"file.sh":    "url=no\nprintf 'other\\r\\nurl=站点\\r\\n' >>\"$STACKWRIGHT_OUTPUTS\"",
		"WINDOWS.SH": "\uFEFFexport url=站点\r\nexit 0\r\n",
		"wide":       utf16,
		"mac.sh":     "# CR alone\rexport url=站点\r",
	}
	if _, err := exec.LookPath("python3"); err == nil {
		cases["a.py"] = "import os\r\nopen(os.environ['STACKWRIGHT_OUTPUTS'], 'w', encoding='utf-8').write('url=站点')\r\n"
	}
	for path, text := range cases {
		rig := script.NewRig(t)
		assert.Equal(t, values{"url": "站点"}, rig.Create(sh(path, text, "outputs", []any{"url"}), nil)["outputs"], path)
		assert.Empty(t, rig.Printed(), path)
	}
	rig := script.NewRig(t)
	rig.Create(sh("traced.sh", "url=hidden\nset -x", "outputs", []any{"url"}), nil)
	assert.NotContains(t, strings.Join(rig.Printed(), "\n"), "hidden")
	for text, want := range map[string]string{
		"export a=1":                   "did not set these outputs: b.",
		"a=1 b=2; false":               "exit status 1.",
		"a=1 b=2; (exit 4) || exit":    "exit status 4.",
		`a=1 b=$(printf '\377')`:       "are not UTF-8 text: b.",
		"a=1 b=$(printf %1100000s '')": "larger than 1 MB",
	} {
		_, said := rig.Try(sh("a.sh", text, "outputs", []any{"a", "b"}), nil)
		assert.Contains(t, said, want)
	}
}

func TestAWorkspaceIsPrivateAndLastsUntilItsLastResource(t *testing.T) {
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		first := rig.Create(nil, sh("delete.sh", "cat note"))
		second := rig.Create(sh("start.sh", "echo kept >note; export pid=7", "outputs", []any{"pid"}),
			sh("stop.sh", `echo "$which"`, "from_outputs", values{"which": []any{values{"text": "process "}, values{"output": "pid"}}}))
		info, err := os.Stat(rig.Work(".."))
		require.NoError(t, err)
		assert.Equal(t, fs.FileMode(0o700), info.Mode().Perm())
		rig.Destroy(second)
		rig.Destroy(first)
		assert.Equal(t, []string{"process 7", "kept"}, rig.Printed())
		assert.NoDirExists(t, rig.Work(".."))
	})
}

func TestAFailureKeepsItsUndo(t *testing.T) {
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		broken := sh("delete.sh", "echo nothing to stop; exit 9")
		state, said := rig.Try(sh("create.sh", "echo one; echo two >&2; exit 3", "operation", "Standard.create"), broken)
		assert.Regexp(t, `^ERROR Standard.create \(create.sh\) failed on \S+ with exit status 3.\none\ntwo$`, said)
		left, said := rig.Change(t.Context(), state, nil)
		assert.Nil(t, left)
		assert.Contains(t, said, "WARNING delete.sh failed")
		assert.NoDirExists(t, rig.Work(".."))

		state = rig.Create(nil, broken)
		left, said = rig.Change(t.Context(), state, nil)
		assert.Equal(t, state, left, "the undo of what succeeded must succeed")
		assert.Contains(t, said, "exit status 9.\nnothing to stop")
		assert.DirExists(t, rig.Work(""))
	})
}

const lingering = "sleep 600 & echo $! >child; wait"

func TestATimeoutACancelAndTheServersDeathEndTheProcessGroup(t *testing.T) {
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		ctx, cancel := context.WithCancel(t.Context())
		child := make(chan string, 1)
		go func() { child <- rig.Await("child"); cancel() }()
		state, said := rig.Change(ctx, nil, rig.Resource(sh("a.sh", "trap 'echo bye; exit 1' TERM; "+lingering), nil))
		assert.Contains(t, said, "interrupted")
		assert.Contains(t, state["id"], "failed-")
		assert.Contains(t, rig.Printed(), "bye")
		requireEnds(t, <-child)

		_, said = rig.Try(sh("a.sh", "sleep 600", "timeout", 0.05), nil)
		assert.Contains(t, said, "at its timeout of 0.05 s")

		require.NoError(t, os.Remove(rig.Work("child")))
		requireEnds(t, rig.Abandon(sh("a.sh", lingering), "child"))
		assert.NoFileExists(t, rig.Work("../claims/abandoned"))
	})
}

func TestAScriptThatIgnoresSIGTERMIsKilled(t *testing.T) {
	testkit.Long(t)
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		ctx, cancel := context.WithCancel(t.Context())
		go func() { rig.Await("child"); cancel() }()
		_, said := rig.Change(ctx, nil, rig.Resource(sh("a.sh", "trap '' TERM; "+lingering), nil))
		assert.Contains(t, said, "interrupted")
		requireEnds(t, rig.Await("child"))
	})
}

func TestADaemonThatHoldsTheOutputNeitherHangsNorDies(t *testing.T) {
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		state := rig.Create(
			sh("start.sh", "(until [ -e go ]; do sleep 0.02; done; for i in $(seq 20000); do echo request $i; done; echo yes >alive; exec sleep 600) &\necho $! >pid"),
			sh("stop.sh", "kill $(cat pid)"))
		pid := rig.Await("pid")
		require.NoError(t, os.WriteFile(rig.Work("go"), nil, 0o600))
		assert.Equal(t, "yes", rig.Await("alive"))
		rig.Destroy(state)
		requireEnds(t, pid)
		assert.Empty(t, rig.Printed())
	})
}

func TestOutputIsCleanAndBounded(t *testing.T) {
	t.Parallel()
	rig := script.NewRig(t)
	rig.Create(sh("a.sh", `printf '\033[31mred\033[0m\n10%%\r100%%\r\n\n\377 \000好\n'; printf 'x%0300000d\n' 0; printf 'no end'`), nil)
	assert.Equal(t, []string{"red", "100%", "\uFFFD 好", "x" + strings.Repeat("0", 1999) + "…", "no end"}, rig.Printed())

	rig = script.NewRig(t)
	rig.Create(sh("a.sh", "seq 100000"), nil)
	printed := rig.Printed()
	require.Len(t, printed, 2020)
	assert.Equal(t, []string{"2000", "99981", "100000"}, []string{printed[1999], printed[2000], printed[2019]})
	assert.Contains(t, rig.Told(), "Lines left out: 97980.")
}

func TestBadArgumentsAreRefusedBeforeAnythingRuns(t *testing.T) {
	t.Parallel()
	rig := script.NewRig(t)
	with := func(fields ...any) values { return sh("a.sh", "true", fields...) }
	for want, run := range map[string]values{
		`"名字" cannot be the name`:              with("inputs", values{"名字": "x"}),
		`"a;b" cannot be the name`:             with("outputs", []any{"a;b"}),
		"BASH_ENV belongs to the shell":        with("inputs", values{"BASH_ENV": "x"}),
		"STACKWRIGHT-OUTPUTS belongs to":       with("inputs", values{"STACKWRIGHT-OUTPUTS": "x"}),
		"a-b and a_b would both be":            with("inputs", values{"a-b": "x", "a_b": "y"}),
		"holds a NUL":                          with("inputs", values{"a": "\x00"}),
		"at most 120 KB in one input":          with("inputs", values{"a": strings.Repeat("x", script.MaxInputSize+1)}),
		"A timeout is":                         with("timeout", 0),
		"from_outputs belongs only in undo":    with("from_outputs", values{"a": []any{}}),
		`"../a.sh" cannot be one of`:           sh("../a.sh", "true"),
		`"/a.sh" cannot be one of`:             sh("/a.sh", "true"),
		`"a.sh" cannot be one of`:              with("files", values{"a.sh": "", "a.sh/b": ""}),
		"is not in base64":                     with("files", values{"a.sh": "echo hi"}),
		"is not among its files":               with("path", "b.sh"),
		"Nothing says what runs playbook.yaml": sh("playbook.yaml", "- hosts: all"),
		"4 MB together":                        sh("a.sh", strings.Repeat("#", script.MaxFilesSize+1)),
	} {
		state, said := rig.Try(run, nil)
		assert.Contains(t, said, want)
		assert.Nil(t, state)
	}
	_, said := rig.Try(nil, with("from_outputs", values{"a": []any{values{"output": "pid"}}}))
	assert.Contains(t, said, "the output pid, which run does not declare")
	misnamed := rig.Resource(with("outputs", []any{"token"}), nil)
	misnamed["secret_outputs"] = []any{"Token"}
	_, said = rig.Change(t.Context(), nil, misnamed)
	assert.Contains(t, said, "secret_outputs names Token")
	assert.NoDirExists(t, rig.Workspaces)
}

func TestTheLargestScriptRuns(t *testing.T) {
	testkit.Long(t)
	everywhere(t, func(t *testing.T, rig *script.Rig) {
		run := sh("a.sh", "echo ${#a}", "inputs", values{"a": strings.Repeat("'", script.MaxInputSize)})
		content := strings.Repeat("\xff", script.MaxFilesSize-100)
		run["files"].(values)["big"] = script.Encoded(content)
		rig.Create(run, nil)
		assert.Equal(t, []string{strconv.Itoa(script.MaxInputSize)}, rig.Printed())
		assert.True(t, content == read(t, rig.Work("big")))
	})
}

func TestOnlyItsOwnWorkerUndoesALocalScript(t *testing.T) {
	t.Parallel()
	rig, other := script.NewRig(t), script.NewRig(t)
	state := rig.Create(nil, sh("stop.sh", "echo stopped"))
	left, said := other.Change(t.Context(), state, nil)
	assert.Equal(t, state, left)
	assert.Contains(t, said, "The workspace web is in another data folder on")
	other.Existing = []values{state}
	_, said = other.Try(sh("a.sh", "true"), nil)
	assert.Contains(t, said, "move the folder workspaces from the old one into it")
	afar := maps.Clone(state)
	afar["id"] = "0a0b0c@worker-2"
	_, said = other.Change(t.Context(), afar, nil)
	assert.Contains(t, said, "The workspace web is on worker-2, and this run is on")

	require.NoError(t, os.Rename(rig.Workspaces, other.Workspaces))
	other.Destroy(state)
	assert.Equal(t, []string{"stopped"}, other.Printed(), "the data folder has moved")
}
