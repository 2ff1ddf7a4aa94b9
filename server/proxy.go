package server

import (
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/labstack/echo/v4"
)

// proxies are the networks whose word on a request's client, scheme and host is believed.
type proxies []netip.Prefix

// clientAddress takes the last address of X-Forwarded-For that is no proxy's. The ones before it are the client's
// own claim, and would defeat the limit on failed sign-ins.
func (p proxies) clientAddress() echo.IPExtractor {
	if len(p) == 0 {
		return echo.ExtractIPDirect()
	}
	trusted := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, network := range p {
		address := network.Masked().Addr()
		trusted = append(trusted, echo.TrustIPRange(&net.IPNet{IP: address.AsSlice(), Mask: net.CIDRMask(network.Bits(), address.BitLen())}))
	}
	return echo.ExtractIPFromXFFHeader(trusted...)
}

func (p proxies) sent(request *http.Request) bool {
	peer, err := netip.ParseAddrPort(request.RemoteAddr)
	return err == nil && slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(peer.Addr().Unmap().WithZone("")) })
}

// restore gives a request the host and scheme that its client used, which cookies, origin checks, signatures and
// links depend on. Echo reads the scheme from any of four headers, whoever sent them.
func (p proxies) restore(publicURL string) echo.MiddlewareFunc {
	public, _ := url.Parse(publicURL)
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			request, secure := c.Request(), false
			if p.sent(request) {
				if host := outermost(request, "X-Forwarded-Host"); host != "" {
					request.Host = host
				}
				secure = strings.EqualFold(outermost(request, echo.HeaderXForwardedProto), "https")
			}
			for _, name := range []string{echo.HeaderXForwardedProto, echo.HeaderXForwardedProtocol, echo.HeaderXForwardedSsl, echo.HeaderXUrlScheme} {
				request.Header.Del(name)
			}
			if secure || public != nil && public.Scheme == "https" && strings.EqualFold(public.Host, request.Host) {
				request.Header.Set(echo.HeaderXForwardedProto, "https")
			}
			return next(c)
		}
	}
}

// outermost is what the first of a chain of proxies put in a header.
func outermost(request *http.Request, header string) string {
	first, _, _ := strings.Cut(request.Header.Get(header), ",")
	return strings.TrimSpace(first)
}
