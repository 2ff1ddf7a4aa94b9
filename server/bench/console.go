package main

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"stackwright/server/api/signature"
	"stackwright/server/api/wire"
	"stackwright/server/client"
)

// localEnvironment is the real, untrusted environment of a new installation.
const localEnvironment = "local"

// console is the built binary, serving, with an admin's access key.
type console struct {
	*client.Client
	// project is the project id of localEnvironment.
	project string
	process *exec.Cmd
}

// serve starts the binary offline on a data folder, which is made if need be. The caller must stop it.
func (b *bench) serve(ctx context.Context, dataDir string, flags ...string) (*console, error) {
	create := exec.CommandContext(ctx, b.binary, "key", "create", "--json", "--data", dataDir, "--env", localEnvironment)
	create.Stderr = os.Stderr
	printed, err := create.Output()
	if err != nil {
		return nil, fmt.Errorf("make a key: %w", err)
	}
	var key map[string]string
	if err := json.Unmarshal(printed, &key); err != nil {
		return nil, err
	}
	c, err := b.start(ctx, dataDir, flags...)
	if err == nil {
		c.AccessKey, c.SecretKey, c.project = key["access_key"], key["secret_key"], key["project_id"]
	}
	return c, err
}

// start is serve with no key.
func (b *bench) start(ctx context.Context, dataDir string, flags ...string) (*console, error) {
	c := &console{Client: &client.Client{Silence: time.Minute}}
	c.process = exec.CommandContext(ctx, b.binary, append([]string{
		"serve", "--offline", "--addr", "127.0.0.1:0", "--data", dataDir, "--drain", "1s",
		"--tofu", b.tofu, "--provider-mirror", b.mirror, "--cache", filepath.Join(b.dir, "cache"),
	}, flags...)...)
	c.process.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.dir} // the caller's GOGC would reach it otherwise
	var log bytes.Buffer
	c.process.Stderr = &log
	output, err := c.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := c.process.Start(); err != nil {
		return nil, err
	}
	for lines := bufio.NewScanner(output); lines.Scan(); {
		if address, found := strings.CutPrefix(lines.Text(), "Stackwright is listening on "); found {
			c.Server = address
			return c, nil
		}
	}
	return nil, errors.Join(c.process.Wait(), errors.New("the server did not start: "+log.String()))
}

func (c *console) stop() {
	_ = c.process.Process.Signal(syscall.SIGTERM)
	_ = c.process.Wait()
}

// call sends a signed request. The body and the reply may be nil.
func (c *console) call(ctx context.Context, method, path string, body, reply any) (err error) {
	var content []byte
	if body != nil {
		if content, err = json.Marshal(body); err != nil {
			return err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, c.Server+path, bytes.NewReader(content))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	signature.Sign(request, content, c.AccessKey, c.SecretKey, time.Now())
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	switch content, err = io.ReadAll(response.Body); {
	case response.StatusCode >= http.StatusMultipleChoices:
		return fmt.Errorf("%s %s: %s %s", method, path, response.Status, content)
	case err != nil || reply == nil:
		return err
	}
	return json.Unmarshal(content, reply)
}

// createStack is RFS's CreateStack in localEnvironment.
func (c *console) createStack(ctx context.Context, name, template string) error {
	return c.call(ctx, http.MethodPost, "/v1/"+c.project+"/stacks", map[string]string{"stack_name": name, "template_body": template}, nil)
}

// awaitDeployed follows a stack of localEnvironment until its deployment ends, which it must do well.
func (c *console) awaitDeployed(ctx context.Context, name string) error {
	query := wire.StreamQuery{StackRef: wire.StackRef{EnvironmentRef: wire.EnvironmentRef{Environment: localEnvironment}, StackName: name}}
	stack, err := c.Follow(ctx, query, client.Follower{
		Event: func(wire.Event) {},
		Stack: func(stack wire.StackSummary) bool { return strings.HasSuffix(stack.Status, "_IN_PROGRESS") },
	})
	if err == nil && stack.Status != "DEPLOYMENT_COMPLETE" {
		err = fmt.Errorf("%s is %s: %s", name, stack.Status, stack.StatusMessage)
	}
	return err
}
