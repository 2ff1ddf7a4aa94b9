package console

import (
	"net/http"
	"slices"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/archive"
	"stackwright/server/auth"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/profiles"
	"stackwright/views"
)

func (c *Console) registerProfiles(signedIn *echo.Group) {
	signedIn.GET("/profiles", c.listProfiles)
	signedIn.GET(views.NewProfileURL, c.showNewProfile)
	signedIn.POST(views.NewProfileURL, c.uploadProfile)
	signedIn.GET("/profiles/:profile", c.showProfile)
	signedIn.GET("/profiles/:profile/download", c.downloadProfile)
	signedIn.POST("/profiles/:profile/delete", c.deleteProfile)
	signedIn.GET("/designer/api/profiles", c.sendProfiles)
}

func (c *Console) listProfiles(e echo.Context) error {
	list, err := c.services.Profiles.List(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.ProfileList(list))
}

// sendProfiles tells the designer what a blueprint can import.
func (c *Console) sendProfiles(e echo.Context) error {
	list, err := c.services.Profiles.List(asking(e))
	if err != nil {
		return err
	}
	type importable struct {
		Name        string `json:"name"`
		Description string `json:"description"`
		Version     string `json:"toscaVersion"`
		BuiltIn     bool   `json:"builtIn"`
	}
	offered := make([]importable, len(list))
	for i, profile := range list {
		offered[i] = importable{profile.Name, lang(e).Say(profile.Description), profile.Version, profile.BuiltIn}
	}
	e.Response().Header().Set(echo.HeaderCacheControl, "no-store")
	return e.JSON(http.StatusOK, map[string]any{"profiles": offered, "manage": views.SectionProfiles})
}

func newProfilePage(e echo.Context, form views.Form) templ.Component {
	return views.NewProfile(form, views.FileLimit{Bytes: profiles.MaxSize, Message: lang(e).Error(profiles.TooLarge())})
}

func (c *Console) showNewProfile(e echo.Context) error {
	if err := auth.MustBeAdmin(actor(e)); err != nil {
		return err
	}
	return c.render(e, http.StatusOK, newProfilePage(e, views.Form{}))
}

func (c *Console) uploadProfile(e echo.Context) error {
	ctx, who := asking(e)
	var profile model.Profile
	file, err := c.postedProfile(e)
	if err == nil {
		profile, err = c.services.Profiles.Upload(ctx, who, posted(e, "name"), file)
	}
	if err != nil {
		return c.renderRefused(e, err, func(form views.Form) templ.Component { return newProfilePage(e, form) })
	}
	return done(e, "console.done.profile_uploaded", views.ProfileURL(profile.Name))
}

// postedProfile fetches nothing for someone who may not upload.
func (c *Console) postedProfile(e echo.Context) (model.File, error) {
	if auth.MustBeAdmin(actor(e)) != nil {
		return model.File{}, nil //nolint:nilerr // the service refuses them, and records it
	}
	extensions := slices.DeleteFunc(language.Extensions(), func(extension string) bool {
		return language.FormatOf(extension) == model.HCL && !archive.Is(extension)
	})
	file, err := c.chosenFile(e, profiles.MaxSize, extensions...)
	switch {
	case err != nil:
		return model.File{}, err
	case file == nil:
		return model.File{}, noFileChosen().At("file")
	}
	return *file, nil
}

func (c *Console) profileView(e echo.Context) (views.ProfileView, error) {
	ctx, who := asking(e)
	contents, err := c.services.Profiles.Contents(ctx, who, unescapedParam(e, "profile"))
	return views.ProfileView{ProfileContents: contents, File: e.QueryParam("file"), Page: pagingOf(e, 0).Number}, err
}

func (c *Console) showProfile(e echo.Context) error {
	view, err := c.profileView(e)
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.ProfilePage(view))
}

func (c *Console) downloadProfile(e echo.Context) error {
	ctx, who := asking(e)
	_, file, err := c.services.Profiles.Load(ctx, who, unescapedParam(e, "profile"))
	if err != nil {
		return err
	}
	return sendFile(e, file)
}

func (c *Console) deleteProfile(e echo.Context) error {
	ctx, who := asking(e)
	outcome := c.services.Profiles.Delete(ctx, who, unescapedParam(e, "profile"))
	if outcome == nil {
		return done(e, "console.done.profile_deleted", string(views.SectionProfiles))
	}
	view, err := c.profileView(e)
	if err != nil {
		return outcome
	}
	return c.renderRefused(e, outcome, func(form views.Form) templ.Component {
		view.Form = form
		return views.ProfilePage(view)
	})
}
