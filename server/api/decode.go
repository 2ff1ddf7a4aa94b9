package api

import (
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/getkin/kin-openapi/openapi3"

	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// decode gathers the path, the query and the body into one object, checks it against the schema and fills request.
func (c *call) decode(op *registered, request any) error {
	fields, err := c.bodyFields()
	if err != nil {
		return err
	}
	query, err := url.ParseQuery(c.echo.QueryString())
	if err != nil {
		return problem.Refuse(problem.Invalid, "api.bad_query")
	}
	schema, hasBody := op.schema(), fields != nil
	if !hasBody {
		fields = map[string]any{}
	}
	for name, place := range op.places() {
		switch {
		case place == openapi3.ParameterInPath:
			fields[name] = c.pathValue(name)
		case place == openapi3.ParameterInQuery && query.Has(name):
			if fields[name], err = fromQuery(name, query[name], schema.Properties[name].Value); err != nil {
				return err
			}
		case place == inBody && !hasBody && slices.Contains(schema.Required, name):
			return problem.Refuse(problem.Invalid, "api.no_body")
		}
		if fields[name] == nil {
			delete(fields, name)
		}
	}
	if broken, ok := errors.AsType[*openapi3.SchemaError](schema.VisitJSON(fields)); ok {
		return refusalOfSchema(broken)
	}
	encoded, err := json.Marshal(fields)
	if err == nil {
		err = json.Unmarshal(encoded, request)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return problem.Refuse(problem.Invalid, "api.not_integer", "name", mismatch.Field)
	}
	if _, ok := errors.AsType[base64.CorruptInputError](err); ok {
		return problem.Refuse(problem.Invalid, "api.not_base64")
	}
	if _, ok := errors.AsType[*time.ParseError](err); ok {
		return problem.Refuse(problem.Invalid, "api.not_time")
	}
	return err
}

// bodyFields is nil when there is no body.
func (c *call) bodyFields() (fields map[string]any, err error) {
	content, err := c.body()
	if err != nil {
		return nil, err
	}
	text, err := tosca.Decode(content)
	if err != nil || strings.TrimSpace(text) == "" {
		return nil, err
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	if err = decoder.Decode(&fields); err == nil {
		if _, err = decoder.Token(); errors.Is(err, io.EOF) {
			dropNulls(fields)
			return fields, nil
		}
	}
	offset := decoder.InputOffset()
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		offset = syntax.Offset
	}
	return nil, problem.Refuse(problem.Invalid, "api.bad_json", "offset", strconv.FormatInt(offset, 10))
}

func dropNulls(value any) {
	switch value := value.(type) {
	case map[string]any:
		maps.DeleteFunc(value, func(_ string, field any) bool {
			dropNulls(field)
			return field == nil
		})
	case []any:
		for _, item := range value {
			dropNulls(item)
		}
	}
}

// pathValue is a decoded part of the path. Echo leaves it encoded only when it routed by the raw path.
func (c *call) pathValue(name string) string {
	value := c.echo.Param(name)
	if !slices.Contains(c.echo.ParamNames(), name) {
		value = c.echo.Param("*")
	}
	if decoded, err := url.PathUnescape(value); err == nil && c.echo.Request().URL.RawPath != "" {
		return decoded
	}
	return value
}

// fromQuery gives a parameter the type that its schema has. An empty one is absent, as the SDK sends a bare name for it.
func fromQuery(name string, texts []string, schema *openapi3.Schema) (any, error) {
	if schema.Type.Is(openapi3.TypeArray) {
		var items []any
		for _, text := range slices.DeleteFunc(texts, func(text string) bool { return text == "" }) {
			items = append(items, text)
		}
		return items, nil
	}
	switch text := texts[0]; {
	case len(texts) > 1:
		return nil, problem.Refuse(problem.Invalid, "api.repeated", "name", name)
	case text == "":
		return nil, nil
	case schema.Type.Is(openapi3.TypeInteger):
		number, err := strconv.ParseInt(text, 10, 64)
		if err != nil {
			return nil, problem.Refuse(problem.Invalid, "api.not_integer", "name", name)
		}
		return number, nil
	case schema.Type.Is(openapi3.TypeBoolean) && (text == "true" || text == "false"):
		return text == "true", nil
	default:
		return text, nil
	}
}

// refusalOfSchema names the field and the rule, and never the value: that may be a secret.
func refusalOfSchema(broken *openapi3.SchemaError) error {
	schema, path := broken.Schema, broken.JSONPointer()
	refuse := func(code string, namesAndValues ...string) error {
		return problem.Refuse(problem.Invalid, code, append(namesAndValues, "name", strings.Join(path, "."))...)
	}
	switch broken.SchemaField {
	case "required":
		return refuse("api.missing")
	case "properties", "additionalProperties":
		given, _ := broken.Value.(map[string]any)
		for _, name := range slices.Sorted(maps.Keys(given)) {
			if schema.Properties[name] == nil {
				path = append(path, fmt.Sprintf("%.64s", name))
				break
			}
		}
		return refuse("api.unknown")
	case "enum":
		return refuse("api.bad_enum", "values", strings.Trim(fmt.Sprint(schema.Enum), "[]"))
	case "format":
		switch schema.Format {
		case "byte":
			return refuse("api.not_base64")
		case "date-time":
			return refuse("api.not_time")
		}
	case "minLength", "minItems":
		return refuse("api.empty")
	case "maxLength":
		return refuse("api.too_long", "max", fmt.Sprint(*schema.MaxLength))
	case "maxItems":
		return refuse("api.too_many", "max", fmt.Sprint(*schema.MaxItems))
	case "minimum":
		return refuse("api.too_small", "min", fmt.Sprint(*schema.Min))
	case "maximum":
		return refuse("api.too_large", "max", fmt.Sprint(*schema.Max))
	}
	if schema.Type.Is(openapi3.TypeInteger) {
		return refuse("api.not_integer")
	}
	return refuse("api.wrong_type", "type", strings.Join(schema.Type.Slice(), ", "))
}

const inBody = "body"

// places tells where each of the request's fields travels.
func (o *registered) places() map[string]string {
	places := map[string]string{}
	for name, field := range jsonFields(o.request) {
		switch {
		case strings.Contains(o.path, "{"+name+"}"), strings.Contains(o.path, "{"+name+"...}"):
			places[name] = openapi3.ParameterInPath
		case field.Tag.Get("in") != "":
			places[name] = field.Tag.Get("in")
		case o.readsQuery():
			places[name] = openapi3.ParameterInQuery
		default:
			places[name] = inBody
		}
	}
	return places
}

func jsonFields(structure reflect.Type) map[string]reflect.StructField {
	fields := map[string]reflect.StructField{}
	for _, field := range reflect.VisibleFields(structure) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[name] = field
		}
	}
	return fields
}

// guard refuses an object whose ID is not the one that the caller expects, if they expect one.
func guard(field, expected, actual string) error {
	if expected != "" && expected != actual {
		return problem.Refuse(problem.Invalid, "api.id_mismatch", "name", field).At(field)
	}
	return nil
}
