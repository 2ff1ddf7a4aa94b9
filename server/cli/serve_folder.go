package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net"
	"net/http"
	"net/url"
	"os"
	"os/signal"
	"strconv"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"
)

const (
	lockPolling  = 50 * time.Millisecond
	stopPatience = 10 * time.Second
)

type folderFlags struct {
	port uint16
	lock string
	stop bool
}

func serveFolderCommand() *cobra.Command {
	var flags folderFlags
	command := &cobra.Command{
		Use:   "serve-folder FOLDER",
		Short: "Serve a folder's files on 127.0.0.1, and print the address",
		Args:  cobra.MaximumNArgs(1),
		RunE: work(func(command *cobra.Command, args []string) error {
			ctx, stop := signal.NotifyContext(command.Context(), os.Interrupt, syscall.SIGTERM)
			defer stop()
			switch {
			case flags.stop && flags.lock != "" && len(args) == 0:
				return stopHolder(ctx, flags.lock)
			case flags.stop || len(args) == 0:
				return usageError{errors.New("give a folder, or else --stop with --lock")}
			}
			return flags.serve(ctx, command.OutOrStdout(), args[0])
		}),
	}
	command.Flags().Uint16Var(&flags.port, "port", 0, "`port` to listen on; by default any that is free")
	command.Flags().StringVar(&flags.lock, "lock", "", "empty `file` to hold while serving; removing it ends the server")
	command.Flags().BoolVar(&flags.stop, "stop", false, "end the server that holds --lock, if there is one, and wait for it")
	return command
}

func (f folderFlags) serve(ctx context.Context, stdout io.Writer, folder string) error {
	root, err := os.OpenRoot(folder) // no link leads out of it
	if err != nil {
		return err
	}
	defer root.Close()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	if f.lock != "" {
		held, err := openLock(f.lock, os.O_CREATE)
		if err != nil {
			return err
		}
		defer held.Close()
		if !tryLock(held) {
			return fmt.Errorf("another server holds %s", f.lock)
		}
		go func() {
			pollUntil(ctx, func() bool { return !stillAt(held, f.lock) })
			cancel()
		}()
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(f.port))))
	if err != nil {
		return err
	}
	defer listener.Close()
	server := &http.Server{Handler: folderHandler(root.FS()), ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	fmt.Fprintf(stdout, "http://%s/\n", listener.Addr())
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func folderHandler(folder fs.FS) http.Handler {
	files, reads := http.FileServerFS(folder), http.NewServeMux()
	reads.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		// Under any other name, a page from elsewhere could read the files by pointing that name at 127.0.0.1.
		if host := (&url.URL{Host: r.Host}).Hostname(); host != "127.0.0.1" && !strings.EqualFold(host, "localhost") {
			http.Error(w, "Open this site at 127.0.0.1.", http.StatusMisdirectedRequest)
			return
		}
		w.Header().Set("Cache-Control", "no-store")
		files.ServeHTTP(w, r)
	})
	return reads
}

// stopHolder signals nothing, as a process id may have passed to another program.
func stopHolder(ctx context.Context, lock string) error {
	held, err := openLock(lock, 0)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	defer held.Close()
	if err := os.Remove(lock); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(ctx, stopPatience)
	defer cancel()
	if !pollUntil(ctx, func() bool { return tryLock(held) }) {
		return fmt.Errorf("the server that held %s has not ended", lock)
	}
	return nil
}

// openLock refuses a file that holds anything, which stopping would remove.
func openLock(name string, flags int) (*os.File, error) {
	if found, err := os.Stat(name); err == nil && (found.Size() > 0 || !found.Mode().IsRegular()) {
		return nil, fmt.Errorf("%s is not an empty file, so it cannot be the lock", name)
	}
	return os.OpenFile(name, os.O_RDONLY|flags, 0o600)
}

func tryLock(file *os.File) bool {
	return syscall.Flock(int(file.Fd()), syscall.LOCK_EX|syscall.LOCK_NB) == nil
}

func stillAt(file *os.File, name string) bool {
	open, openErr := file.Stat()
	named, namedErr := os.Stat(name)
	return openErr == nil && namedErr == nil && os.SameFile(open, named)
}

// pollUntil reports whether the condition came to hold before ctx ended.
func pollUntil(ctx context.Context, holds func() bool) bool {
	for !holds() {
		select {
		case <-ctx.Done():
			return false
		case <-time.After(lockPolling):
		}
	}
	return true
}
