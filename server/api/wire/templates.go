package wire

import "time"

// TemplateQuery narrows the library.
type TemplateQuery struct {
	Search string `json:"search,omitempty"`
	Show   string `json:"show,omitempty" enum:"own,public" doc:"Both when left out."`
	Paging
}

// Template is a name with immutable versions.
type Template struct {
	ID          string          `json:"id"`
	Name        string          `json:"name"`
	Description string          `json:"description"`
	Public      bool            `json:"public" doc:"It ships with the product and cannot be changed."`
	Latest      TemplateVersion `json:"latest"`
	CreatedAt   time.Time       `json:"created_at"`
	UpdatedAt   time.Time       `json:"updated_at"`
}

// TemplateVersion is one saved text of a template.
type TemplateVersion struct {
	Number    int       `json:"number" doc:"2 is V2."`
	Note      string    `json:"note"`
	Format    string    `json:"format" enum:"blueprint,hcl"`
	FileName  string    `json:"file_name"`
	Size      int       `json:"size"`
	Errors    int       `json:"errors" doc:"The problems that would stop a deployment: unfinished work can be saved."`
	CreatedBy string    `json:"created_by"`
	CreatedAt time.Time `json:"created_at"`
}

// Templates is a page of the library.
type Templates struct {
	Templates []Template `json:"templates"`
	More
}

// Push saves a file or an archive as a template's next version, and creates the template if there is none.
type Push struct {
	TemplateName string `json:"template_name"`
	File         File   `json:"file" required:"true"`
	Description  string `json:"description,omitempty" doc:"Read only for a new template."`
	Note         string `json:"note,omitempty"`
}

// Pushed tells what a Push did.
type Pushed struct {
	Outcome  string    `json:"outcome" enum:"created,updated,unchanged" doc:"Content equal to the latest version's adds no version."`
	Template Template  `json:"template"`
	Problems []Problem `json:"problems" doc:"Filled when the version has errors."`
}

// TemplateRef names a version of a template.
type TemplateRef struct {
	TemplateName string `json:"template_name"`
	Version      int    `json:"version,omitempty" min:"1" doc:"The latest when left out."`
	Format       string `json:"format,omitempty" enum:"csar" doc:"With csar, a standard TOSCA blueprint comes as a CSAR, with the profiles that it imports."`
}

// TemplateContent is a version with its file, exactly as it was saved unless a CSAR was asked for.
type TemplateContent struct {
	Version TemplateVersion `json:"version"`
	File    File            `json:"file"`
}
