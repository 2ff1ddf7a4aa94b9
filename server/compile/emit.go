package compile

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"stackwright/server/tosca"
)

// Masking a shorter piece of a secret would blot out ordinary words and numbers, and protect nothing.
const shortestMasked = 4

// emitter writes values as OpenTofu reads them, and moves every secret into a variable.
type emitter struct {
	variables map[string]string
	masked    map[string]bool
	// owner is the label that new variables are named after. Their names say nothing about their values.
	owner  string
	counts map[string]int
	// simulated says that the outputs of scripts are made up.
	simulated bool
}

func newEmitter(simulated bool) *emitter {
	return &emitter{simulated: simulated, variables: map[string]string{}, masked: map[string]bool{}, counts: map[string]int{}}
}

// mask notes the secrets in a value. One that was read from a node is either no secret there, or noted there.
func (e *emitter) mask(v *tosca.Value) {
	v.Contains(func(part *tosca.Value) bool {
		if part.Secret && part.IsScalar() && part.Origin == nil && len(part.Text) >= shortestMasked {
			e.masked[part.Text] = true
		}
		return false
	})
}

// maskInput also notes a password that is too short for mask.
func (e *emitter) maskInput(v *tosca.Value) {
	if e.mask(v); v.Is(tosca.String) && v.Text != "" {
		e.masked[v.Text] = true
	}
}

// json gives a value for tf.json, where every string, keys included, is a template.
func (e *emitter) json(v *tosca.Value) any {
	switch {
	case v.Is(tosca.Null):
		return nil
	case v.Kind == tosca.List:
		items := make([]any, len(v.Items))
		for i, item := range v.Items {
			items[i] = e.json(item)
		}
		return items
	case v.Kind == tosca.Map:
		entries := make(body, len(v.Entries))
		for _, entry := range v.Entries {
			entries[template(entry.Key)] = e.json(entry.Value)
		}
		return entries
	case v.Secret || v.IsDeferred():
		return "${" + e.expression(v) + "}"
	case v.Kind == tosca.String:
		return template(v.Text)
	}
	return json.RawMessage(v.Canonical())
}

var templateEscaper = strings.NewReplacer("${", "$${", "%{", "%%{")

// template makes text stand for itself. HCL's template scanner misreads a run of $ or %, a carriage return
// and a leading byte order mark, so such text goes as a quoted string, where any character can be escaped.
func template(text string) string {
	if strings.Contains(text, "$$") || strings.Contains(text, "%%") || strings.Contains(text, "$%") || strings.Contains(text, "%$") ||
		strings.ContainsAny(text, "\r\uFEFF") {
		return "${" + quoted(text) + "}"
	}
	return templateEscaper.Replace(text)
}

// quoted writes an HCL string in which nothing is interpolated.
func quoted(text string) string {
	var out strings.Builder
	out.WriteByte('"')
	for i, char := range text {
		switch {
		case char == '"' || char == '\\':
			out.WriteByte('\\')
			out.WriteRune(char)
		case char == '\n':
			out.WriteString(`\n`)
		case char > 0xFFFF && !unicode.IsPrint(char):
			fmt.Fprintf(&out, `\U%08x`, char)
		case !unicode.IsPrint(char), (char == '$' || char == '%') && i+1 < len(text) && strings.IndexByte("{$%", text[i+1]) >= 0:
			fmt.Fprintf(&out, `\u%04x`, char)
		default:
			out.WriteRune(char)
		}
	}
	out.WriteByte('"')
	return out.String()
}

// expression writes a value in HCL's own syntax.
func (e *emitter) expression(v *tosca.Value) string {
	switch {
	case v.Is(tosca.Null):
		return "null"
	case v.Kind == tosca.List:
		return "[" + strings.Join(e.expressions(v.Items), ", ") + "]"
	case v.Kind == tosca.Map:
		entries := make([]string, len(v.Entries))
		for i, entry := range v.Entries {
			entries[i] = quoted(entry.Key) + " = " + e.expression(entry.Value)
		}
		return "{" + strings.Join(entries, ", ") + "}"
	case v.IsScalar() && v.Secret:
		return e.variable(v)
	case v.Kind == tosca.String:
		return quoted(v.Text)
	case v.IsScalar():
		return v.Canonical()
	}
	deferred := v.Text
	switch {
	case v.Kind != tosca.Call:
	case e.simulated && v.Contains(func(part *tosca.Value) bool { return part.Origin != nil && part.Origin.Operation != nil }):
		deferred = e.simulatedCall(v)
	default:
		deferred = e.call(v)
	}
	if v.Secret {
		return "sensitive(" + deferred + ")"
	}
	return deferred
}

func (e *emitter) expressions(values []*tosca.Value) []string {
	written := make([]string, len(values))
	for i, v := range values {
		written[i] = e.expression(v)
	}
	return written
}

func (e *emitter) variable(v *tosca.Value) string {
	e.counts[e.owner]++
	name := e.owner + "_" + strconv.Itoa(e.counts[e.owner])
	e.variables[name] = v.Canonical()
	e.mask(v)
	switch v.Kind {
	case tosca.Integer, tosca.Float:
		return "tonumber(var." + name + ")"
	case tosca.Boolean:
		return "tobool(var." + name + ")"
	}
	return "var." + name
}

// forms gives the expression for each function of a fixed number of arguments that can be left to the engine.
// The second group comes from standard TOSCA, and the third from the catalog's mappings.
var forms = map[string]string{
	"split":           `split(%[1]s, %[2]s)`,
	"select":          `(%[2]s)[%[1]s]`,
	"descend":         `try((%[2]s)[%[1]s], null)`,
	"get_list_length": `length(%[1]s)`,
	"base64_encode":   `base64encode(%[1]s)`,
	"cond_not":        `(!%[1]s)`,

	"cond_xor":         `(%[1]s != %[2]s)`,
	"join":             `join(%[2]s, %[1]s)`,
	"token":            `regexall(%[2]s, %[1]s)[%[3]s]`,
	"greater_than":     `(%s > %s)`,
	"greater_or_equal": `(%s >= %s)`,
	"less_than":        `(%s < %s)`,
	"less_or_equal":    `(%s <= %s)`,
	"sum":              `(%s + %s)`,
	"difference":       `(%s - %s)`,
	"product":          `(%s * %s)`,
	"quotient":         `(%s / %s)`,
	"remainder":        `(%s %% %s)`,
	"round":            `ceil(%s - 0.5)`,
	"floor":            `floor(%s)`,
	"ceil":             `ceil(%s)`,
	"to_number":        `tonumber(trimspace(%s))`,
	"to_bool":          `tobool(lower(trimspace(%s)))`,
	"from_json":        `jsondecode(%s)`,
	"text":             `try(tostring(%[1]s), jsonencode(%[1]s))`,

	"json":       `jsonencode(%[1]s)`,
	"lower":      `lower(%[1]s)`,
	"trim":       `trimspace(%[1]s)`,
	"zip":        `zipmap(%[1]s, %[2]s)`,
	"only":       `one(%s)`,
	"least":      `sort(%s)[0]`,
	"id_named":   `one([for item in %s : item.id if item.name == %s])`,
	"first_host": `cidrhost(%[1]s, 1)`,
	"numbered":   `(count.index == 0 ? %[1]s : join("-", [%[1]s, count.index + 1]))`,
	"network":    `(length(split("/", %[1]s)) > 1 ? %[1]s : join("/", [%[1]s, length(split(":", %[1]s)) > 1 ? 128 : 32]))`,
}

func (e *emitter) call(v *tosca.Value) string {
	arguments := e.expressions(v.Items)
	switch v.Text {
	case "concat":
		// Unlike a template, join has no trouble with a $ just before an interpolation.
		return `join("", [` + strings.Join(arguments, ", ") + "])"
	case "concat_lists":
		return "concat(" + strings.Join(arguments, ", ") + ")"
	case "union":
		return "distinct(concat(" + strings.Join(arguments, ", ") + "))"
	case "intersection":
		return "tolist(setintersection(" + strings.Join(arguments, ", ") + "))"
	case "cond_and":
		return "(" + strings.Join(arguments, " && ") + ")"
	case "cond_or":
		return "(" + strings.Join(arguments, " || ") + ")"
	case "cond_eq":
		return "(" + asText(v.Items[0], arguments[0]) + " == " + asText(v.Items[1], arguments[1]) + ")"
	}
	blanks := make([]any, len(arguments))
	for i, argument := range arguments {
		blanks[i] = argument
	}
	return fmt.Sprintf(forms[v.Text], blanks...)
}

var standIns = map[tosca.Kind]string{tosca.Integer: "1", tosca.Float: "1", tosca.Boolean: "true", tosca.List: `["simulated"]`, tosca.Map: "{}"}

// simulatedCall has a value to fall back on, as a made-up output is no number, no JSON and has no parts.
func (e *emitter) simulatedCall(v *tosca.Value) string {
	attempt := e.call(v)
	if v.Text == "descend" {
		attempt = "coalesce(" + attempt + ")" // fails on null
	}
	return "try(" + attempt + ", " + cmp.Or(standIns[v.Yields], `"simulated"`) + ")"
}

// asText follows tosca.Equal, in which 80 equals "80".
func asText(v *tosca.Value, expression string) string {
	switch {
	case v.Is(tosca.Null):
		return `""`
	case v.Kind == tosca.List || v.Kind == tosca.Map || v.Yields == tosca.List || v.Yields == tosca.Map:
		return "jsonencode(" + expression + ")"
	}
	return "tostring(" + expression + ")"
}
