package webhooks

import (
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"stackwright/server/outbound"
	"stackwright/server/problem"
)

const maxURLLength = 2048

// metadataServices are the clouds' credential services that lie outside the link-local ranges.
var metadataServices = []netip.Addr{netip.MustParseAddr("100.100.100.200"), netip.MustParseAddr("fd00:ec2::254")}

// checkIP refuses an address that no notice may go to. Private networks are allowed: that is where receivers live.
func checkIP(ip netip.Addr, offline bool) error {
	if offline && !ip.IsLoopback() {
		return problem.Refuse(problem.Invalid, "webhooks.offline").At("url")
	}
	ip = outbound.Destination(ip)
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
	parsed, ok := outbound.ParseURL(address)
	if !ok || strings.Contains(address, " ") {
		return "", problem.Refuse(problem.Invalid, "webhooks.url_invalid").At("url")
	}
	origin = parsed.Scheme + "://" + parsed.Host
	if ip, err := netip.ParseAddr(parsed.Hostname()); err == nil {
		return origin, checkIP(ip, offline)
	}
	if offline && !outbound.IsLoopback(parsed.Hostname()) {
		return "", problem.Refuse(problem.Invalid, "webhooks.offline").At("url")
	}
	return origin, nil
}
