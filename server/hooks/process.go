package hooks

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"time"

	"golang.org/x/sync/semaphore"

	"stackwright/server/model"
	"stackwright/server/problem"
)

const (
	// processVariable turns this program into a policy's process.
	processVariable = "STACKWRIGHT_POLICY_PROCESS"
	// A policy may use baseMemory, and room for its input as OPA holds it.
	baseMemory      = 256 << 20
	memoryPerByte   = 32
	memoryWatchTick = 5 * time.Millisecond
	// startAllowance is added to the time limit before a process that has not stopped itself is killed.
	startAllowance = 20 * time.Second
)

// question is the first thing on a process's standard input. The input document follows it.
type question struct {
	Modules     map[string]string
	TimeLimit   time.Duration
	MemoryLimit int64
}

// answer is all of a process's standard output.
type answer struct {
	Problems problem.List
	// Failure says why there is no result.
	Failure           problem.Message
	Passed, Undefined bool
	Text              string
	Findings          []model.HookFinding
	More              int
}

// This is in init so that it holds for every program with the package in it, a test included.
func init() {
	if os.Getenv(processVariable) == "" {
		return
	}
	if json.NewEncoder(os.Stdout).Encode(answerQuestion(os.Stdin)) != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

// answerQuestion returns as soon as a limit is passed. The evaluation then ends with the process.
func answerQuestion(from io.Reader) answer {
	var asked question
	decoder := json.NewDecoder(from)
	if err := decoder.Decode(&asked); err != nil {
		return broken(err)
	}
	input, err := io.ReadAll(io.MultiReader(decoder.Buffered(), from))
	if err != nil {
		return broken(err)
	}
	debug.SetMemoryLimit(asked.MemoryLimit / 4 * 3) // so that garbage does not count against the policy
	done, late, watch := make(chan answer, 1), time.After(asked.TimeLimit), time.Tick(memoryWatchTick)
	go func() { done <- evaluate(asked.Modules, input) }()
	for {
		select {
		case answered := <-done:
			return answered
		case <-late:
			return timedOut(asked.TimeLimit)
		case <-watch:
			if memoryInUse() > asked.MemoryLimit {
				return answer{Failure: problem.Say("hooks.out_of_memory", "limit", strconv.FormatInt(asked.MemoryLimit>>20, 10))}
			}
		}
	}
}

func memoryInUse() int64 {
	samples := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64() - samples[1].Value.Uint64())
}

func timedOut(limit time.Duration) answer {
	return answer{Failure: problem.Say("hooks.timed_out", "limit", strconv.FormatFloat(limit.Seconds(), 'f', -1, 64))}
}

// ask runs a policy's process, which has nothing of the server's environment. It returns an error only if ctx ends.
func (s *Service) ask(ctx context.Context, slots *semaphore.Weighted, asked question, input []byte) (answer, error) {
	if err := slots.Acquire(ctx, 1); err != nil {
		return answer{}, err
	}
	defer slots.Release(1)
	asked.TimeLimit, asked.MemoryLimit = s.options.TimeLimit, baseMemory+memoryPerByte*int64(len(input))
	bounded, cancel := context.WithTimeout(ctx, asked.TimeLimit+startAllowance)
	defer cancel()
	answered, err := runProcess(bounded, asked, input)
	switch {
	case err == nil:
		return answered, nil
	case ctx.Err() != nil:
		return answer{}, ctx.Err()
	case bounded.Err() != nil:
		return timedOut(asked.TimeLimit), nil
	}
	s.options.Log.Error("a policy's process failed", "error", err)
	return answer{Failure: problem.Say("hooks.crashed")}, nil
}

func runProcess(ctx context.Context, asked question, input []byte) (answered answer, err error) {
	self := "/proc/self/exe" // still right after the file has been replaced or removed
	if runtime.GOOS != "linux" {
		if self, err = os.Executable(); err != nil {
			return answered, err
		}
	}
	head, err := json.Marshal(asked)
	if err != nil {
		return answered, err
	}
	command := exec.CommandContext(ctx, self)
	// One thread evaluates, and the other watches it.
	command.Env = []string{processVariable + "=1", "GOMAXPROCS=2"}
	command.Stdin = io.MultiReader(bytes.NewReader(head), bytes.NewReader(input))
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &answered)
	}
	return answered, err
}
