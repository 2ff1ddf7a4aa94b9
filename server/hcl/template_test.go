package hcl

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/diagram"
	"stackwright/server/problem"
)

var trusted = Policy{Trusted: true}

// filesOf takes alternating names and contents.
func filesOf(pairs ...string) map[string][]byte {
	files := map[string][]byte{}
	for i := 0; i < len(pairs); i += 2 {
		files[pairs[i]] = []byte(pairs[i+1])
	}
	return files
}

func clean(t *testing.T, pairs ...string) *Template {
	t.Helper()
	template, problems := Read(filesOf(pairs...))
	require.Empty(t, problems)
	return template
}

// brief writes each problem as its place, its code and any name that it suggests.
func brief(problems problem.List) string {
	var lines []string
	for _, p := range problems {
		line := fmt.Sprintf("%s:%d:%d %s %s", p.File, p.Range.Start.Line, p.Range.Start.Column, strings.TrimPrefix(p.Message.Code, "hcl."), p.Hint.Args["name"])
		lines = append(lines, strings.TrimSpace(line))
	}
	return strings.Join(lines, "; ")
}

func TestProblemsHaveTheirPlace(t *testing.T) {
	const child = "variable \"size\" {}\noutput \"total\" { value = 1 }"
	for want, files := range map[string][]string{
		"a.tf:2:7 syntax":                         {"a.tf", "locals {\n  a = = 1\n}"},
		"a.tf:2:21 undeclared var.name":           {"a.tf", "variable \"name\" {}\nlocals { 名称 = \"é́${ var.nmae}\" }"},
		"a.tf:2:14 undeclared data.x_y.z":         {"a.tf", "data \"x_y\" \"z\" {}\nlocals { a = x_y.z.id }"},
		"a.tf.json:2:22 undeclared local.port":    {"a.tf.json", "{\"locals\": {\"port\": 1,\n           \"url\": \"${local.prot}\"}}"},
		"a.tf.json:1:14 json_object":              {"a.tf.json", `{"resource": 1}`},
		"a.tf:1:1 unknown_block resource":         {"a.tf", `resourze "a" "b" {}`},
		"a.tf:1:1 labels":                         {"a.tf", `resource "a" {}`},
		"b.tf:1:1 duplicate":                      {"a.tf", `variable "a" {}`, "b.tf", `variable "a" {}`},
		"a.tf:1:14 unknown_function length":       {"a.tf", `locals { a = lengtj([]) }`},
		"a.tf:1:14 not_repeated":                  {"a.tf", `locals { a = count.index }`},
		"a.tf:1:14 bad_reference":                 {"a.tf", `locals { a = hello }`},
		"a.tf:1:10 cycle":                         {"a.tf", "locals { a = x_y.z.id }\nresource \"x_y\" \"z\" { n = local.a }"},
		"a.tf:2:1 backend":                        {"a.tf", "terraform {\nbackend \"local\" {}\n}"},
		"x_override.tf.json:1:16 backend":         {"a.tf", "", "x_override.tf.json", `{"terraform": {"cloud": {}}}`},
		"a.tf:1:23 module_missing net":            {"a.tf", `module "m" { source = "./nte" }`, "net/a.tf", ""},
		"a.tf:1:23 module_outside":                {"a.tf", `module "m" { source = "../net" }`},
		"m/a.tf:1:23 module_cycle":                {"a.tf", `module "m" { source = "./m" }`, "m/a.tf", `module "r" { source = "../" }`},
		"a.tf:1:1 missing_argument":               {"a.tf", `module "m" { source = "./m" }`, "m/a.tf", child},
		"a.tf:4:1 module_argument size":           {"a.tf", "module \"m\" {\nsource = \"./m\"\nsize = 1\nsiez = 1\n}", "m/a.tf", child},
		"a.tf:5:14 module_output total":           {"a.tf", "module \"m\" {\nsource = \"./m\"\nsize = 1\n}\nlocals { a = module.m[0].totl }", "m/a.tf", child},
		"a.tf:1:33 unknown_alias":                 {"a.tf", `resource "x_y" "z" { provider = x.west }`},
		"a.tf:3:11 default_type":                  {"a.tf", "variable \"a\" {\ntype = number\ndefault = \"x\"\n}"},
		"env/Prod.TFVARS.json:0:0 values_file":    {"a.tf", "", "env/Prod.TFVARS.json", "{}"},
		"terraform.tfstate.backup:0:0 state_file": {"a.tf", "", "terraform.tfstate.backup", "{}"},
		":0:0 no_files":                           {"inner/a.tf", "", ".hidden.tf", ""},
		"a.tf:0:0 tosca.encoding":                 {"a.tf", "# \xc4\xe3\xba\xc3"},
	} {
		_, problems := Read(filesOf(files...))
		assert.Equal(t, want, brief(problems))
	}
}

func TestWhatIsNoReferenceRaisesNoProblem(t *testing.T) {
	clean(t, "main.tf", `
provider "x" { alias = "west" }
variable "rules" { type = list(object({ port = optional(number, 80) })) }
resource "x_y" "z" {
  provider = x.west
  names    = [for i, rule in var.rules : "${i}${rule.port}${path.module}"]
  ports    = var.rules[*].port
  dynamic "rule" {
    for_each = var.rules
    iterator = it
    content {
      dynamic "inner" {
        for_each = it.value
        content { port = inner.value }
      }
    }
  }
  provisioner "local-exec" {
    when    = destroy
    command = self.id
  }
  lifecycle { ignore_changes = [tags["a"], names] }
}
moved {
  from = x_y.old
  to   = x_y.z
}
check "up" {
  data "x_probe" "p" {}
  assert {
    condition     = data.x_probe.p.ok
    error_message = "down"
  }
}`, "more.tf.json", `{"//": "${not read", "variable": {"v": {"type": "map(string)", "default": {"a": "${literal}"}}},
"resource": {"x_y": {"j": {"provider": "x.west", "depends_on": ["x_y.z"], "net": {"a": 1}, "net": {"a": 2},
  "lifecycle": {"ignore_changes": ["tags"]},
  "outer": [{"dynamic": {"rule": {"for_each": "${var.v}", "content": {"port": "${rule.value}"}}}}]}}}}`,
		"shadowed.tf", "not read at all", "shadowed.tofu", "", "examples/broken.tf", "{{{")
}

func TestProvidersAreDeclaredOrImplied(t *testing.T) {
	template := clean(t, "main.tf", `
terraform {
  required_providers {
    hw  = { source = "huawei.com/provider/huaweicloud", version = ">= 1.50" }
    tls = "~> 4.0"
  }
}
resource "huaweicloud_vpc" "a" { provider = hw }
resource "terraform_data" "b" {}
module "m" { source = "./m" }`, "m/main.tf", `resource "random_id" "c" {}`)
	assert.Equal(t, []Provider{
		{"huawei.com/provider/huaweicloud", ">= 1.50"}, {"registry.opentofu.org/hashicorp/random", ""}, {"registry.opentofu.org/hashicorp/tls", "~> 4.0"},
	}, template.Providers())
	assert.Equal(t, "registry.opentofu.org/huaweicloud/huaweicloud", template.Blocks()[0].Provider)
	assert.Equal(t, Block{Address: "module.m.random_id.c", Drawn: true, Type: "random_id", Provider: "registry.opentofu.org/hashicorp/random", Lines: Lines{"m/main.tf", 1, 1}}, template.Blocks()[3])
}

func TestTrustRulesNameTheLine(t *testing.T) {
	confined := Policy{Confined: true, AllowedProviders: []string{"random"}}
	for want, files := range map[string][]string{
		"a.tf:2:1 trust.provisioner":       {"a.tf", "resource \"random_id\" \"a\" {\nprovisioner \"local-exec\" {}\n}"},
		"a.tf.json:1:30 trust.provisioner": {"a.tf.json", `{"removed": {"provisioner": {"local-exec": {}}}}`},
		"m/a.tf:1:1 trust.provider":        {"a.tf", `module "m" { source = "./m" }`, "m/a.tf", `data "external" "a" {}`},
		"a.tf:2:42 trust.provider":         {"a.tf", "terraform {\nrequired_providers { random = { source = \"other/random\" } }\n}"},
		"a.tf:1:23 trust.module":           {"a.tf", `module "m" { source = "some/registry/module" }`},
		"override.tf:1:23 trust.module":    {"a.tf", `module "m" { source = "./m" }`, "m/a.tf", "", "override.tf", `module "m" { source = "/opt/m" }`},
		"a.tf:1:1 trust.remote_state":      {"a.tf", `data "terraform_remote_state" "a" {}`},
		"a.tf:1:14 trust.file":             {"a.tf", `locals { a = core::file(pathexpand("~/notes")) }`},
		"a.tf.json:1:21 trust.file":        {"a.tf.json", `{"locals": {"a": "${templatefile(local.p, {})}", "p": "/srv/notes"}}`},
		"a.tf.json:2:4 trust.file": {"a.tf.json", `{"resource": {"random_id": {"a": {"keepers": {"dynamic": {"a": {"for_each": 1}}, "//":
"${file(\"/srv/notes\")}"}}}}}`},
		"m/a.tf:1:14 trust.file": {"a.tf", `module "m" { source = "./m" }`, "m/a.tf", `locals { a = file("${path.module}/../../notes") }`},
	} {
		template := clean(t, files...)
		for _, policy := range []Policy{confined, {Trusted: true, Simulated: true, Confined: true, AllowedProviders: confined.AllowedProviders}} {
			bound, problems := template.Bind(nil, policy)
			assert.Nil(t, bound)
			assert.Equal(t, want, brief(problems))
		}
		_, problems := template.Bind(nil, trusted)
		assert.Empty(t, problems)
	}
	inside := clean(t, "a.tf", `module "m" { source = "./m" }`, "m/a.tf", "locals {\na = file(\"${path.module}/../notes\")\nb = templatestring(local.a, {})\n}")
	_, problems := inside.Bind(nil, confined)
	assert.Empty(t, problems)
	_, problems = inside.Bind(nil, Policy{})
	assert.Equal(t, "m/a.tf:2:5 trust.unconfined; m/a.tf:3:5 trust.unconfined", brief(problems))
}

func TestTheDiagramFollowsReferencesThroughLocalsAndModules(t *testing.T) {
	template := clean(t, "main.tf", `
variable "cidr" { default = "10.0.0.0/16" }
variable "secret" {
  default   = "Marker-s3cret"
  sensitive = true
}
locals { vpc = huaweicloud_vpc.main.id }
resource "huaweicloud_vpc" "main" { cidr = var.cidr }
resource "huaweicloud_vpc_subnet" "sub" {
  vpc_id = local.vpc
  cidr   = cidrsubnet(var.cidr, 8, 1)
}
module "app" {
  source = "./app"
  subnet = huaweicloud_vpc_subnet.sub.id
  name   = "x-${var.secret}"
}
resource "huaweicloud_vpc_eip" "ip" {
  count      = 2
  port       = module.app.port
  depends_on = [huaweicloud_vpc.main]
}`, "app/main.tf", `
variable "subnet" {}
variable "name" {}
resource "huaweicloud_compute_instance" "vm" {
  name = var.name
  network { uuid = var.subnet }
}
output "port" { value = huaweicloud_compute_instance.vm.port }`)
	bound, problems := template.Bind(map[string]any{"cidr": "172.16.0.0/12"}, trusted)
	require.Empty(t, problems)
	nodes := map[string]string{}
	for _, node := range bound.Diagram.Nodes {
		nodes[node.ID] = strings.Join([]string{node.Parent, node.Icon, node.Detail}, "|")
		assert.Positive(t, node.Box.Width)
		assert.Equal(t, node.Parent == "module.app", node.File == "app/main.tf")
	}
	const vm = "module.app.huaweicloud_compute_instance.vm"
	assert.Equal(t, map[string]string{
		"huaweicloud_vpc.main": "|cloud|172.16.0.0/12", "huaweicloud_vpc_subnet.sub": "huaweicloud_vpc.main|network|172.16.16.0/20",
		"module.app": "|package|app", vm: "module.app|server|", "huaweicloud_vpc_eip.ip": "|globe|×2",
	}, nodes)
	assert.ElementsMatch(t, []diagram.Edge{
		{From: vm, To: "huaweicloud_vpc_subnet.sub", Kind: diagram.PropertyLink, Property: "network.uuid"},
		{From: "huaweicloud_vpc_eip.ip", To: vm, Kind: diagram.PropertyLink, Property: "port"},
		{From: "huaweicloud_vpc_eip.ip", To: "huaweicloud_vpc.main", Kind: diagram.Dependency},
	}, bound.Diagram.Edges)
}

func TestResourcesOfOneNameAreToldApartByType(t *testing.T) {
	var names []string
	for _, node := range clean(t, "a.tf", "resource \"x_vpc\" \"this\" {}\nresource \"x_eip\" \"this\" {}\nresource \"x_eip\" \"spare\" {}").Diagram().Nodes {
		names = append(names, node.Name)
	}
	assert.ElementsMatch(t, []string{"vpc.this", "eip.this", "spare"}, names)
}

func TestEveryIconIsInTheSprite(t *testing.T) {
	listed, err := os.ReadFile("../../web/icons/hcl.txt")
	require.NoError(t, err)
	for _, look := range looks {
		assert.Contains(t, strings.Fields(string(listed)), look.icon)
	}
}
