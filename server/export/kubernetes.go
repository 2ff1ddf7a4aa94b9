package export

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"stackwright/server/engine"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/provider/helm"
	"stackwright/server/provider/kubernetes"
)

const manifestType = "kubernetes_manifest"

// k8sObject is a k8s_object as a blueprint compiles it.
type k8sObject struct {
	ClusterID        string   `json:"cluster_id"`
	Manifest         string   `json:"manifest"`
	DefaultNamespace string   `json:"default_namespace"`
	DependsOn        []string `json:"depends_on"`
}

// translation turns a compiled blueprint's k8s_objects, which exist only inside Stackwright, into the
// kubernetes_manifests of hashicorp/kubernetes.
type translation struct {
	// existing holds the state's objects by address.
	existing map[string]engine.Instance
	// identified are the labels of the objects whose uid is read.
	identified map[string]bool
	err        error
}

func (f *folder) translateKubernetes(state *engine.State) error {
	t := &translation{existing: map[string]engine.Instance{}, identified: map[string]bool{}}
	for _, instance := range state.Instances {
		if instance.Provider == kubernetes.Source {
			if instance.Type == helm.ResourceType {
				return helmRefusal(instance.Address)
			}
			t.existing[instance.Address] = instance
		}
	}
	if user := f.kubernetesUser(); user != "" {
		if user != language.CompiledFile || !f.isCompiled() {
			return untranslatable(user)
		}
		if err := t.translate(f); err != nil {
			return err
		}
	}
	for _, address := range slices.Sorted(maps.Keys(t.existing)) {
		f.notes.Unmanaged = append(f.notes.Unmanaged, t.existing[address].ID())
	}
	f.forgetKubernetes()
	return nil
}

func untranslatable(file string) error {
	return problem.Refuse(problem.Invalid, "export.builtin_in_hcl", "file", file)
}

func helmRefusal(address string) error {
	return problem.Refuse(problem.Invalid, "export.helm_release", "name", strings.TrimPrefix(address, helm.ResourceType+"."))
}

// isCompiled reports whether the folder is a blueprint's: one file, and the private modules that it calls.
func (f *folder) isCompiled() bool {
	for name := range f.files {
		if name != language.CompiledFile && !strings.HasPrefix(name, model.ModulesFolder+"/") {
			return false
		}
	}
	return true
}

// kubernetesUser names the last file that requires the built-in provider, and so a private module's before a blueprint's.
func (f *folder) kubernetesUser() string {
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(f.files))) {
		for _, required := range engine.Requirements(map[string][]byte{name: f.files[name]}, path.Dir(name)) {
			if required.Source == kubernetes.Source {
				return name
			}
		}
	}
	return ""
}

func (t *translation) translate(f *folder) error {
	var document object
	if err := decode(f.files[language.CompiledFile], &document); err != nil {
		return untranslatable(language.CompiledFile)
	}
	t.rewrite(document, "")
	resources, _ := document["resource"].(object)
	settings, _ := document["terraform"].(object)
	required, _ := settings["required_providers"].(object)
	blocks, _ := resources[kubernetes.ResourceType].(object)
	if releases, _ := resources[helm.ResourceType].(object); len(releases) > 0 {
		return helmRefusal(slices.Min(slices.Collect(maps.Keys(releases))))
	}
	if required["k8s"] == nil || len(blocks) == 0 || document["provider"] != nil {
		return untranslatable(language.CompiledFile)
	}
	var out bytes.Buffer
	clusters := map[string]bool{}
	for _, label := range slices.Sorted(maps.Keys(blocks)) {
		var block k8sObject
		fields, _ := blocks[label].(object)
		if decode(encode(fields), &block) != nil || fields["count"] != nil || fields["for_each"] != nil {
			return untranslatable(language.CompiledFile)
		}
		if clusters[block.ClusterID] = true; len(clusters) > 1 {
			return problem.Refuse(problem.Invalid, "export.several_clusters")
		}
		t.write(&out, label, block)
	}
	if delete(resources, kubernetes.ResourceType); len(resources) == 0 {
		delete(document, "resource")
	}
	delete(required, "k8s")
	required["kubernetes"] = object{"source": "hashicorp/kubernetes", "version": "~> 3.1"}
	f.files[language.CompiledFile] = encode(document)
	f.add(".", "kubernetes.tf", hclwrite.Format(out.Bytes()))
	f.notes.Kubernetes = true
	return t.err
}

// rewrite redirects the references in a part of tf.json. Text that only looks like one is left alone.
func (t *translation) rewrite(value any, key string) any {
	switch value := value.(type) {
	case object:
		for name, part := range value {
			value[name] = t.rewrite(part, name)
		}
	case []any:
		for i, item := range value {
			value[i] = t.rewrite(item, key)
		}
	case string:
		if key == "depends_on" {
			return renamed(value)
		}
		if strings.Contains(value, kubernetes.ResourceType) {
			return t.rewriteTemplate(value)
		}
	}
	return value
}

func renamed(address string) string {
	if label, ours := strings.CutPrefix(address, kubernetes.ResourceType+"."); ours {
		return manifestType + "." + label
	}
	return address
}

// rewriteTemplate reads a uid, the one attribute that blueprints use, from a data source: kubernetes_manifest drops it.
func (t *translation) rewriteTemplate(text string) string {
	parsed, problems := hclsyntax.ParseTemplate([]byte(text), "", hcl.InitialPos)
	if problems.HasErrors() { // a description, which is no template
		return text
	}
	var splices []splice
	for _, reference := range parsed.Variables() {
		at := reference.SourceRange()
		switch parts := strings.Split(string(at.SliceBytes([]byte(text))), "."); {
		case parts[0] != kubernetes.ResourceType:
		case len(parts) == 3 && parts[2] == "uid":
			t.identified[parts[1]] = true
			splices = append(splices, splice{at, "data.kubernetes_resource." + parts[1] + ".object.metadata.uid"})
		default:
			t.err = untranslatable(language.CompiledFile)
		}
	}
	return string(spliced([]byte(text), splices))
}

// The field manager is the built-in provider's, so that a field dropped from a manifest is removed from its object.
const (
	resourceBlock = `locals {
%[1]s_manifest = %[2]s
}

resource "kubernetes_manifest" %[1]q {
manifest = %[3]s
%[4]s
field_manager {
name = "stackwright"
force_conflicts = true
}
}

`
	inNamespace = `merge(%[1]s, { metadata = merge({ namespace = %[2]s }, %[1]s.metadata) })`
	importBlock = "import {\nto = kubernetes_manifest.%s\nid = %s\n}\n\n"
	dataBlock   = `data "kubernetes_resource" %[1]q {
api_version = %[2]s.apiVersion
kind = %[2]s.kind
%[4]s
metadata {
name = %[2]s.metadata.name
namespace = try(%[3]s.metadata.namespace, null)
}
}

`
)

func (t *translation) write(out *bytes.Buffer, label string, block k8sObject) {
	address := kubernetes.ResourceType + "." + label
	instance, exists := t.existing[address]
	delete(t.existing, address)
	attribute := func(name string) string {
		text, _ := instance.Attributes[name].(string)
		return text
	}
	local := "local." + label + "_manifest"
	placed := local
	if !exists || attribute("namespace") != "" {
		placed = fmt.Sprintf(inNamespace, local, t.expression(cmp.Or(block.DefaultNamespace, "default"), false))
	}
	fmt.Fprintf(out, resourceBlock, label, t.expression(block.Manifest, true), placed, dependsOn(block.DependsOn...))
	awaited := dependsOn(manifestType + "." + label)
	if exists {
		id := "apiVersion=" + attribute("api_version") + ",kind=" + attribute("kind")
		if namespace := attribute("namespace"); namespace != "" {
			id += ",namespace=" + namespace
		}
		fmt.Fprintf(out, importBlock, label, source(cty.StringVal(id+",name="+attribute("name"))))
		awaited = "" // or its uid would be unknown whenever the object is to change
	}
	if t.identified[label] {
		fmt.Fprintf(out, dataBlock, label, local, placed, awaited)
	}
}

func dependsOn(addresses ...string) string {
	if len(addresses) == 0 {
		return ""
	}
	return "depends_on = [" + strings.Join(addresses, ", ") + "]\n"
}

func source(value cty.Value) string { return string(hclwrite.TokensForValue(value).Bytes()) }

// expression turns a string of tf.json into HCL. With decoded, the string holds JSON and the result is its value.
func (t *translation) expression(template string, decoded bool) string {
	parsed, problems := hclsyntax.ParseTemplate([]byte(template), "", hcl.InitialPos)
	if problems.HasErrors() {
		t.err = untranslatable(language.CompiledFile)
		return ""
	}
	if value, problems := parsed.Value(nil); !problems.HasErrors() && value.Type() == cty.String && !value.IsNull() {
		var content ctyjson.SimpleJSONValue
		if !decoded {
			return source(value)
		} else if content.UnmarshalJSON([]byte(value.AsString())) == nil {
			return source(content.Value)
		}
	}
	wrap, whole := parsed.(*hclsyntax.TemplateWrapExpr)
	if !whole {
		t.err = untranslatable(language.CompiledFile)
		return ""
	}
	text := func(part hcl.Expression) string { return string(part.Range().SliceBytes([]byte(template))) }
	if !decoded {
		return text(wrap.Wrapped)
	}
	// Without the round trip through JSON, one unknown part does not make the whole manifest unknown.
	// Its secrets keep their own marks.
	if call, ok := argumentOf(argumentOf(wrap.Wrapped, "sensitive"), "jsonencode").(*hclsyntax.ObjectConsExpr); ok {
		return text(call)
	}
	return "jsondecode(" + text(wrap.Wrapped) + ")"
}

// argumentOf unwraps a call of the function, and returns anything else as it is.
func argumentOf(expression hclsyntax.Expression, function string) hclsyntax.Expression {
	if call, ok := expression.(*hclsyntax.FunctionCallExpr); ok && call.Name == function && len(call.Args) == 1 {
		return call.Args[0]
	}
	return expression
}

// forgetKubernetes takes the built-in provider out of the state.
func (f *folder) forgetKubernetes() {
	if f.state == nil {
		return
	}
	kept := []any{}
	for _, resource := range f.resources() {
		if resource["type"] == kubernetes.ResourceType && strings.Contains(fmt.Sprint(resource["provider"]), kubernetes.Source) {
			continue
		}
		for _, instance := range objects(resource["instances"]) {
			dependencies, _ := instance["dependencies"].([]any)
			for i, dependency := range dependencies {
				dependencies[i] = renamed(fmt.Sprint(dependency))
			}
		}
		kept = append(kept, resource)
	}
	f.state["resources"] = kept
}
