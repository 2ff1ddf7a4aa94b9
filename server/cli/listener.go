package cli

import (
	"errors"
	"fmt"
	"net/netip"
	"strings"

	"github.com/spf13/pflag"

	"stackwright/server"
)

func addListenerFlags(flags *pflag.FlagSet, config *server.Config) {
	flags.StringVar(&config.TLSCert, "tls-cert", "", "PEM `file` of the certificate and its chain, to serve HTTPS; read again when it changes")
	flags.StringVar(&config.TLSKey, "tls-key", "", "PEM `file` of the certificate's key")
	flags.Var((*networks)(&config.TrustedProxies), "trusted-proxies", "`addresses` or networks of reverse proxies, with commas, whose X-Forwarded headers are believed")
}

func checkListenerFlags(config server.Config) error {
	if (config.TLSCert == "") != (config.TLSKey == "") {
		return usageError{errors.New("--tls-cert and --tls-key go together")}
	}
	return nil
}

// networks is a flag's list of addresses and CIDR blocks.
type networks []netip.Prefix

func (n *networks) Set(list string) error {
	for _, item := range strings.Fields(strings.ReplaceAll(list, ",", " ")) {
		network, err := netip.ParsePrefix(item)
		if address, notOne := netip.ParseAddr(item); notOne == nil {
			network, err = address.Unmap().Prefix(address.Unmap().BitLen())
		}
		if err != nil {
			return fmt.Errorf("%q is neither an address nor a network such as 10.0.0.0/8", item)
		}
		*n = append(*n, network)
	}
	return nil
}

func (n *networks) String() string { return strings.Trim(fmt.Sprint([]netip.Prefix(*n)), "[]") }

func (*networks) Type() string { return "list of addresses" }
