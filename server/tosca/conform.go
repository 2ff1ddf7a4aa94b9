package tosca

import (
	"net/netip"
	"slices"
	"strings"

	"stackwright/server/problem"
)

var anything = &Property{Type: AnyType}

var typeFaults = map[Type]string{
	StringType:  "tosca.type.string",
	IntegerType: "tosca.type.integer",
	FloatType:   "tosca.type.float",
	BooleanType: "tosca.type.boolean",
	ListType:    "tosca.type.list",
	MapType:     "tosca.type.map",
	ObjectType:  "tosca.type.map",
}

func (r *reporter) wrongType(v *Value, want Type) *Value {
	hint := noHint
	switch {
	case v.Input != "":
	case want == ListType:
		hint = problem.Say("tosca.hint.list")
	case want == MapType || want == ObjectType:
		hint = problem.Say("tosca.hint.map")
	case v.Kind == List && r.main == nil:
		hint = problem.Say("tosca.hint.select")
	}
	return r.reject(v, r.say(typeFaults[want], "value", shown(v)), hint)
}

// conceal marks every part of a value as secret.
func conceal(v *Value) *Value {
	return v.rewrite(func(part *Value) { part.Secret = part.Secret || part.IsScalar() || part.Kind == Deferred })
}

// conform checks an evaluated value against a property, and returns it in the property's type.
func (r *reporter) conform(v *Value, p *Property) *Value {
	if v.Kind == Null || v.Kind == Unknown {
		return v
	}
	if p == nil {
		p = anything
	}
	if p.Secret {
		v = conceal(v)
	}
	switch {
	case p.Type.scalar():
		if v = r.scalarAs(v, p.Type); v.IsScalar() {
			v = r.checkFormat(r.checkChoice(v, p), p.Format)
		}
	case p.Verbatim && v.IsDeferred() && (v.Yields == Null || v.Yields == Map && p.Type != ListType || v.Yields == List && (p.Type == ListType || p.Type == AnyType)):
	case p.Type == ListType || p.Type == AnyType && v.Kind == List:
		v = r.conformList(v, p.Item)
	case p.Type == AnyType && v.Kind != Map:
	case v.Kind != Map:
		return r.wrongType(v, p.Type)
	case p.Type == ObjectType:
		v = r.conformObject(v, p)
	default:
		v = r.conformMap(v, p)
	}
	if p.Packaged && r.open != nil && v.IsDeferred() {
		return r.open(v)
	}
	if v.Kind == Unknown || v.IsDeferred() {
		return v
	}
	if !r.constrain(v, p.Constraints, false) {
		return unknown(v.Range)
	}
	if r.constrain(v, p.Advice, true); p.Packaged && r.open != nil {
		return r.open(v)
	}
	return v
}

// scalarAs converts a value to a scalar type. An attribute that lists a single instance counts as its one item.
func (r *reporter) scalarAs(v *Value, want Type) *Value {
	if v.Kind == List && v.Origin != nil && len(v.Items) == 1 {
		v = v.Items[0]
	}
	switch {
	case v.Kind == Unknown:
		return v
	case v.IsDeferred() && v.Yields != List && v.Yields != Map:
		if want == StringType && v.Yields != String && v.Yields != Null {
			return &Value{Kind: Call, Text: "concat", Items: []*Value{v}, Yields: String, Range: v.Range, Origin: v.Origin}
		}
		return v
	}
	if converted := v.convert(want); converted != nil {
		return converted
	}
	return r.wrongType(v, want)
}

func (r *reporter) checkChoice(v *Value, p *Property) *Value {
	if p.Choices == nil || v.IsEmpty() {
		return v
	}
	if i := slices.IndexFunc(p.Choices, func(choice string) bool { return strings.EqualFold(choice, v.Text) }); i >= 0 {
		return v.With(v.Kind, p.Choices[i])
	}
	blanks := []string{"value", shown(v), "all", strings.Join(p.Choices, ", ")}
	if p.OpenChoices {
		r.blame(problem.Warning, v, r.say("tosca.unusual_choice", blanks...), r.closestChoice(v, p.Choices))
		return v
	}
	return r.reject(v, r.say("tosca.breach.valid_values", blanks...), r.closestChoice(v, p.Choices))
}

func (r *reporter) checkFormat(v *Value, format Format) *Value {
	if format == "" || v.Kind == Unknown {
		return v
	}
	prefix, valid := network(v)
	isNetwork := strings.Contains(v.Text, "/")
	switch {
	case format == IPFormat && (!valid || isNetwork):
		return r.reject(v, r.say("tosca.format.ip", "value", shown(v)), noHint)
	case format == CIDRFormat && (!valid || !isNetwork || !prefix.Addr().Is4()), !valid:
		return r.reject(v, r.say("tosca.format.cidr", "value", shown(v)), noHint)
	case prefix != prefix.Masked():
		return r.reject(v, r.say("tosca.format.host_bits", "value", shown(v)), maskedHint(v, prefix))
	}
	return v
}

func maskedHint(v *Value, prefix netip.Prefix) problem.Message {
	if v.Secret {
		return noHint
	}
	return problem.Say("tosca.hint.did_you_mean", "name", prefix.Masked().String())
}

// conformList lets attributes be used whatever the number of instances: one value is a list of one,
// and a list of them inside a list is spliced in.
func (r *reporter) conformList(v *Value, item *Property) *Value {
	ofScalars := item != nil && item.Type.scalar()
	if v.IsDeferred() && (ofScalars || item == nil) {
		if v.Yields == List || v.Yields == Null {
			return v
		}
		v = &Value{Kind: List, Items: []*Value{v}, Range: v.Range}
	}
	if v.Kind != List {
		return r.wrongType(v, ListType)
	}
	next := &Value{Kind: List, Range: v.Range, Input: v.Input, Items: make([]*Value, 0, len(v.Items))}
	for i, value := range v.Items {
		r.pushIndex(i)
		values := []*Value{value}
		if ofScalars && value.Kind == List && value.Origin != nil {
			values = value.Items
		}
		for _, value := range values {
			if !skipped(value) && (item == nil || !value.IsEmpty()) {
				next.Items = append(next.Items, r.conform(value, item))
			}
		}
		r.pop()
	}
	return next
}

func (r *reporter) conformMap(v *Value, p *Property) *Value {
	next := &Value{Kind: Map, Range: v.Range, Input: v.Input, Entries: make([]Entry, 0, len(v.Entries))}
	for _, entry := range v.Entries {
		if skipped(entry.Value) {
			continue
		}
		r.checkKey(v, entry, p.Keys)
		r.pushKey(entry.Key)
		if entry.Value.Kind == Null && p.Item != nil && p.Item.Type == StringType && !p.Verbatim {
			entry.Value = entry.Value.With(String, "")
		}
		entry.Value = r.conform(entry.Value, p.field(entry.Key))
		next.Entries = append(next.Entries, entry)
		r.pop()
	}
	return next
}

// checkKey only warns: the map's reader may be newer than the list of its keys.
func (r *reporter) checkKey(owner *Value, entry Entry, keys []string) {
	if keys == nil || slices.Contains(keys, entry.Key) {
		return
	}
	message := r.say("tosca.unknown_field", "name", clip(entry.Key))
	hint := r.suggest(entry.Key, func() []string { return keys }, problem.Say("tosca.hint.check_field"))
	r.pushKey(entry.Key)
	r.blame(problem.Warning, &Value{Range: entry.Range, Input: owner.Input}, message, hint)
	r.pop()
}

// conformObject returns the declared fields that are set, in their declared order.
func (r *reporter) conformObject(v *Value, p *Property) *Value {
	meant := map[string]bool{}
	for _, entry := range v.Entries {
		if p.field(entry.Key) == nil {
			message, hint := r.say("tosca.unknown_property", "name", clip(entry.Key)), r.suggestAmong(entry.Key, p.fieldNames())
			if p.Open {
				message.Code = "tosca.ignored_property"
			} else {
				meant[hint.Args["name"]] = true
			}
			r.pushKey(entry.Key)
			r.blame(severity(p.Open), &Value{Range: entry.Range, Input: v.Input}, message, hint)
			r.pop()
		}
	}
	next := &Value{Kind: Map, Range: v.Range, Input: v.Input, Entries: make([]Entry, 0, len(v.Entries))}
	for _, field := range p.Properties {
		entry := v.entry(field.Name)
		entry.Key = field.Name
		if entry.Value == nil && meant[field.Name] {
			entry.Value = unknown(v.Range)
		}
		r.pushKey(field.Name)
		if entry.Value = r.conformField(entry, field, v); entry.Value != nil {
			next.Entries = append(next.Entries, entry)
		}
		r.pop()
	}
	return next
}

func (r *reporter) conformField(entry Entry, field *Property, owner *Value) *Value {
	v := entry.Value
	if v.Is(String) && v.Text == "unset" && v.Input == "" && (field.Required || field.Expected) {
		// AOS's designer writes this word into the required properties of a new element.
		return r.reject(v, r.say("tosca.unset"), problem.Say("tosca.hint.fill"))
	}
	if !v.IsEmpty() {
		if field.Unmapped {
			r.warn(entry.Range, r.say("tosca.unmapped"), problem.Say("tosca.hint.unmapped"))
		}
		return r.conform(v, field)
	}
	if field.Default != nil {
		return r.conform(field.Default.rewrite(func(part *Value) { part.Range = owner.Range }), field)
	}
	if !field.Required && !field.Expected {
		return nil
	}
	if v == nil {
		v = &Value{Range: owner.Range, Input: owner.Input}
	}
	hint := problem.Say("tosca.hint.fill")
	if r.node != nil {
		if link := r.node.Type.link(r.property(false)); link != nil {
			hint = problem.Say("tosca.hint.link", "names", strings.Join(link.Targets, ", "))
		}
	}
	switch {
	case !field.Required:
		r.blame(problem.Warning, v, r.say("tosca.expected"), hint)
		return nil
	case skipped(v):
		// With other inputs than the defaults the node may well be there.
		r.blame(severity(!r.given), v, r.say("tosca.needs_skipped", "name", clip(v.Origin.Node.Name)), problem.Say("tosca.hint.same_condition"))
		return unknown(v.Range)
	}
	return r.reject(v, r.say("tosca.required"), hint)
}
