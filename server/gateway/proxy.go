package gateway

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/stats"
	"google.golang.org/grpc/status"

	"stackwright/server/problem"
)

// proxy serves one provider address.
type proxy struct {
	Provider
	gateway *Gateway
	// addresses has a socket for each address, so that the journal can name the one that the plan does.
	addresses map[string]string

	server   *grpc.Server
	protocol protocol
	schemas  *schemas
	// first answers the calls that need no configuration, and becomes the instance of the first one.
	first *instance
	// launched is closed once first and schemas are set, or else launchErr is.
	launched  chan struct{}
	launchErr error

	mu             sync.Mutex
	configurations map[[sha256.Size]byte]*configuration
	others         []*instance
}

// configuration is one distinct configuration of a provider.
type configuration struct {
	mu       sync.Mutex
	instance *instance
	// reply is that of the Configure that succeeded.
	reply      message
	configured bool
}

func newProxy(gateway *Gateway, provider Provider, socketStem string) *proxy {
	addresses := map[string]string{}
	for i, address := range append([]string{provider.Source}, provider.Aliases...) {
		addresses[fmt.Sprintf("%s-%d.sock", socketStem, i)] = address
	}
	return &proxy{
		Provider: provider, gateway: gateway, addresses: addresses, launched: make(chan struct{}),
		configurations: map[[sha256.Size]byte]*configuration{},
	}
}

func (p *proxy) start(ctx context.Context) error {
	if err := p.learnProtocol(ctx); err != nil {
		return err
	}
	p.server = grpc.NewServer(
		grpc.ForceServerCodecV2(passthrough{}), grpc.UnknownServiceHandler(p.handle), grpc.StatsHandler(sessions{}),
		grpc.MaxRecvMsgSize(maxMessage), grpc.WaitForHandlers(true),
	)
	for socket := range p.addresses {
		listener, err := net.Listen("unix", socket)
		if err != nil {
			return err
		}
		go func() { _ = p.server.Serve(listener) }()
		if err := os.Chmod(socket, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// learnProtocol begins the launch. The engine needs only the protocol, so where that is known the two start side by side.
func (p *proxy) learnProtocol(ctx context.Context) error {
	var known bool
	if p.protocol, known = knownProtocol(p.Launcher); known {
		go p.launchFirst(p.gateway.alive)
		return nil
	}
	switch p.launchFirst(ctx); {
	case p.launchErr == nil:
		p.protocol = p.first.protocol
		return nil
	case ctx.Err() != nil:
		return context.Cause(ctx)
	}
	return problem.Refuse(problem.Unavailable, "engine.provider.start_failed", "provider", p.Source, "reason", p.launchErr.Error())
}

func (p *proxy) launchFirst(ctx context.Context) {
	defer close(p.launched)
	if p.first, p.launchErr = p.launch(ctx); p.launchErr == nil {
		p.launchErr = p.readSchemas(ctx)
	}
	if p.launchErr != nil {
		forgetProtocol(p.Launcher)
	} else {
		rememberProtocol(p.Launcher, p.first.protocol)
	}
}

func (p *proxy) readSchemas(ctx context.Context) (err error) {
	defer recoverAs("the gateway", &err)
	if expected := p.protocol.version; expected != 0 && expected != p.first.protocol.version {
		return errors.New("its program has been replaced by one of another protocol: try again")
	}
	reply, err := p.first.call(ctx, p.first.protocol.schema, nil)
	if err != nil {
		return err
	}
	if !p.Settings.isZero() {
		reply = withOptional(reply, p.Settings.supplies)
	}
	p.schemas = indexSchemas(reply)
	return nil
}

func (p *proxy) launch(ctx context.Context) (launched *instance, err error) {
	defer recoverAs("the provider", &err)
	return p.Launcher.launch(ctx, launchSite{source: p.Source, folder: p.gateway.folder, confine: p.gateway.options.Confine})
}

func (p *proxy) stop() {
	if p.server != nil {
		p.server.Stop() // waits for the handlers, so nothing is launched after it
	}
	if <-p.launched; p.first != nil {
		p.first.close()
	}
	for _, other := range p.others {
		other.close()
	}
}

// handle serves every call. All those that OpenTofu makes of a provider are one request and one reply.
func (p *proxy) handle(_ any, stream grpc.ServerStream) (err error) {
	defer recoverAs("the gateway", &err)
	fullMethod, _ := grpc.MethodFromServerStream(stream)
	method, ok := strings.CutPrefix(fullMethod, p.protocol.service)
	if !ok {
		// The plugin system's own services, such as Shutdown, are not the engine's to use.
		return status.Error(codes.Unimplemented, "not a provider call")
	}
	if <-p.launched; p.launchErr != nil {
		return status.Errorf(codes.FailedPrecondition, "the provider did not start: %v", p.launchErr)
	}
	var request message
	if err := stream.RecvMsg(&request); err != nil {
		return err
	}
	reply, err := p.dispatch(stream.Context(), method, request)
	if err != nil {
		failure := status.Convert(err)
		return status.Error(failure.Code(), string(p.Settings.mask(message(failure.Message()))))
	}
	return stream.SendMsg(p.Settings.maskDiagnostics(method, reply))
}

func (p *proxy) dispatch(ctx context.Context, method string, request message) (message, error) {
	session := ctx.Value(sessionKey{}).(*session)
	target := session.instance.Load()
	if err := p.guard(method, request); err != nil {
		return errorReply(method, "The value was not passed to the provider", err.Error()), nil //nolint:nilerr // told as a diagnostic
	}
	switch {
	case method == p.protocol.schema:
		return p.schemas.reply, nil
	case method == p.protocol.validate:
		return p.validate(ctx, request)
	case method == p.protocol.configure:
		return p.configure(ctx, session, request)
	case target != nil && method == applyMethod:
		return p.apply(target, p.addresses[session.socket], request)
	case target != nil:
		return target.call(ctx, method, request)
	case needsConfiguration[method]:
		// The first instance may belong to another alias, and so to another region or account.
		return nil, status.Error(codes.FailedPrecondition, "the provider is not configured on this connection")
	}
	return p.first.call(ctx, method, request)
}

var needsConfiguration = map[string]bool{
	applyMethod: true, "ReadResource": true, "ReadDataSource": true, "ImportResourceState": true,
}

const badSettings = "The environment's settings do not fit this provider"

func (p *proxy) validate(ctx context.Context, request message) (message, error) {
	own := request.get(validateConfig)
	config, _, err := p.Settings.apply(p.schemas.config, own)
	if err != nil {
		return errorReply(p.protocol.validate, badSettings, err.Error()), nil //nolint:nilerr // told as a diagnostic
	}
	reply, err := p.first.call(ctx, p.protocol.validate, request.replace(validateConfig, config))
	// Protocol 5 echoes the configuration, which now holds credentials.
	return reply.replace(validatePreparedConfig, own), err
}

func (p *proxy) configure(ctx context.Context, session *session, request message) (message, error) {
	config, ignored, err := p.Settings.apply(p.schemas.config, request.get(configureConfig))
	if err != nil {
		return errorReply(p.protocol.configure, badSettings, err.Error()), nil //nolint:nilerr // told as a diagnostic
	}
	for _, name := range ignored {
		p.gateway.warnOnce(ignoredSetting(p.Source, name))
	}
	c := p.configurationOf(config)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.instance == nil {
		if c.instance, err = p.launchOther(ctx); err != nil {
			return nil, err
		}
	}
	if !c.configured {
		if c.reply, err = c.instance.call(ctx, p.protocol.configure, request.replace(configureConfig, config)); err != nil {
			return nil, err
		}
		c.configured = !c.reply.failed(configureDiagnostics)
	}
	if c.configured {
		session.instance.Store(c.instance)
	}
	return c.reply, nil
}

func (p *proxy) configurationOf(config message) *configuration {
	p.mu.Lock()
	defer p.mu.Unlock()
	key := sha256.Sum256(config)
	if p.configurations[key] == nil {
		c := &configuration{}
		if len(p.configurations) == 0 {
			c.instance = p.first
		}
		p.configurations[key] = c
	}
	return p.configurations[key]
}

func (p *proxy) launchOther(ctx context.Context) (*instance, error) {
	other, err := p.launch(ctx)
	if err != nil {
		return nil, fmt.Errorf("start the provider: %w", err)
	}
	p.mu.Lock()
	p.others = append(p.others, other)
	p.mu.Unlock()
	// Some providers set themselves up when asked for their schema.
	if p.schemas.reply.get(schemasCapabilities).integer(schemaCallOptional) == 0 {
		if _, err := other.call(ctx, p.protocol.schema, nil); err != nil {
			return nil, err
		}
	}
	return other, nil
}

// session is one connection of the engine, which opens one for each alias.
type session struct {
	socket   string
	instance atomic.Pointer[instance]
}

type sessionKey struct{}

// sessions gives each connection a session, through the only hook that gRPC has for a connection's context.
type sessions struct{}

func (sessions) TagConn(ctx context.Context, info *stats.ConnTagInfo) context.Context {
	return context.WithValue(ctx, sessionKey{}, &session{socket: info.LocalAddr.String()})
}
func (sessions) TagRPC(ctx context.Context, _ *stats.RPCTagInfo) context.Context { return ctx }
func (sessions) HandleConn(context.Context, stats.ConnStats)                     {}
func (sessions) HandleRPC(context.Context, stats.RPCStats)                       {}
