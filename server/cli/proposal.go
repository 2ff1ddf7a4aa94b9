package cli

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/pflag"

	"stackwright/server/api/wire"
)

// versionFlag is a template's version, as 2 or V2. Zero is the latest.
type versionFlag int

func (v *versionFlag) add(flags *pflag.FlagSet) {
	flags.Var(v, "template-version", "`version` of the template, such as V2 (default: the latest)")
}

func (v *versionFlag) String() string { return strconv.Itoa(int(*v)) }
func (v *versionFlag) Type() string   { return "version" }

func (v *versionFlag) Set(text string) error {
	number, err := strconv.Atoi(strings.TrimPrefix(strings.ToUpper(text), "V"))
	if err != nil || number < 1 {
		return errors.New("a version is written as 2 or V2")
	}
	*v = versionFlag(number)
	return nil
}

// proposalFlags say what `stack deploy` and `plan create` are to plan.
type proposalFlags struct {
	wire.Proposal
	values  valueFlags
	version versionFlag
}

func (f *proposalFlags) add(flags *pflag.FlagSet) {
	f.values.add(flags)
	f.version.add(flags)
	flags.StringVar(&f.TemplateName, "template", "", "`name` of a template in the library, in place of PATH")
	flags.BoolVar(&f.KeepInputs, "keep-inputs", false, "an input that is not given keeps the stack's present value, and not its default")
	flags.StringVar(&f.PlanName, "plan-name", "", "`name` for the plan, which then stays beside later ones")
	flags.StringVar(&f.Description, "description", "", "`text` that describes a new stack")
	flags.BoolVar(&f.AutoRollback, "auto-rollback", false, "a new stack rolls back when a deployment fails")
	flags.BoolVar(&f.DeletionProtection, "deletion-protection", false, "a new stack cannot be deleted")
}

// read takes the arguments STACK [PATH].
func (f *proposalFlags) read(r *remote, args []string) (wire.Proposal, error) {
	proposal := f.Proposal
	proposal.StackRef, proposal.TemplateVersion = r.stackNamed(args[0]), int(f.version)
	switch hasPath := len(args) > 1; {
	case hasPath == (f.TemplateName != ""):
		return proposal, usage("after the stack's name, give either PATH or --template")
	case hasPath && f.version != 0:
		return proposal, usage("--template-version goes with --template")
	case hasPath:
		packed, err := pack(args[1], f.values)
		proposal.File, proposal.Inputs, r.locate = &packed.file, packed.inputs, packed.locate
		return proposal, err
	}
	inputs, err := f.values.read(source{})
	proposal.Inputs = asTyped(inputs)
	return proposal, err
}
