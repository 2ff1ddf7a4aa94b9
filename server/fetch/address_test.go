package fetch

import (
	"math/rand/v2"
	"net/netip"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Nothing in this file opens a connection.

func TestOnlyPublicAddressesPass(t *testing.T) {
	for _, text := range strings.Fields(`0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 100.127.255.255 127.0.0.1 127.255.0.9 168.63.129.16 169.254.1.1
		172.16.0.1 172.31.255.255 192.0.0.8 192.168.1.1 198.19.0.1 224.0.0.1 240.0.0.1 255.255.255.255
		:: ::1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 ::10.0.0.1 ::ffff:0:10.0.0.1 64:ff9b:1::10.0.0.1 2002:a00:1:: 2001::1`) {
		assert.False(t, isPublic(netip.MustParseAddr(text)), text)
		if netip.MustParseAddr(text).Is4() {
			assert.False(t, isPublic(netip.MustParseAddr("::ffff:"+text)), "mapped "+text)
			assert.False(t, isPublic(netip.MustParseAddr("64:ff9b::"+text)), "translated "+text)
		}
	}
	for _, text := range strings.Fields("203.0.113.5 100.63.255.255 100.128.0.0 172.32.0.1 2001:db8::1 64:ff9b::203.0.113.5") {
		assert.True(t, isPublic(netip.MustParseAddr(text)), text)
	}
	assert.False(t, isPublic(netip.Addr{}))
}

func TestPolicy(t *testing.T) {
	allowed := []string{"files.example", "store.example:9000", "localhost", "[::1]:80", "10.0.0.1"}
	for _, c := range []struct {
		offline        bool
		host, port, ip string
		want           string
	}{
		{false, "other.example", "443", "203.0.113.5", "passes"},
		{false, "other.example", "443", "10.0.0.1", "refused at dial"},
		{false, "FILES.example", "81", "10.0.0.2", "passes"},
		{false, "sub.files.example", "81", "10.0.0.2", "refused at dial"},
		{false, "store.example", "9000", "10.0.0.2", "passes"},
		{false, "store.example", "9001", "10.0.0.2", "refused at dial"},
		{false, "0:0::1", "80", "::1", "passes"},
		{false, "2130706433", "80", "127.0.0.1", "refused at dial"},
		{true, "localhost", "80", "127.0.0.1", "passes"},
		{true, "localhost", "80", "203.0.113.5", "refused at dial"},
		{true, "127.0.0.1", "80", "127.0.0.1", "not looked up"},
		{true, "10.0.0.1", "80", "10.0.0.1", "not looked up"},
		{true, "files.example", "80", "127.0.0.1", "not looked up"},
		{true, "other.example", "443", "203.0.113.5", "not looked up"},
	} {
		got := "passes"
		if check, err := (policy{allowed, c.offline}).guard(c.host, c.port); err != nil {
			got = "not looked up"
		} else if check(netip.MustParseAddr(c.ip)) != nil {
			got = "refused at dial"
		}
		assert.Equal(t, c.want, got, "%v", c)
	}
}

func TestAnEntryHasOneSpelling(t *testing.T) {
	for text, want := range map[string]string{
		"Files.Example": "files.example", "my_store:09000": "my_store:9000", "[::1]": "::1", "[0::1]:80": "[::1]:80", "例子.example": "xn--fsqu00a.example",
		"http://a.example": "", "a.example/b": "", "*.example": "", "a:0": "", "a:65536": "", "a:": "", ":80": "", "10.0.0.0/8": "", "10.0.0.256": "", "a b": "", "u@a": "",
	} {
		entry, ok := canonicalEntry(text)
		if assert.Equal(t, want != "", ok, text) && ok {
			assert.Equal(t, want, entry)
		}
	}
	random, parts := rand.New(rand.NewPCG(1, 2)), []string{"a", "B", "1", "80", ".", ":", "::", "[", "]", "-", "例", " ", "%", "\n"}
	for range 5000 {
		var text string
		for range 1 + random.IntN(6) {
			text += parts[random.IntN(len(parts))]
		}
		if entry, ok := canonicalEntry(text); ok {
			again, _ := canonicalEntry(entry)
			require.Equal(t, []string{entry}, strings.Fields(again), text)
		}
	}
}
