package server

import (
	"bytes"
	"crypto/tls"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"
)

// certificate follows a pair of PEM files, so that a renewal needs no restart.
type certificate struct {
	certFile, keyFile string
	log               *slog.Logger

	mu          sync.Mutex
	current     *tls.Certificate
	cert, key   []byte
	lastFailure string
}

// tlsConfig is nil for a server that speaks plain HTTP.
func tlsConfig(config Config) (*tls.Config, error) {
	if config.TLSCert == "" && config.TLSKey == "" {
		return nil, nil
	}
	followed := &certificate{certFile: config.TLSCert, keyFile: config.TLSKey, log: config.Log}
	if err := followed.load(); err != nil {
		return nil, fmt.Errorf("--tls-cert and --tls-key: %w", err)
	}
	return &tls.Config{MinVersion: tls.VersionTLS12, GetCertificate: followed.get}, nil
}

// get keeps the last good pair while the files are unusable, as they are between a renewal's two writes.
func (c *certificate) get(*tls.ClientHelloInfo) (*tls.Certificate, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if err := c.load(); err == nil {
		c.lastFailure = ""
	} else if err.Error() != c.lastFailure {
		c.lastFailure = err.Error()
		c.log.Warn("the TLS files are unusable, so the earlier certificate stays", "error", err)
	}
	return c.current, nil
}

// load compares contents, which costs less than a handshake and holds however the files were replaced.
func (c *certificate) load() error {
	cert, certErr := os.ReadFile(c.certFile)
	key, keyErr := os.ReadFile(c.keyFile)
	if err := errors.Join(certErr, keyErr); err != nil || c.current != nil && bytes.Equal(cert, c.cert) && bytes.Equal(key, c.key) {
		return err
	}
	pair, err := tls.X509KeyPair(cert, key)
	if err != nil {
		return err
	}
	c.current, c.cert, c.key = &pair, cert, key
	c.log.Info("loaded the TLS certificate", "expires", pair.Leaf.NotAfter)
	return nil
}
