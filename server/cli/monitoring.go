package cli

import (
	"errors"
	"io"
	"log/slog"

	"github.com/spf13/pflag"

	"stackwright/server"
)

// logFlags say how a long-running process writes its log.
type logFlags struct{ format, level string }

func addMonitoringFlags(flags *pflag.FlagSet, config *server.Config, log *logFlags) {
	flags.StringVar(&config.MetricsAddr, "metrics-addr", "", "`address` at which /metrics, /healthz and /readyz answer with no key")
	flags.StringVar(&log.format, "log-format", "text", "`format` of the log: text or json")
	flags.StringVar(&log.level, "log-level", "info", "lowest `level` to log: debug, info, warn or error")
}

// open also makes the log the process's default, so that libraries write in the same form.
func (f logFlags) open(out io.Writer) (*slog.Logger, error) {
	var level slog.Level
	if level.UnmarshalText([]byte(f.level)) != nil {
		return nil, usageError{errors.New("--log-level must be debug, info, warn or error")}
	}
	var handler slog.Handler
	switch options := (&slog.HandlerOptions{Level: level}); f.format {
	case "text":
		handler = slog.NewTextHandler(out, options)
	case "json":
		handler = slog.NewJSONHandler(out, options)
	default:
		return nil, usageError{errors.New("--log-format must be text or json")}
	}
	log := slog.New(handler)
	slog.SetDefault(log)
	return log, nil
}
