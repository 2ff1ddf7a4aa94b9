package cli_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

const workers = `tosca_definitions_version: tosca_2_0
imports:
  - profile: org.oasis-open.simple:2.0
node_types:
  Worker:
    derived_from: Root
    attributes:
      port: {type: integer}
      url: {type: string}
      facts: {type: map, entry_schema: string}
service_template:
  inputs:
    workers: {type: integer, default: 2}
  node_templates:
    worker:
      type: Worker
      count: {$get_input: workers}
      interfaces:
        Standard:
          operations:
            start:
              implementation: start.sh
              inputs: {number: $node_index}
              outputs: {port: [SELF, port], url: [SELF, url], facts: [SELF, facts]}
  outputs:
    ports: {value: {$get_attribute: [worker, ALL, port]}}
    next: {value: {$sum: [{$get_attribute: [worker, 0, port]}, 1]}}
    host: {value: {$token: [{$get_attribute: [worker, 1, url]}, ":/", 1]}}
    fact: {value: {$concat: ["is ", {$get_attribute: [worker, 0, facts, colour]}]}}
`

func TestATosca2BlueprintRehearsesWithMadeUpOutputs(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	write(t, dir, "start.sh", "exit 1\n")
	got := rehearseCommand(t, write(t, dir, "workers.yaml", workers), "--input", "workers=3", "--json")

	assert.Contains(t, got.stderr, "Simulated: start (start.sh) would run on localhost with the inputs number.")
	assert.JSONEq(t, `{
		"resources": [
			{"address": "script_operation.worker_0__start", "type": "script_operation"},
			{"address": "script_operation.worker_1__start", "type": "script_operation"},
			{"address": "script_operation.worker_2__start", "type": "script_operation"}],
		"outputs": {"ports": [1, 1, 1], "next": 2, "host": "simulated", "fact": "is simulated"}}`, got.stdout, got.stderr)
}

func TestCompileRefusesAScriptAtItsLine(t *testing.T) {
	t.Parallel()
	for said, change := range map[string][2]string{
		`workers.yaml:22:31: node worker: The variable PATH belongs to the shell`: {"number:", "PATH:"},
		`workers.yaml:22:31: node worker: "端口" cannot be the name`:                {"{port: [", "{端口: ["},
		`workers.yaml:22:31: node worker: Nothing says what runs start`:           {"start.sh", "start"},
		`missing.sh`: {"start.sh", "missing.sh"},
	} {
		dir := t.TempDir()
		write(t, dir, "start.sh", "true\n")
		write(t, dir, "start", "true\n")
		got := run(t, "compile", write(t, dir, "workers.yaml", strings.Replace(workers, change[0], change[1], 1)))
		assert.Equal(t, 1, got.status)
		assert.Empty(t, got.stdout)
		assert.Equal(t, 1, strings.Count(got.stderr, "\n"), got.stderr)
		assert.Contains(t, got.stderr, said)
	}
}

func TestValidateWarnsOfANameThatCannotBeAVariable(t *testing.T) {
	t.Parallel()
	for said, change := range map[string][2]string{
		`22:31: warning: node worker: The variable PATH belongs to the shell`: {"number:", "PATH:"},
		`22:31: warning: node worker: "端口" cannot be the name`:                {"{port: [", "{端口: ["},
		`22:31: warning: node worker: a-b and a_b would both be`:              {"number:", "a-b: 1, a_b:"},
	} {
		dir := t.TempDir()
		write(t, dir, "start.sh", "true\n")
		got := run(t, "validate", write(t, dir, "workers.yaml", strings.Replace(workers, change[0], change[1], 1)))
		assert.Equal(t, 0, got.status)
		assert.Equal(t, 1, strings.Count(got.stdout, "\n"), got.stdout)
		assert.Contains(t, got.stdout, said)
	}
}
