package api_test

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	rfs "github.com/huaweicloud/huaweicloud-sdk-go-v3/services/aos/v1/model"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/limits"
	"stackwright/server/model"
)

const (
	declaringHCL = "\uFEFF# 网络\r\n\r\n" + `variable "zones" {
  type        = list(string)
  description = "Where it runs"
  default     = ["a"]
  nullable    = false
  validation {
    condition     = length(var.zones) > 0
    error_message = "Not ${length(var.zones)} zones."
  }
}
variable "password" {
  sensitive = true
  default   = "hunter2"
}
`
	declaringJSON = `{"variable": {"size": {"type": "number", "default": 2,
  "validation": {"condition": "${var.size != \"0\"}", "error_message": "Not zero."}}}}`
	declaringBlueprint = `tosca_definitions_version: huaweicloud_tosca_version_1_0
inputs:
  release: {type: string, default: 5.10, description: Which one}
  size: {type: integer, default: 2, constraints: {valid_values: [1, 2]}}
  password: {type: password, default: hunter2}
node_templates:
  network: {type: HuaweiCloud.VPC.VPC, properties: {name: main, cidr: 10.0.0.0/16}}
`
)

var templateSite = map[string]string{
	"/app.zip":       string(archive.Files{"main.tf": []byte(declaringHCL), "notes.txt": {0xff}}.Zip()),
	"/app.tf":        declaringHCL,
	"/app.TF.json":   declaringJSON,
	"/app.yaml":      declaringBlueprint,
	"/values.zip":    string(archive.Files{"main.tf": nil, "a.tfvars": nil}.Zip()),
	"/outside.zip":   string(archive.Files{"main.tf": nil, "../a.tf": nil}.Zip()),
	"/no-root.zip":   string(archive.Files{"a.txt": nil, "inner/a.tf": nil}.Zip()),
	"/broken.zip":    "no zip",
	"/broken.tf":     "variable {",
	"/gbk.tf":        "# \xcd\xf8\xc2\xe7",
	"/no-tosca.yaml": "a: b",
}

func driveTemplates(t *testing.T) {
	w := newWorld(t)
	site := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		if content, ok := templateSite[r.URL.Path]; ok {
			_, _ = io.WriteString(out, content)
		} else if r.URL.Path == "/huge.tf" {
			_, _ = out.Write(make([]byte, limits.FileBytes.Value()+1))
		} else {
			http.NotFound(out, r)
		}
	}))
	defer site.Close()
	uri := func(path string) *string { return new(site.URL + path + "?signature=hunter2") }
	create := func(body rfs.CreateTemplateRequestBody) (*rfs.CreateTemplateResponse, error) {
		return w.sdk.CreateTemplate(&rfs.CreateTemplateRequest{Body: &body})
	}

	requireRefused(t, errorOf(create(rfs.CreateTemplateRequestBody{TemplateName: "a", TemplateUri: uri("/app.tf")})), 400, "RF.10011035")
	require.NoError(t, w.Fetch.SetAllowedHosts(t.Context(), w.Admin, site.Listener.Addr().String()))
	for path, code := range map[string]string{
		"/huge.tf": "013", "/a.txt": "022", "/values.zip": "025", "/gone.tf": "035", "/broken.tf": "074", "/no-tosca.yaml": "075",
		"/outside.zip": "083", "/gbk.tf": "085", "/broken.zip": "102", "/no-root.zip": "157",
	} {
		said := requireRefused(t, errorOf(create(rfs.CreateTemplateRequestBody{TemplateName: "a", TemplateUri: uri(path)})), 400, "RF.10011"+code)
		assert.NotContains(t, said, "hunter2")
	}
	for code, body := range map[string]rfs.CreateTemplateRequestBody{
		"003": {TemplateName: "a", TemplateBody: new(declaringHCL), TemplateUri: uri("/app.tf")},
		"056": {TemplateName: "a"},
		"073": {TemplateName: "a", TemplateBody: new("variable {")},
		"010": {TemplateName: " ", TemplateBody: new(declaringHCL)},
	} {
		requireRefused(t, errorOf(create(body)), 400, "RF.10011"+code)
	}
	viewer := w.client(w.keyOf(w.AddUser(t, "viewer", map[string]model.Role{w.Sandbox.ID: model.Viewer})), w.Sandbox)
	requireRefused(t, errorOf(viewer.ParseTemplateVariables(&rfs.ParseTemplateVariablesRequest{
		Body: &rfs.ParseTemplateVariablesRequestBody{TemplateUri: uri("/app.tf")},
	})), 403, "RF.10012507")

	first := rfs.CreateTemplateRequestBody{TemplateName: "网络-a", TemplateBody: new(declaringHCL), VersionDescription: new("First\n")}
	made := must(create(first))
	assert.Equal(t, "V1", *made.VersionId)
	requireRefused(t, errorOf(create(first)), 409, "RF.10013500")
	driveTemplateVersions(t, w, first.TemplateName, made.TemplateId, uri)

	must(create(rfs.CreateTemplateRequestBody{TemplateName: "b", TemplateBody: new(declaringBlueprint), TemplateDescription: new(" Second\n")}))
	listed := must(w.client(w.key, w.Local).ListTemplates(&rfs.ListTemplatesRequest{Limit: new(int32(1))}))
	assert.Equal(t, []string{"b", " Second\n"}, []string{(*listed.Templates)[0].TemplateName, *(*listed.Templates)[0].TemplateDescription})
	rest := *must(w.sdk.ListTemplates(&rfs.ListTemplatesRequest{Marker: listed.PageInfo.NextMarker})).Templates
	require.Len(t, rest, 1)
	assert.Equal(t, []string{*made.TemplateId, "", "V1", "First\n"}, []string{rest[0].TemplateId, *rest[0].TemplateDescription, rest[0].LatestVersionId, rest[0].LatestVersionDescription})

	for _, description := range []*string{new("New\n"), nil} {
		must(w.sdk.UpdateTemplateMetadata(&rfs.UpdateTemplateMetadataRequest{TemplateName: "b", Body: &rfs.UpdateTemplateMetadataRequestBody{TemplateDescription: description}}))
		shown := must(w.sdk.ShowTemplateMetadata(&rfs.ShowTemplateMetadataRequest{TemplateName: "b"}))
		assert.Equal(t, map[bool]string{true: "New\n"}[description != nil], *shown.TemplateDescription)
		assert.Regexp(t, `^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$`, shown.UpdateTime)
	}
	for _, route := range []string{"GET /metadata", "DELETE ", "POST /versions", "GET /versions", "GET /versions/V1", "GET /versions/V1/metadata", "DELETE /versions/V1"} {
		method, path, _ := strings.Cut(route, " ")
		refused := w.curl(method, "$P/templates/b"+path+"?template_id="+*made.TemplateId, "")
		assert.Equal(t, []any{400, "api.id_mismatch"}, []any{refused.status, refused.get("reason")}, route)
	}
	assert.Equal(t, "api.id_mismatch", w.curl("PATCH", "$P/templates/b/metadata", `{"template_id": "other"}`).get("reason"))
	requireRefused(t, errorOf(viewer.DeleteTemplate(&rfs.DeleteTemplateRequest{TemplateName: "b"})), 403, "RF.10012507")
	must(w.sdk.DeleteTemplate(&rfs.DeleteTemplateRequest{TemplateName: "b"}))
	requireRefused(t, errorOf(w.sdk.ShowTemplateMetadata(&rfs.ShowTemplateMetadataRequest{TemplateName: "b"})), 404, "RF.10013000")

	driveTemplateVariables(t, w, uri)
	traces := string(must(json.Marshal(must(w.Trail.Search(t.Context(), w.Admin, model.TraceFilter{}, 0, 100)))))
	for _, name := range []string{"parseTemplateVariables", "fetchFile", "updateAllowedHosts"} {
		assert.Contains(t, traces, name)
	}
	assert.NotContains(t, traces+w.Log(), "hunter2")
}

// driveTemplateVersions starts and ends with V1 alone.
func driveTemplateVersions(t *testing.T, w *world, name string, id *string, uri func(string) *string) {
	content := func(version string) string {
		link := must(w.sdk.ShowTemplateVersionContent(&rfs.ShowTemplateVersionContentRequest{TemplateName: name, TemplateId: id, VersionId: version}))
		assert.Equal(t, http.StatusTemporaryRedirect, link.HttpStatusCode)
		return string(w.fetch(*link.Location).body)
	}
	remove := func(version string) error {
		return errorOf(w.sdk.DeleteTemplateVersion(&rfs.DeleteTemplateVersionRequest{TemplateName: name, TemplateId: id, VersionId: version}))
	}
	assert.Equal(t, declaringHCL, content("V1"))
	for _, path := range []string{"/app.zip", "/app.tf", "/app.TF.json", "/app.yaml"} {
		added := must(w.sdk.CreateTemplateVersion(&rfs.CreateTemplateVersionRequest{
			TemplateName: name, TemplateId: id, Body: &rfs.CreateTemplateVersionRequestBody{TemplateUri: uri(path), VersionDescription: &path},
		}))
		assert.Equal(t, "V2", *added.VersionId, "one more than the highest that exists")
		assert.Equal(t, templateSite[path], content("V2"))
		shown := must(w.sdk.ShowTemplateVersionMetadata(&rfs.ShowTemplateVersionMetadataRequest{TemplateName: name, VersionId: "V2"}))
		assert.Equal(t, []string{*id, name, path}, []string{shown.TemplateId, shown.TemplateName, *shown.VersionDescription})
		versions := *must(w.sdk.ListTemplateVersions(&rfs.ListTemplateVersionsRequest{TemplateName: name})).Versions
		require.Len(t, versions, 2)
		assert.Equal(t, []string{"V2", "V1"}, []string{versions[0].VersionId, versions[1].VersionId})
		require.NoError(t, remove("V2"))
	}
	requireRefused(t, remove("V2"), 404, "RF.10013000")
	requireRefused(t, remove("V0"), 400, "RF.10011000")
	requireRefused(t, remove("V1"), 403, "RF.10012500")
}

func driveTemplateVariables(t *testing.T, w *world, uri func(string) *string) {
	parse := func(body rfs.ParseTemplateVariablesRequestBody) (*rfs.ParseTemplateVariablesResponse, error) {
		return w.sdk.ParseTemplateVariables(&rfs.ParseTemplateVariablesRequest{Body: &body})
	}
	for path, want := range map[string]string{
		"/app.tf": `[{"name": "zones", "type": "list(string)", "description": "Where it runs", "default": ["a"], "sensitive": false, "nullable": false,
			"validations": [{"condition": "${length(var.zones) > 0}", "error_message": "Not ${length(var.zones)} zones."}]},
			{"name": "password", "type": "any", "sensitive": true, "nullable": true}]`,
		"/app.TF.json": `[{"name": "size", "type": "number", "default": 2, "sensitive": false, "nullable": true,
			"validations": [{"condition": "${var.size != \"0\"}", "error_message": "Not zero."}]}]`,
		"/app.yaml": `[{"name": "release", "type": "string", "description": "Which one", "default": "5.10", "sensitive": false, "nullable": true},
			{"name": "size", "type": "number", "default": 2, "sensitive": false, "nullable": true,
			"validations": [{"condition": "valid_values: [1,2]", "error_message": "One of 1, 2."}]},
			{"name": "password", "type": "string", "sensitive": true, "nullable": true}]`,
	} {
		for _, body := range []rfs.ParseTemplateVariablesRequestBody{{TemplateUri: uri(path)}, {TemplateBody: new(templateSite[path])}} {
			assert.JSONEq(t, want, string(must(json.Marshal(must(parse(body)).Variables))), path)
		}
	}
	assert.Len(t, *must(parse(rfs.ParseTemplateVariablesRequestBody{TemplateUri: uri("/app.zip")})).Variables, 2)
	assert.JSONEq(t, "{}", string(w.curl("POST", "$P/template-analyses/variables", `{"template_body": "locals {}", "template_uri": null}`).body))
	said := requireRefused(t, errorOf(parse(rfs.ParseTemplateVariablesRequestBody{TemplateBody: new("\nvariable \"a\" { typo = 1 }")})), 400, "RF.10011073")
	assert.Contains(t, said, "main.tf:2:16")
}
