package script

import (
	"cmp"
	"maps"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"stackwright/server/problem"
	"stackwright/server/variables"
)

const longestTimeout = 7 * 24 * 60 * 60

var (
	hostPattern = regexp.MustCompile(`^[a-z0-9_][a-z0-9_.-]{0,252}$`)
	userPattern = regexp.MustCompile(`^[^\pC\pZ:]{1,256}$`)
)

// check judges the arguments that are known.
func (p *provider) check(attributes map[string]cty.Value) (operation, error) {
	o, err := operationOf(attributes)
	if err != nil {
		return o, err
	}
	if o.Host != nil && attributes["host"].IsWhollyKnown() {
		err = at("host", o.Host.check())
	}
	if o.Run != nil {
		err = cmp.Or(err, at("run", p.checkScript(o.Run, attributes["run"])))
		if len(o.Run.FromOutputs) > 0 {
			err = cmp.Or(err, at("run", problem.Refuse(problem.Invalid, "scripts.misplaced", "name", "from_outputs", "place", "undo")))
		}
	}
	if o.Undo != nil {
		err = cmp.Or(err, at("undo", p.checkScript(o.Undo, attributes["undo"])), at("undo", o.checkUndo(attributes["run"])))
	}
	for _, name := range o.SecretOutputs {
		if o.lacksOutput(name, attributes["run"]) {
			err = cmp.Or(err, at("secret_outputs", problem.Refuse(problem.Invalid, "scripts.secret_undeclared", "output", name)))
		}
	}
	return o, err
}

func at(attribute string, err error) error {
	if refusal := problem.AsRefusal(err); refusal != nil {
		return refusal.At(attribute)
	}
	return err
}

func (h *host) check() error {
	if _, err := netip.ParseAddr(h.name()); err != nil && !hostPattern.MatchString(h.name()) {
		return problem.Refuse(problem.Invalid, "scripts.address_invalid", "address", h.Address)
	}
	if h.Port != "" {
		if _, err := ParsePort(h.Port.String()); err != nil {
			return err
		}
	}
	if h.User != "" {
		return CheckUser(h.User)
	}
	return nil
}

// ParsePort reads a TCP port.
func ParsePort(text string) (int, error) {
	port, err := strconv.ParseUint(text, 10, 16)
	if err != nil || port == 0 {
		return 0, problem.Refuse(problem.Invalid, "scripts.port_invalid", "port", text)
	}
	return int(port), nil
}

// CheckUser refuses what cannot be the name of an account.
func CheckUser(user string) error {
	if !userPattern.MatchString(user) {
		return problem.Refuse(problem.Invalid, "scripts.user_invalid")
	}
	return nil
}

// Check refuses what would keep a script from running, whatever the values of its inputs. Files are in base64.
func Check(path string, files map[string]string, inputs, outputs []string, decode func([]byte) (string, error)) error {
	_, err := (&script{Path: path, Files: files}).unpack(decode)
	return cmp.Or(err, variables.Check(inputs), variables.Check(outputs))
}

func (p *provider) checkScript(s *script, value cty.Value) error {
	if value.GetAttr("path").IsKnown() && value.GetAttr("files").IsWhollyKnown() {
		if _, err := s.unpack(p.options.Decode); err != nil {
			return err
		}
	}
	if seconds, err := s.Timeout.Float64(); s.Timeout != "" && (err != nil || seconds <= 0 || seconds > longestTimeout) {
		return problem.Refuse(problem.Invalid, "scripts.timeout_invalid", "max", strconv.Itoa(longestTimeout))
	}
	if value.GetAttr("outputs").IsWhollyKnown() {
		if err := variables.Check(s.Outputs); err != nil {
			return err
		}
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.Inputs)), maps.Keys(s.FromOutputs))
	return cmp.Or(variables.Check(names), checkValues(s.inputs(nil)))
}

func checkValues(inputs map[string]string) error {
	size := 0
	for _, name := range slices.Sorted(maps.Keys(inputs)) {
		size += len(name) + len(inputs[name])
		switch {
		case strings.ContainsRune(inputs[name], 0):
			return problem.Refuse(problem.Invalid, "scripts.input_nul", "name", name)
		case len(inputs[name]) > MaxInputSize, size > MaxInputsSize:
			return problem.Refuse(problem.TooLarge, "scripts.input_too_large",
				"name", name, "each", strconv.Itoa(MaxInputSize>>10), "all", strconv.Itoa(MaxInputsSize>>10))
		}
	}
	return nil
}

func (o operation) checkUndo(run cty.Value) error {
	if len(o.Undo.Outputs) > 0 {
		return problem.Refuse(problem.Invalid, "scripts.misplaced", "name", "outputs", "place", "run")
	}
	for _, name := range slices.Sorted(maps.Keys(o.Undo.FromOutputs)) {
		for _, piece := range o.Undo.FromOutputs[name] {
			if o.lacksOutput(piece.Output, run) {
				return problem.Refuse(problem.Invalid, "scripts.output_undeclared", "name", name, "output", piece.Output)
			}
		}
	}
	return nil
}

// lacksOutput reports whether run is known not to declare an output.
func (o operation) lacksOutput(name string, run cty.Value) bool {
	if name == "" || !run.IsKnown() {
		return false
	}
	return o.Run == nil || run.GetAttr("outputs").IsWhollyKnown() && !slices.Contains(o.Run.Outputs, name)
}
