package cli

import (
	"bufio"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"
)

// consentFlag is --yes.
type consentFlag bool

var errDeclined = ending{"declined", errors.New("not confirmed, and nothing was changed")}

func (c *consentFlag) add(flags *pflag.FlagSet) {
	flags.BoolVarP((*bool)(c), "yes", "y", false, "go ahead without asking, even if resources are deleted or replaced")
}

// obtainable refuses, before anything is changed, where nobody could be asked.
func (c consentFlag) obtainable(r *remote) error {
	if bool(c) || (isTerminal(r.stdin) && isTerminal(r.stderr)) {
		return nil
	}
	return usage("there is no terminal to ask on: pass --yes to go ahead. Nothing was changed")
}

// ask wants a yes or, where more is at stake, a name to be typed.
func (c consentFlag) ask(r *remote, question, name string) error {
	if c {
		return nil
	}
	hint := "[y/N]"
	if name != "" {
		hint = "Type " + name + " to confirm:"
	}
	fmt.Fprint(r.stderr, "\n", oneLine(question+" "+hint+" "))
	answers := make(chan string, 1)
	go func() {
		answer, _ := bufio.NewReader(r.stdin).ReadString('\n')
		answers <- strings.TrimSpace(answer)
	}()
	select {
	case answer := <-answers:
		yes := strings.EqualFold(answer, "y") || strings.EqualFold(answer, "yes")
		if (name == "" && yes) || (name != "" && answer == name) {
			return nil
		}
	case <-r.ctx.Done():
		fmt.Fprintln(r.stderr)
	}
	return errDeclined
}
