package auth

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"net/netip"
	"slices"
	"time"

	"stackwright/server/model"
	"stackwright/server/problem"
)

// LinkLifetime is how long a signed link can be followed.
const LinkLifetime = 5 * time.Minute

// Link lets its bearer read one thing in the name of an access key.
type Link struct {
	// Target is what to read, and Digest what it was when the link was made.
	Target, Digest string
	// Networks, in CIDR form, are where the link may be followed from. None means anywhere.
	Networks []string
}

type signedLink struct {
	Link
	AccessKey string
	Expires   time.Time
}

// SignLink returns a link's token, which is safe in a URL and tells its bearer nothing.
func (s *Service) SignLink(actor model.Actor, link Link) (string, error) {
	link.Networks = slices.DeleteFunc(slices.Clone(link.Networks), func(network string) bool { return network == "" })
	for _, network := range link.Networks {
		if _, err := netip.ParsePrefix(network); err != nil {
			return "", problem.Refuse(problem.Invalid, "api.link_network", "network", network)
		}
	}
	plain, err := json.Marshal(signedLink{link, actor.Origin.AccessKey, s.now().Add(LinkLifetime)})
	if err != nil {
		return "", err
	}
	sealed, err := s.store.SealLink(plain)
	return base64.RawURLEncoding.EncodeToString(sealed), err
}

// OpenLink returns a token's link, and its key's actor with the roles that they have now.
func (s *Service) OpenLink(ctx context.Context, origin model.Origin, token string) (model.Actor, Link, error) {
	var link signedLink
	content, err := base64.RawURLEncoding.DecodeString(token)
	if err == nil {
		content, err = s.store.UnsealLink(content)
	}
	if err != nil || json.Unmarshal(content, &link) != nil {
		return model.Actor{}, Link{}, problem.Refuse(problem.Forbidden, "api.link_invalid")
	}
	actor, err := s.AuthenticateKey(ctx, origin, link.AccessKey, func(string) error {
		if s.now().After(link.Expires) {
			return problem.Refuse(problem.Forbidden, "api.link_expired")
		}
		from, _ := netip.ParseAddr(origin.SourceIP)
		holds := func(network string) bool { return netip.MustParsePrefix(network).Contains(from.Unmap()) }
		if len(link.Networks) > 0 && !slices.ContainsFunc(link.Networks, holds) {
			return problem.Refuse(problem.Forbidden, "api.link_elsewhere")
		}
		return nil
	})
	return actor, link.Link, err
}
