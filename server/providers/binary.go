package providers

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"stackwright/server/audit"
	"stackwright/server/engine"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/schema"
	"stackwright/store"
)

// MaxBinarySize limits a private provider's program, in bytes, both as it is sent and unpacked.
const MaxBinarySize = 512 << 20

const (
	describeTimeout = 2 * time.Minute
	// abandonedAfter is when a binary that no version has must be what a killed server left.
	abandonedAfter = 24 * time.Hour
)

// BinaryTooLarge is the refusal of a file past MaxBinarySize.
func BinaryTooLarge() error {
	return problem.Refuse(problem.TooLarge, "private_providers.too_large", "max", strconv.Itoa(MaxBinarySize>>20)).At("file")
}

// Binary is a provider's program, bare or in a zip, as it arrives. Content is read once and never held in memory.
type Binary struct {
	FileName string
	Content  io.Reader
	// SHA256, if given, must be the checksum of the file or of the program in it. A line of a SHA256SUMS file will do.
	SHA256 string
}

var checksumPattern = regexp.MustCompile(`^(?:sha256:)?([0-9a-f]{64})(?:[ \t].*)?$`)

// withBinary checks and stores a binary, which may be nil, and then runs the transaction that gives it to a version.
// If anything fails, nothing of it is kept.
func (s *Service) withBinary(ctx context.Context, actor model.Actor, trace *audit.Trace, name string, binary *Binary, attach func(tx *store.Store, binaryID string) error) (err error) {
	row := store.ProviderBinary{CreatedBy: actor.Name}
	if binary != nil {
		row.ID = uuid.NewString()
		defer func() {
			if err != nil {
				s.forget(store.PrivateProviderVersion{Binary: &row})
			}
			if err := s.store.DiscardProviderBinaries(context.WithoutCancel(ctx), row.ID, store.Now().Add(-abandonedAfter)); err != nil {
				slog.Warn("unused provider binaries could not be deleted", "error", err)
			}
		}()
		err := s.receive(ctx, engine.PrivatePrefix+name, *binary, &row)
		trace.With("file_name", row.FileName, "sha256", row.Checksum)
		if err != nil {
			return err
		}
	}
	return s.store.Transaction(ctx, func(tx *store.Store) error { return attach(tx, row.ID) })
}

// receive fills in and stores the row. It runs the program only once that has passed every other check.
func (s *Service) receive(ctx context.Context, source string, binary Binary, row *store.ProviderBinary) error {
	row.FileName = printable(binary.FileName)
	given := strings.ToLower(strings.TrimSpace(binary.SHA256))
	expected := checksumPattern.FindStringSubmatch(given)
	if given != "" && expected == nil {
		return invalid("sha256", "private_providers.checksum_invalid")
	}
	folder := s.runner.Folder(row.ID)
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	sent, err := spool(folder, binary.Content, MaxBinarySize)
	if err != nil {
		return err
	}
	defer sent.Close()
	program, err := sent.program(folder, MaxBinarySize)
	if err == nil && program != sent {
		defer program.Close()
		row.ZipChecksum = sent.checksum
	}
	// A download that was cut short is best explained by its checksum.
	if expected != nil && expected[1] != sent.checksum && (err != nil || expected[1] != program.checksum) {
		return invalid("sha256", "private_providers.checksum_differs", "actual", sent.checksum)
	} else if err != nil {
		return err
	}
	row.Size, row.Checksum, row.Platform = program.size, program.checksum, platformOf(program)
	if row.Platform == "" {
		return invalid("file", "private_providers.not_a_program")
	} else if row.Platform != engine.Platform {
		return invalid("file", "private_providers.wrong_platform", "found", row.Platform, "wanted", engine.Platform)
	}
	described, err := s.describe(ctx, source, row.ID, program)
	if err != nil {
		return err
	}
	if row.Resources, row.DataSources = len(described.Resources), len(described.DataSources); row.Resources+row.DataSources == 0 {
		return invalid("file", "providers.no_types", "source", source)
	}
	if row.Packed, err = schema.Pack(source, described); err != nil {
		return err
	}
	row.TypeNames, _ = json.Marshal(namesIn(described)) // lists of strings always marshal
	row.CreatedAt = store.Now()
	return s.store.CreateProviderBinary(ctx, row, program.content())
}

// describe starts the program from the cache, as a run will.
func (s *Service) describe(ctx context.Context, source, id string, program *spooled) (*schema.Complete, error) {
	path, err := s.runner.Installer.InstallPrivate(ctx, engine.PrivateProgram{
		ID: id, SHA256: program.checksum,
		Copy: func(_ context.Context, to io.Writer) error {
			_, err := io.Copy(to, program.content())
			return err
		},
	})
	if err != nil {
		return nil, err
	}
	bounded, cancel := context.WithTimeout(ctx, describeTimeout)
	defer cancel()
	described, err := s.runner.DescribeProgram(bounded, source, path)
	if refusal := problem.AsRefusal(err); refusal != nil {
		return nil, invalid("file", "private_providers.not_a_provider", "reason", refusal.Message.Args["reason"])
	} else if errors.Is(err, context.DeadlineExceeded) {
		return nil, cmp.Or(ctx.Err(), invalid("file", "private_providers.no_answer"))
	}
	return described, err
}

// forget takes the binaries of versions that are gone out of this server's cache.
func (s *Service) forget(versions ...store.PrivateProviderVersion) {
	for _, version := range versions {
		if version.Binary == nil {
			continue
		}
		if err := s.runner.Installer.ForgetPrivate(version.Binary.ID); err != nil {
			slog.Warn("a deleted provider stays in the cache", "error", err)
		}
	}
}

var unprintable = regexp.MustCompile(`\pC`)

func printable(fileName string) string {
	const longest = 255
	return strings.ToValidUTF8(unprintable.ReplaceAllString(fileName[:min(len(fileName), longest)], ""), "")
}
