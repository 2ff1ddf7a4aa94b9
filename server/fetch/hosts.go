package fetch

import (
	"context"
	"errors"
	"net"
	"net/netip"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/idna"

	"stackwright/server/audit"
	"stackwright/server/auth"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/store"
)

const (
	hostsSetting = "fetch.allowed_hosts"
	maxHosts     = 200
)

// Offline reports whether only allowed hosts on loopback can be fetched from.
func (s *Service) Offline() bool { return s.options.Offline }

// AllowedHosts lists, for an admin, the hosts that may be fetched from though they are not public.
func (s *Service) AllowedHosts(ctx context.Context, actor model.Actor) ([]string, error) {
	if err := auth.MustBeAdmin(actor); err != nil {
		return nil, err
	}
	return s.allowed(ctx)
}

func (s *Service) allowed(ctx context.Context) ([]string, error) {
	stored, err := s.db.Setting(ctx, hostsSetting)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return strings.Fields(stored), err
}

// SetAllowedHosts replaces the list. Each line is blank, a host, which allows all its ports, or host:port.
// A refusal is at the field "hosts", and gives the line but not its text: that may be a pasted URL.
func (s *Service) SetAllowedHosts(ctx context.Context, actor model.Actor, lines ...string) (err error) {
	trace := audit.Begin(ctx, s.db, actor, "host", "updateAllowedHosts")
	defer trace.End(&err)
	if err := auth.MustBeAdmin(actor); err != nil {
		return err
	}
	var hosts []string
	for i, line := range lines {
		line = strings.TrimSpace(line)
		switch entry, ok := canonicalEntry(line); {
		case line == "" || ok && slices.Contains(hosts, entry):
		case !ok:
			return problem.Refuse(problem.Invalid, "fetch.hosts.invalid", "line", strconv.Itoa(i+1)).At("hosts")
		case len(hosts) == maxHosts:
			return problem.Refuse(problem.Invalid, "fetch.hosts.too_many", "max", strconv.Itoa(maxHosts)).At("hosts")
		default:
			hosts = append(hosts, entry)
		}
	}
	trace.With("count", strconv.Itoa(len(hosts))).WithList("hosts", hosts)
	return s.db.SaveSetting(ctx, hostsSetting, strings.Join(hosts, "\n"))
}

// canonicalEntry spells a host or host:port in the one way that it is stored and compared.
func canonicalEntry(text string) (entry string, ok bool) {
	host, port, err := net.SplitHostPort(text)
	if err != nil {
		return canonicalHost(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"))
	}
	host, ok = canonicalHost(host)
	number, err := strconv.ParseUint(port, 10, 16)
	return net.JoinHostPort(host, strconv.FormatUint(number, 10)), ok && err == nil && number > 0
}

const maxHostLength = 253

// hostName ends in a label that is no number, which keeps out a mistyped address.
var hostName = regexp.MustCompile(`^([\w-]+\.)*[\w-]*[a-z][\w-]*\.?$`)

// hostNames lets in the underscores that container names have.
var hostNames = idna.New(idna.MapForLookup(), idna.StrictDomainName(false), idna.CheckHyphens(false))

// canonicalHost returns nothing for what is no host.
func canonicalHost(host string) (name string, ok bool) {
	if ip, err := netip.ParseAddr(host); err == nil && ip.Zone() == "" {
		return ip.String(), true
	}
	if len(host) > maxHostLength {
		return "", false
	}
	if name, err := hostNames.ToASCII(host); err == nil && hostName.MatchString(name) {
		return name, true
	}
	return "", false
}
