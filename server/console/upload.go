package console

import (
	"bytes"
	"errors"
	"io"
	"net/http"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/language"
	"stackwright/server/limits"
	"stackwright/server/model"
	"stackwright/server/templates"
	"stackwright/views"
)

func templateLimit(e echo.Context) views.FileLimit {
	return views.FileLimit{Bytes: limits.FileBytes.Value(), Message: lang(e).Error(templates.TooLarge())}
}

// postedFile returns the file that was chosen in a form's field, or nil. The form's own limit bounds its size.
func postedFile(e echo.Context, field string) (*model.File, error) {
	file, header, err := e.Request().FormFile(field)
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	defer file.Close()
	content, err := io.ReadAll(file)
	return &model.File{Name: header.Filename, Content: content}, err
}

// withUpload calls store with the form's file and fields.
func (c *Console) withUpload(e echo.Context, store func(templates.Upload) error) error {
	file, err := c.chosenFile(e, int64(limits.FileBytes.Value()), language.Extensions()...)
	if err != nil {
		return err
	}
	if file == nil {
		return noFileChosen().At("file")
	}
	return store(templates.Upload{
		FileName: file.Name, Content: bytes.NewReader(file.Content),
		Name: hyphenated(posted(e, "name")), Description: posted(e, "description"), Note: posted(e, "note"),
	})
}

func (c *Console) showUpload(e echo.Context) error {
	return c.render(e, http.StatusOK, views.Upload(views.Form{}, templateLimit(e)))
}

func (c *Console) uploadTemplate(e echo.Context) error {
	ctx, who := asking(e)
	err := c.withUpload(e, func(upload templates.Upload) error {
		template, err := c.services.Templates.Upload(ctx, who, upload)
		if err != nil {
			return err
		}
		return done(e, "console.done.uploaded", views.TemplateURL(template.ID, 0))
	})
	return c.renderRefused(e, err, func(form views.Form) templ.Component { return views.Upload(form, templateLimit(e)) })
}

func (c *Console) showUploadVersion(e echo.Context) error {
	template, err := c.templateOf(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.UploadVersion(template, views.Form{}, templateLimit(e)))
}

func (c *Console) uploadVersion(e echo.Context) error {
	ctx, who := asking(e)
	template, err := c.templateOf(e)
	if err != nil {
		return err
	}
	err = c.withUpload(e, func(upload templates.Upload) error {
		if _, err := c.services.Templates.UploadVersion(ctx, who, template.ID, upload); err != nil {
			return err
		}
		return done(e, "console.done.uploaded", views.TemplateURL(template.ID, 0))
	})
	return c.renderRefused(e, err, func(form views.Form) templ.Component {
		return views.UploadVersion(template, form, templateLimit(e))
	})
}
