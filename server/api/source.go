package api

import (
	"stackwright/server/auth"
	"stackwright/server/fetch"
	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/templates"
)

var sourceCodes = withFetchFailures(codes{
	"api.template_both": "RF.10011003", "api.template_neither": "RF.10011056",
	"templates.unreadable": "RF.10011074", "templates.not_a_blueprint": "RF.10011075",

	"hcl.values_file": "RF.10011025", "archive.too_large": "RF.10011026", "archive.too_many": "RF.10011041", "archive.outside": "RF.10011083",
	"archive.unreadable": "RF.10011102", "archive.encrypted": "RF.10011102", "files.no_blueprint": "RF.10011157",
	"csar.invalid": "RF.10011074",

	"fetch.too_large@template_uri": "RF.10011013", "fetch.extension@template_uri": "RF.10011022", "fetch.url_invalid@template_uri": "RF.10011035",
	"fetch.too_large@vars_uri": "RF.10011014", "fetch.extension@vars_uri": "RF.10011034", "fetch.url_invalid@vars_uri": "RF.10011034",
	"fetch.url_too_long": "RF.10011005",
})

// withFetchFailures adds the ways in which a URI gives no file. RFS has one code a field for them all.
func withFetchFailures(known codes) codes {
	for _, cause := range []string{"address_refused", "offline", "redirects", "bad_redirect", "status", "no_host", "certificate", "timeout", "unreachable"} {
		known["fetch."+cause+"@template_uri"], known["fetch."+cause+"@vars_uri"] = "RF.10011035", "RF.10011049"
	}
	return known
}

// templateFields belongs in each request that carries a template.
type templateFields struct {
	Body string `json:"template_body" doc:"HCL, its JSON form, or a blueprint. Give this or template_uri."`
	URI  string `json:"template_uri" doc:"An http or https URL of a .tf, .tf.json, blueprint or archive."`
}

func (f templateFields) given() bool { return f.Body != "" || f.URI != "" }

// source is the template that a request carries or names. It has not been parsed.
func (c *call) source(f templateFields) (model.Source, error) {
	switch {
	case !f.given():
		return model.Source{}, problem.Refuse(problem.Invalid, "api.template_neither")
	case f.URI == "":
		return templates.SourceOf(templates.FileOf(f.Body))
	case f.Body != "":
		return model.Source{}, problem.Refuse(problem.Invalid, "api.template_both")
	}
	file, err := c.fetch("template_uri", f.URI, int64(limits.FileBytes.Value()), language.Extensions()...)
	if err != nil {
		return model.Source{}, err
	}
	return templates.SourceOf(file)
}

// fetch gets the file that a field names by URL. Extensions are in lower case, with their dot.
func (c *call) fetch(field, address string, maxBytes int64, extensions ...string) (model.File, error) {
	return c.Fetch.Get(c.ctx, c.actor, fetch.Request{Field: field, URL: address, MaxBytes: maxBytes, Extensions: extensions})
}

// fetchAsAdmin is fetch for what only an admin may save, so that nothing is fetched for a request that will be refused.
func (c *call) fetchAsAdmin(field, address string, maxBytes int64, extensions ...string) (model.File, error) {
	if err := auth.MustBeAdmin(c.actor); err != nil {
		return model.File{}, err
	}
	return c.fetch(field, address, maxBytes, extensions...)
}
