package webhooks

import (
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/problem"
)

const maxURLLength = 2048

// metadataServices are the clouds' credential services that lie outside the link-local ranges.
var metadataServices = []netip.Addr{netip.MustParseAddr("100.100.100.200"), netip.MustParseAddr("fd00:ec2::254")}

// nat64 addresses end in the IPv4 address that they lead to.
var nat64 = netip.MustParsePrefix("64:ff9b::/96")

// checkIP refuses an address that no notice may go to. Private networks are allowed: that is where receivers live.
func checkIP(ip netip.Addr, offline bool) error {
	ip = ip.WithZone("").Unmap()
	if offline && !ip.IsLoopback() {
		return problem.Refuse(problem.Invalid, "webhooks.offline").At("url")
	}
	if nat64.Contains(ip) {
		ip = netip.AddrFrom4([4]byte(ip.AsSlice()[12:]))
	}
	if ip.IsLinkLocalUnicast() || ip.IsMulticast() || ip.IsUnspecified() || slices.Contains(metadataServices, ip) {
		return problem.Refuse(problem.Invalid, "webhooks.address_refused").At("url")
	}
	return nil
}

// checkURL refuses what can be refused without looking a name up, and returns the scheme and host. It never quotes the URL.
func checkURL(address string, offline bool) (origin string, err error) {
	if len(address) > maxURLLength {
		return "", problem.Refuse(problem.Invalid, "webhooks.url_too_long", "max", strconv.Itoa(maxURLLength)).At("url")
	}
	parsed, err := url.Parse(address)
	if err != nil || !isWebAddress(parsed) || strings.Contains(address, " ") {
		return "", problem.Refuse(problem.Invalid, "webhooks.url_invalid").At("url")
	}
	origin = parsed.Scheme + "://" + parsed.Host
	if ip, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		return origin, checkIP(ip, offline)
	}
	if offline && !strings.EqualFold(parsed.Hostname(), "localhost") {
		return "", problem.Refuse(problem.Invalid, "webhooks.offline").At("url")
	}
	return origin, nil
}

func isWebAddress(address *url.URL) bool {
	port, err := strconv.ParseUint(address.Port(), 10, 16)
	return (address.Scheme == "http" || address.Scheme == "https") && address.Hostname() != "" && (address.Port() == "" || err == nil && port > 0)
}
