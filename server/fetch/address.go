package fetch

import (
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/outbound"
	"stackwright/server/problem"
)

// globalIPv6 is all of IPv6 that is handed out for the internet.
var globalIPv6 = netip.MustParsePrefix("2000::/3")

// reserved are the ranges that pass for global unicast, yet are not the internet.
var reserved = []netip.Prefix{
	netip.MustParsePrefix("0.0.0.0/8"),
	netip.MustParsePrefix("100.64.0.0/10"),    // carrier-grade NAT, and some clouds' own services
	netip.MustParsePrefix("168.63.129.16/32"), // Azure's host agent
	netip.MustParsePrefix("192.0.0.0/24"),     // protocol assignments
	netip.MustParsePrefix("198.18.0.0/15"),    // benchmarking
	netip.MustParsePrefix("240.0.0.0/4"),
	netip.MustParsePrefix("2001::/32"), // Teredo, which like 6to4 tunnels to any IPv4 address
	netip.MustParsePrefix("2002::/16"), // 6to4
}

// isPublic reports whether an address leads to the internet, and not to the server or a network of its own.
func isPublic(ip netip.Addr) bool {
	ip = outbound.Destination(ip)
	return ip.IsGlobalUnicast() && !ip.IsPrivate() && (ip.Is4() || globalIPv6.Contains(ip)) &&
		!slices.ContainsFunc(reserved, func(prefix netip.Prefix) bool { return prefix.Contains(ip) })
}

// policy says where one fetch may go.
type policy struct {
	allowed []string
	offline bool
}

// guard is an outbound.Guard. A host is allowed by the name in the URL, whatever that resolves to.
func (p policy) guard(host, port string) (func(netip.Addr) error, error) {
	name, _ := canonicalHost(host)
	number, _ := strconv.Atoi(port)
	named := net.JoinHostPort(name, strconv.Itoa(number))
	isAllowed := slices.Contains(p.allowed, name) || slices.Contains(p.allowed, named)
	refusal := problem.Refuse(problem.Invalid, "fetch.address_refused", "host", net.JoinHostPort(strings.ToLower(host), port))
	if p.offline {
		refusal.Message.Code = "fetch.offline"
		if !isAllowed || !outbound.IsLoopback(host) {
			return nil, refusal
		}
	}
	return func(ip netip.Addr) error {
		if p.offline && !ip.IsLoopback() || !isAllowed && !isPublic(ip) {
			return refusal
		}
		return nil
	}, nil
}
