package script

import (
	"crypto/ed25519"
	"errors"
	"net"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/crypto/ssh"
	"golang.org/x/crypto/ssh/knownhosts"

	"stackwright/server/problem"
)

// KnownHosts judges the keys of hosts.
type KnownHosts struct {
	lines    []string
	callback ssh.HostKeyCallback
}

var faultyLine = regexp.MustCompile(`^knownhosts: .*?:(\d+): `)

// ParseKnownHosts reads text in OpenSSH's format. A refusal names the line, and the field "knownHosts".
func ParseKnownHosts(text string) (*KnownHosts, error) {
	// The library reads only files.
	file, err := os.CreateTemp("", "stackwright-known-hosts-")
	if err != nil {
		return nil, err
	}
	defer os.Remove(file.Name())
	_, err = file.WriteString(text)
	if err := errors.Join(err, file.Close()); err != nil {
		return nil, err
	}
	known := &KnownHosts{lines: strings.Split(text, "\n")}
	if known.callback, err = knownhosts.New(file.Name()); err != nil {
		// The library's only error without a place is of a line that is too long.
		line := strconv.Itoa(1 + slices.IndexFunc(known.lines, func(line string) bool { return len(line) >= 64<<10 }))
		if place := faultyLine.FindStringSubmatch(err.Error()); place != nil {
			line = place[1]
		}
		return nil, problem.Refuse(problem.Invalid, "scripts.ssh.known_hosts_invalid", "line", line).At("knownHosts")
	}
	return known, nil
}

// check runs during the key exchange, before a user's name or anything else is sent.
func (k *KnownHosts) check(endpoint string, remote net.Addr, key ssh.PublicKey) error {
	err := k.callback(endpoint, remote, key)
	if certificate, is := key.(*ssh.Certificate); is && err != nil {
		key = certificate.Key // as in OpenSSH, the key itself may be known
		if _, revoked := errors.AsType[*knownhosts.RevokedError](err); !revoked {
			err = k.callback(endpoint, remote, key)
		}
	}
	if err == nil {
		return nil
	}
	code := "scripts.ssh.key_revoked"
	if mismatch, is := errors.AsType[*knownhosts.KeyError](err); is && len(mismatch.Want) == 0 {
		code = "scripts.ssh.key_unknown"
	} else if is {
		code = "scripts.ssh.key_changed"
	}
	return problem.Refuse(problem.Forbidden, code,
		"host", endpoint, "fingerprint", ssh.FingerprintSHA256(key), "line", knownhosts.Line([]string{endpoint}, key))
}

var (
	plainAlgorithms = []string{
		ssh.KeyAlgoED25519, ssh.KeyAlgoECDSA256, ssh.KeyAlgoECDSA384, ssh.KeyAlgoECDSA521, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256,
	}
	certificateAlgorithms = []string{
		ssh.CertAlgoED25519v01, ssh.CertAlgoECDSA256v01, ssh.CertAlgoECDSA384v01, ssh.CertAlgoECDSA521v01,
		ssh.CertAlgoRSASHA512v01, ssh.CertAlgoRSASHA256v01,
	}
)

// algorithms puts first the types of key that are known for a host, which has several and shows one.
// The others follow, so that a refusal can tell what it has instead.
func (k *KnownHosts) algorithms(endpoint string, remote net.Addr) (preferred []string) {
	// Being shown a key that nobody has, the library lists those that it expected.
	nobodys, _ := ssh.NewPublicKey(make(ed25519.PublicKey, ed25519.PublicKeySize))
	if mismatch, is := errors.AsType[*knownhosts.KeyError](k.callback(endpoint, remote, nobodys)); is {
		for _, wanted := range mismatch.Want {
			switch kind := wanted.Key.Type(); {
			case strings.HasPrefix(strings.TrimSpace(k.lines[wanted.Line-1]), "@cert-authority"):
				preferred = append(preferred, certificateAlgorithms...)
			case kind == ssh.KeyAlgoRSA:
				preferred = append(preferred, ssh.KeyAlgoRSASHA512, ssh.KeyAlgoRSASHA256)
			case slices.Contains(plainAlgorithms, kind):
				preferred = append(preferred, kind)
			}
		}
	}
	return append(preferred, plainAlgorithms...)
}
