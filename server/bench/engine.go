package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"
)

// bare runs commands of the engine in a new folder, as a person would, and returns how long they took together.
// Providers come from the mirror alone. env is added to an environment that is otherwise empty.
func (b *bench) bare(ctx context.Context, fileName string, config []byte, env []string, commands ...[]string) (time.Duration, error) {
	dir, err := os.MkdirTemp(b.dir, "")
	if err != nil {
		return 0, err
	}
	defer os.RemoveAll(dir)
	settings := filepath.Join(dir, "cli.tfrc")
	installation := fmt.Appendf(nil, "provider_installation {\n filesystem_mirror { path = %q }\n}\n", b.mirror)
	if err := errors.Join(os.WriteFile(settings, installation, 0o600), os.WriteFile(filepath.Join(dir, fileName), config, 0o600)); err != nil {
		return 0, err
	}
	began := time.Now()
	for _, args := range commands {
		var output bytes.Buffer
		command := exec.CommandContext(ctx, b.tofu, args...)
		command.Dir, command.Stdout, command.Stderr = dir, &output, &output
		command.Env = append([]string{"HOME=" + dir, "TF_CLI_CONFIG_FILE=" + settings, "TF_IN_AUTOMATION=1"}, env...)
		if err := command.Run(); err != nil {
			return 0, fmt.Errorf("tofu %s: %w: %s", args[0], err, output.Bytes()[max(output.Len()-2000, 0):])
		}
	}
	return time.Since(began), nil
}
