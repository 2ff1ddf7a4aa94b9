package api

import (
	"encoding/json"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3gen"

	"stackwright/server/api/wire"
)

// schemaOf derives the schema of a request or a reply from its type. These tags add to it:
//
//	doc:"text"  enum:"A,B"  min:"1"  max:"9" (of a number, or the length of a text or list)
//	required:"true" (a request's field that must be given, and not empty)
//
// A reply's field is always there unless it is omitempty or omitzero. Only a pointer that is always there may be null.
func schemaOf(structure reflect.Type, isRequest bool) *openapi3.Schema {
	customize := func(_ string, goType reflect.Type, tag reflect.StructTag, schema *openapi3.Schema) error {
		schema.Nullable = schema.Type == nil
		switch {
		case goType == reflect.TypeFor[json.Number]():
			schema.Type = &openapi3.Types{openapi3.TypeNumber}
		case goType == reflect.TypeFor[seconds](), goType == reflect.TypeFor[milliseconds]():
			schema.Format = "date-time"
		case goType.Kind() == reflect.Struct && schema.Format == "":
			closeObject(schema, goType, isRequest)
		}
		applyTags(schema, tag)
		return nil
	}
	generated, err := openapi3gen.NewGenerator(openapi3gen.SchemaCustomizer(customize)).NewSchemaRefForValue(reflect.New(structure).Elem().Interface(), nil)
	if err != nil {
		panic(err) // the types are ours, and the tests describe every one
	}
	return generated.Value
}

func closeObject(schema *openapi3.Schema, structure reflect.Type, isRequest bool) {
	schema.Type = &openapi3.Types{openapi3.TypeObject}
	schema.WithoutAdditionalProperties()
	for name, field := range jsonFields(structure) {
		alwaysSent := !isRequest && !strings.Contains(field.Tag.Get("json"), ",omit")
		if alwaysSent || (isRequest && field.Tag.Get("required") == "true") {
			schema.Required = append(schema.Required, name)
		}
		if alwaysSent && field.Type.Kind() == reflect.Pointer {
			schema.Properties[name].Value.Nullable = true
		}
	}
	slices.Sort(schema.Required)
}

func applyTags(schema *openapi3.Schema, tag reflect.StructTag) {
	schema.Description = tag.Get("doc")
	least, hasLeast := numberIn(tag, "min")
	most, hasMost := numberIn(tag, "max")
	filled := tag.Get("required") == "true"
	switch {
	case schema.Type.Is(openapi3.TypeArray):
		// The generator gave the items the list's own tags.
		item := schema.Items.Value
		item.Description, item.MaxLength = "", nil
		if hasMost {
			schema.WithMaxItems(most)
		}
		if filled {
			schema.WithMinItems(1)
		}
	case schema.Type.Is(openapi3.TypeString):
		for value := range strings.FieldsFuncSeq(tag.Get("enum"), func(r rune) bool { return r == ',' }) {
			schema.Enum = append(schema.Enum, value)
		}
		if hasMost {
			schema.WithMaxLength(most)
		}
		if filled {
			schema.WithMinLength(1)
		}
	case schema.Type.Is(openapi3.TypeInteger):
		if hasLeast {
			schema.WithMin(float64(least))
		}
		if hasMost {
			schema.WithMax(float64(most))
		}
	}
}

func numberIn(tag reflect.StructTag, key string) (int64, bool) {
	number, err := strconv.ParseInt(tag.Get(key), 10, 64)
	return number, err == nil
}

// describe makes the OpenAPI document from the same types that requests are checked against and replies are made of.
func describe(operations []*registered) *openapi3.T {
	failure := openapi3.NewResponse().WithDescription("A refusal or a failure").WithJSONSchema(schemaOf(reflect.TypeFor[wire.Error](), false))
	signature := openapi3.NewSecurityScheme().WithType("apiKey").WithIn("header").WithName("Authorization").
		WithDescription("SDK-HMAC-SHA256 with an access key, as Huawei Cloud's SDKs sign.")
	bearer := openapi3.NewSecurityScheme().WithType("http").WithScheme("bearer").WithDescription("ACCESS_KEY.SECRET_KEY")
	document := &openapi3.T{
		OpenAPI: "3.0.3",
		Info:    &openapi3.Info{Title: "Stackwright", Version: "1", Description: "RFS's operations are under /v1, and what RFS lacks is under /api."},
		Paths:   openapi3.NewPaths(),
		Components: &openapi3.Components{
			Responses:       openapi3.ResponseBodies{"Error": {Value: failure}},
			SecuritySchemes: openapi3.SecuritySchemes{"signature": {Value: signature}, "bearer": {Value: bearer}},
		},
		Security: openapi3.SecurityRequirements{{"signature": {}}, {"bearer": {}}},
	}
	for _, op := range operations {
		described := &openapi3.Operation{OperationID: op.id, Summary: op.summary, Tags: []string{op.tag}, Responses: openapi3.NewResponses(
			openapi3.WithStatus(op.status, &openapi3.ResponseRef{Value: op.describeReply()}),
		)}
		described.Responses.Set("default", &openapi3.ResponseRef{Ref: "#/components/responses/Error"})
		op.describeRequest(described)
		document.AddOperation(strings.ReplaceAll(op.path, "...}", "}"), op.method, described)
	}
	return document
}

func (o *registered) describeRequest(described *openapi3.Operation) {
	if strings.Contains(o.path, "{project_id}") {
		described.AddParameter(openapi3.NewPathParameter("project_id").WithSchema(openapi3.NewStringSchema()).WithDescription("The project ID of an environment."))
	}
	whole, places := o.schema(), o.places()
	body := openapi3.NewObjectSchema().WithoutAdditionalProperties()
	for _, name := range slices.Sorted(maps.Keys(places)) {
		field, required := whole.Properties[name].Value, slices.Contains(whole.Required, name)
		if places[name] != inBody {
			required = required || places[name] == openapi3.ParameterInPath
			described.AddParameter((&openapi3.Parameter{Name: name, In: places[name], Required: required, Description: field.Description}).WithSchema(field))
			continue
		}
		if body.WithProperty(name, field); required {
			body.Required = append(body.Required, name)
		}
	}
	if len(body.Properties) > 0 {
		described.RequestBody = &openapi3.RequestBodyRef{Value: openapi3.NewRequestBody().WithJSONSchema(body).WithRequired(len(body.Required) > 0)}
	}
}

func (o *registered) describeReply() *openapi3.Response {
	response := openapi3.NewResponse().WithDescription(http.StatusText(o.status))
	switch o.reply {
	case reflect.TypeFor[nothing]():
	case reflect.TypeFor[download]():
		link := openapi3.Parameter{Required: true, Description: "A link to the file, good for 5 minutes with no credentials.", Schema: openapi3.NewStringSchema().NewRef()}
		response.Headers = openapi3.Headers{"Location": {Value: &openapi3.Header{Parameter: link}}}
	case reflect.TypeFor[stream]():
		response.WithContent(openapi3.NewContentWithSchemaRef(nil, o.contentTypes))
	default:
		response.WithJSONSchema(schemaOf(o.reply, false))
	}
	return response
}
