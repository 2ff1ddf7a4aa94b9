package webhooks

import (
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"stackwright/server/problem"
)

// These tests call the checks as functions, and open no connection.

func code(err error) string {
	if err == nil {
		return ""
	}
	return problem.AsRefusal(err).Message.Code
}

func TestWhichAddressesAreRefused(t *testing.T) {
	const refused, offline = "webhooks.address_refused", "webhooks.offline"
	for address, want := range map[string][2]string{
		"127.0.0.1": {}, "::1": {}, "::ffff:127.0.0.1": {},
		"10.0.0.1": {"", offline}, "192.0.2.1": {"", offline}, "2001:db8::1": {"", offline},
		"169.254.0.1": {refused, offline}, "::ffff:169.254.0.1": {refused, offline}, "64:ff9b::a9fe:1": {refused, offline},
		"fe80::1%eth0": {refused, offline}, "224.0.0.1": {refused, offline}, "0.0.0.0": {refused, offline}, "::": {refused, offline},
	} {
		ip := netip.MustParseAddr(address)
		assert.Equal(t, want, [2]string{code(checkIP(ip, false)), code(checkIP(ip, true))}, address)
	}
	for _, ip := range metadataServices {
		assert.Equal(t, refused, code(checkIP(ip, false)))
	}
}

func TestWhichURLsAreRefused(t *testing.T) {
	for address, want := range map[string]string{
		"HTTP://LocalHost:9/a?b": "", "https://user:word@[::1]/": "",
		"": "webhooks.url_invalid", "localhost/a": "webhooks.url_invalid", "ftp://localhost": "webhooks.url_invalid", "http:///a": "webhooks.url_invalid",
		"http://localhost:99999": "webhooks.url_invalid", "http://localhost/a b": "webhooks.url_invalid", "http://localhost/\r\nA:b": "webhooks.url_invalid",
		"https://receiver.invalid": "webhooks.offline", "http://localhost@receiver.invalid": "webhooks.offline",
		"http://localhost/" + strings.Repeat("a", maxURLLength): "webhooks.url_too_long",
	} {
		_, err := checkURL(address, true)
		assert.Equal(t, want, code(err), address)
	}
}

func TestOnlyTheHostOfAURLIsEverRepeated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(parts ...string) string { return parts[random.IntN(len(parts))] }
	for range 2000 {
		address := pick("http://", "https://", "://", "") + pick("", "marker@", "a:marker@") + pick("localhost", "[::1]", "[", "主机.invalid") +
			pick("", ":80", ":marker") + pick("", "/marker", "?marker", "#marker", "/%marker")
		origin, err := checkURL(address, random.IntN(2) == 0)
		if err != nil {
			origin += err.Error()
		}
		assert.NotContains(t, origin, "marker", address)
	}
}
