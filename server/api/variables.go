package api

import (
	"errors"

	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

const maxVariablesFile = 1 << 20

// variableFields are a request's variables. One name may stand in only one of them.
type variableFields struct {
	Structure []givenVariable `json:"vars_structure"`
	VarsBody  string          `json:"vars_body" doc:"tfvars text."`
	VarsURI   string          `json:"vars_uri" max:"2048" doc:"The address of a .tfvars file."`
}

type variablePair struct {
	Name  string `json:"var_key" required:"true"`
	Value string `json:"var_value"`
}

type givenVariable struct {
	variablePair
	Encryption struct {
		KMS struct {
			ID         string `json:"id"`
			CipherText string `json:"cipher_text"`
		} `json:"kms"`
	} `json:"encryption" doc:"Refused: declare the variable sensitive instead."`
}

func (f variableFields) given() bool {
	return len(f.Structure) > 0 || f.VarsBody != "" || f.VarsURI != ""
}

// content reads what a request is to deploy.
func (c *call) content(template templateFields, variables variableFields) (source model.Source, written model.WrittenVariables, err error) {
	written.Body = variables.VarsBody
	for _, variable := range variables.Structure {
		if kms := variable.Encryption.KMS; kms.ID != "" || kms.CipherText != "" {
			return source, written, problem.Refuse(problem.Invalid, "api.variable_encrypted", "name", variable.Name)
		}
		written.Pairs = append(written.Pairs, model.VariablePair(variable.variablePair))
	}
	if source, err = c.source(template); err == nil {
		written.File, err = c.fetchVariables(variables.VarsURI)
	}
	return source, written, err
}

// fetchVariables returns the text at a vars_uri, or none if none is given.
func (c *call) fetchVariables(address string) (string, error) {
	if address == "" {
		return "", nil
	}
	file, err := c.fetch("vars_uri", address, maxVariablesFile, ".tfvars")
	if err != nil {
		return "", err
	}
	text, err := tosca.Decode(file.Content)
	if errors.Is(err, tosca.ErrEncoding) {
		err = problem.AsRefusal(err).At("vars_uri")
	}
	return text, err
}

// variablesReply echoes variables as they were given, with <sensitive> for the value of a sensitive one.
type variablesReply struct {
	Structure  []variablePair `json:"vars_structure,omitempty"`
	Body       string         `json:"vars_body,omitempty"`
	URIContent string         `json:"vars_uri_content,omitempty"`
}

func variablesReplyOf(written model.WrittenVariables) variablesReply {
	return variablesReply{each(written.Pairs, func(pair model.VariablePair) variablePair { return variablePair(pair) }), written.Body, written.File}
}
