package wire

// Error is the body of every refusal or failure, under /v1 too. RFS has only the first two fields.
type Error struct {
	Code     string    `json:"error_code"`
	Message  string    `json:"error_msg" doc:"In Chinese when X-Language or Accept-Language asks for it."`
	Reason   string    `json:"reason" doc:"The cause, more exactly than error_code gives it."`
	Problems []Problem `json:"problems,omitempty"`
}

// Problem is one thing wrong with a template or its values.
type Problem struct {
	Severity string `json:"severity" enum:"error,warning"`
	Message  string `json:"message"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"`
	Column   int    `json:"column,omitempty"`
	Node     string `json:"node,omitempty"`
	Input    string `json:"input,omitempty"`
}

// Paging asks for a part of a list.
type Paging struct {
	Marker string `json:"marker,omitempty" doc:"The next_marker of the page before."`
	Limit  int    `json:"limit,omitempty" min:"1" max:"500" doc:"100 when left out. Keep it the same from page to page."`
}

// More is part of every paged reply.
type More struct {
	NextMarker string `json:"next_marker,omitempty" doc:"Absent on the last page."`
}

// File is an upload or a download.
type File struct {
	Name    string `json:"name" required:"true" max:"255" doc:"Its extension tells the format."`
	Content []byte `json:"content"`
}

// Value is an input, an output or an attribute.
type Value struct {
	Name        string `json:"name"`
	Value       string `json:"value" doc:"A bare string, or JSON for anything else. A secret one is empty until it is revealed."`
	Secret      bool   `json:"secret"`
	Description string `json:"description,omitempty"`
}
