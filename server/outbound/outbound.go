// Package outbound makes requests to URLs that users gave, for webhooks and for fetching files.
// Each caller says which addresses it may reach.
package outbound

import (
	"context"
	"crypto/tls"
	"errors"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strconv"
	"strings"
	"syscall"
	"time"
)

// ParseURL reads an http or https URL that has a host. It gives no error, as that would quote the URL.
func ParseURL(address string) (parsed *url.URL, ok bool) {
	parsed, err := url.Parse(address)
	return parsed, err == nil && IsWeb(parsed)
}

// IsWeb reports whether a URL is http or https, with a host and no impossible port.
func IsWeb(address *url.URL) bool {
	port, err := strconv.ParseUint(address.Port(), 10, 16)
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != "" && (address.Port() == "" || err == nil && port > 0)
}

// IsLoopback reports whether a host is known to be this machine without asking a name server.
func IsLoopback(host string) bool {
	ip, _ := netip.ParseAddr(host)
	return ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// nat64 addresses end in the IPv4 address that they lead to.
var nat64 = netip.MustParsePrefix("64:ff9b::/96")

// Destination is where an address leads: for a mapped or translated one, the IPv4 address inside it.
func Destination(ip netip.Addr) netip.Addr {
	if ip = ip.WithZone("").Unmap(); nat64.Contains(ip) {
		return netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	return ip
}

// Guard sees a URL's host and port before the name is looked up. It refuses them, or returns the check of their addresses.
type Guard func(host, port string) (check func(netip.Addr) error, err error)

// NewTransport checks each address as it is dialled, since a name can lead elsewhere by then.
// It uses no proxy, which would hide the address, and keeps no connection, which would outlast the check.
func NewTransport(guard Guard) *http.Transport {
	dial := func(ctx context.Context, network, address string) (net.Conn, error) {
		host, port, err := net.SplitHostPort(address)
		if err != nil {
			return nil, err
		}
		check, err := guard(host, port)
		if err != nil {
			return nil, err
		}
		dialer := net.Dialer{Control: func(_, dialled string, _ syscall.RawConn) error {
			target, err := netip.ParseAddrPort(dialled)
			if err != nil {
				return err
			}
			return check(target.Addr())
		}}
		return dialer.DialContext(ctx, network, address)
	}
	return &http.Transport{DialContext: dial, DisableKeepAlives: true, TLSHandshakeTimeout: handshakeLimit, MaxResponseHeaderBytes: 64 << 10}
}

// handshakeLimit ends a handshake that goes on after its request has given up.
const handshakeLimit = 30 * time.Second

// Cause names why a request failed, in place of the error's text, which quotes the URL.
// It is no_host, certificate, timeout or unreachable.
func Cause(err error) string {
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "no_host"
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "certificate"
	}
	if failure, ok := errors.AsType[net.Error](err); ok && failure.Timeout() {
		return "timeout"
	}
	return "unreachable"
}
