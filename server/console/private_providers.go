package console

import (
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"stackwright/server/auth"
	"stackwright/server/engine"
	"stackwright/server/problem"
	"stackwright/server/providers"
	"stackwright/views"
)

const (
	privateProviderRoute = views.PrivateProvidersURL + "/:name"
	privateVersionRoute  = privateProviderRoute + "/versions/:version"
)

func (c *Console) registerPrivateProviders(signedIn *echo.Group) {
	signedIn.GET(views.PrivateProvidersURL, c.listPrivateProviders)
	signedIn.GET(views.NewPrivateProviderURL, func(e echo.Context) error { return c.showBinaryForm(e, newPrivateProviderPage(e)) })
	signedIn.POST(views.NewPrivateProviderURL, c.createPrivateProvider)
	signedIn.GET(privateProviderRoute, func(e echo.Context) error { return c.showPrivateProvider(e, nil) })
	signedIn.POST(privateProviderRoute+"/description", c.describePrivateProvider)
	signedIn.POST(privateProviderRoute+"/delete", c.deletePrivateProvider)
	signedIn.GET(privateProviderRoute+"/versions", func(e echo.Context) error { return c.showBinaryForm(e, newPrivateVersionPage(e)) })
	signedIn.POST(privateProviderRoute+"/versions", c.createPrivateProviderVersion)
	signedIn.GET(privateVersionRoute+"/binary", func(e echo.Context) error { return c.showBinaryForm(e, attachBinaryPage(e)) })
	signedIn.POST(privateVersionRoute+"/binary", c.attachProviderBinary)
	signedIn.POST(privateVersionRoute+"/delete", c.deletePrivateProviderVersion)
}

func (c *Console) listPrivateProviders(e echo.Context) error {
	list, err := c.services.Providers.ListPrivate(asking(e))
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, views.PrivateProviderList(list))
}

// showPrivateProvider shows a provider, under the refusal if there is one.
func (c *Console) showPrivateProvider(e echo.Context, refused error) error {
	if problem.Is(refused, problem.Forbidden) {
		return refused
	}
	ctx, who := asking(e)
	provider, err := c.services.Providers.Private(ctx, who, e.Param("name"))
	if err != nil {
		return err
	}
	if refused == nil {
		return c.render(e, http.StatusOK, views.PrivateProviderPage(provider, views.Form{}))
	}
	return c.renderRefused(e, refused, func(form views.Form) templ.Component { return views.PrivateProviderPage(provider, form) })
}

func binaryRules(e echo.Context) views.BinaryRules {
	return views.BinaryRules{
		Limit:    views.FileLimit{Bytes: providers.MaxBinarySize, Message: lang(e).Error(providers.BinaryTooLarge())},
		Platform: engine.Platform,
	}
}

func newPrivateProviderPage(e echo.Context) func(views.Form) templ.Component {
	return func(form views.Form) templ.Component { return views.NewPrivateProvider(form, binaryRules(e)) }
}

func newPrivateVersionPage(e echo.Context) func(views.Form) templ.Component {
	return func(form views.Form) templ.Component {
		return views.NewPrivateProviderVersion(e.Param("name"), form, binaryRules(e))
	}
}

func attachBinaryPage(e echo.Context) func(views.Form) templ.Component {
	return func(form views.Form) templ.Component {
		return views.AttachProviderBinary(e.Param("name"), providerVersionParam(e), form, binaryRules(e))
	}
}

// providerVersionParam undoes the escaping of a version's plus sign, which some clients apply.
func providerVersionParam(e echo.Context) string {
	version, _ := url.PathUnescape(e.Param("version")) // no version is named ""
	return version
}

// showBinaryForm shows an admin an empty form, if what its address names exists.
func (c *Console) showBinaryForm(e echo.Context, page func(views.Form) templ.Component) error {
	ctx, who := asking(e)
	err := auth.MustBeAdmin(who)
	if name := e.Param("name"); err == nil && e.Param("version") != "" {
		_, err = c.services.Providers.PrivateVersion(ctx, who, name, providerVersionParam(e))
	} else if err == nil && name != "" {
		_, err = c.services.Providers.Private(ctx, who, name)
	}
	if err != nil {
		return err
	}
	return c.render(e, http.StatusOK, page(views.Form{}))
}

// refuseBinaryForm first takes the rest of an admin's file, as a browser that is cut off while sending shows no reply.
func (c *Console) refuseBinaryForm(e echo.Context, err error, page func(views.Form) templ.Component) error {
	if actor(e).Admin && streamedFile(e) != nil {
		_, _ = io.Copy(io.Discard, e.Request().Body)
	}
	if problem.Is(err, problem.NotFound) {
		return err
	}
	return c.renderRefused(e, err, page)
}

func postedBinary(e echo.Context) *providers.Binary {
	file := streamedFile(e)
	if file == nil {
		return nil
	}
	return &providers.Binary{FileName: file.FileName(), Content: file, SHA256: posted(e, "sha256")}
}

func postedProviderVersion(e echo.Context) providers.VersionRequest {
	return providers.VersionRequest{
		Version:     postedVersion(e),
		Description: strings.TrimSpace(posted(e, "version_description")), FunctionGraphURN: strings.TrimSpace(posted(e, "function_graph_urn")),
		Binary: postedBinary(e),
	}
}

func (c *Console) createPrivateProvider(e echo.Context) error {
	ctx, who := asking(e)
	request := providers.PrivateRequest{
		Name: strings.ToLower(hyphenated(posted(e, "name"))), Description: strings.TrimSpace(posted(e, "description")), First: postedProviderVersion(e),
	}
	if agency := strings.TrimSpace(posted(e, "agency")); strings.Contains(agency, ":") {
		request.AgencyURN = agency
	} else {
		request.AgencyName = agency
	}
	provider, err := c.services.Providers.CreatePrivate(ctx, who, request)
	if err != nil {
		return c.refuseBinaryForm(e, err, newPrivateProviderPage(e))
	}
	return done(e, "console.done.saved", views.PrivateProviderURL(provider.Name))
}

func (c *Console) createPrivateProviderVersion(e echo.Context) error {
	ctx, who := asking(e)
	version, err := c.services.Providers.CreatePrivateVersion(ctx, who, e.Param("name"), postedProviderVersion(e))
	if err != nil {
		return c.refuseBinaryForm(e, err, newPrivateVersionPage(e))
	}
	return done(e, "console.done.saved", views.PrivateProviderURL(version.ProviderName))
}

func (c *Console) attachProviderBinary(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Providers.AttachBinary(ctx, who, e.Param("name"), providerVersionParam(e), postedBinary(e)); err != nil {
		return c.refuseBinaryForm(e, err, attachBinaryPage(e))
	}
	return done(e, "console.done.provider_binary_attached", views.PrivateProviderURL(e.Param("name")))
}

func (c *Console) describePrivateProvider(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Providers.DescribePrivate(ctx, who, e.Param("name"), strings.TrimSpace(posted(e, "description"))); err != nil {
		return c.showPrivateProvider(e, err)
	}
	return done(e, "console.done.saved", views.PrivateProviderURL(e.Param("name")))
}

func (c *Console) deletePrivateProvider(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Providers.DeletePrivate(ctx, who, e.Param("name")); err != nil {
		return c.showPrivateProvider(e, err)
	}
	return done(e, "console.done.private_provider_deleted", views.PrivateProvidersURL)
}

func (c *Console) deletePrivateProviderVersion(e echo.Context) error {
	ctx, who := asking(e)
	if err := c.services.Providers.DeletePrivateVersion(ctx, who, e.Param("name"), providerVersionParam(e)); err != nil {
		return c.showPrivateProvider(e, err)
	}
	return done(e, "console.done.private_provider_version_deleted", views.PrivateProviderURL(e.Param("name")))
}
