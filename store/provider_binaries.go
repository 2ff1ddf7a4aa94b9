package store

import (
	"context"
	"errors"
	"io"
	"time"
)

const binaryChunkSize = 1 << 20

// ProviderBinary is a row of provider_binaries.
type ProviderBinary struct {
	ID        string
	VersionID *string
	FileName  string
	Size      int64
	// Checksum is the program's SHA-256, and ZipChecksum that of the zip that it came in, if it did.
	Checksum, ZipChecksum  string
	Platform               string
	Resources, DataSources int
	CreatedBy              string
	CreatedAt              time.Time
	TypeNames              []byte
	Packed                 []byte
}

type providerBinaryChunk struct {
	BinaryID string
	Number   int
	Content  []byte
}

// CreateProviderBinary stores a binary that belongs to no version yet. Each chunk is a write of its own, so other
// writers never wait for long.
func (s *Store) CreateProviderBinary(ctx context.Context, row *ProviderBinary, content io.Reader) error {
	if err := s.writer(ctx).Create(row).Error; err != nil {
		return err
	}
	buffer := make([]byte, binaryChunkSize)
	for number := 0; ; number++ {
		size, err := io.ReadFull(content, buffer)
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil && !errors.Is(err, io.ErrUnexpectedEOF) {
			return err
		}
		if err := s.writer(ctx).Create(&providerBinaryChunk{BinaryID: row.ID, Number: number, Content: buffer[:size]}).Error; err != nil {
			return err
		}
	}
}

// AttachProviderBinary gives a binary to a version, or returns ErrDuplicate if that has one.
func (s *Store) AttachProviderBinary(ctx context.Context, id, versionID string) error {
	return mustAffect(s.writer(ctx).Model(&ProviderBinary{}).Where("id = ? AND version_id IS NULL", id).Update("version_id", versionID))
}

// ProviderBinary returns a whole row, or ErrNotFound.
func (s *Store) ProviderBinary(ctx context.Context, id string) (ProviderBinary, error) {
	return takeOne[ProviderBinary](s.reader(ctx).Where("id = ?", id))
}

// AttachedProviderBinaries lists the ids of the binaries that belong to a version, in order.
func (s *Store) AttachedProviderBinaries(ctx context.Context) (ids []string, err error) {
	err = s.reader(ctx).Model(&ProviderBinary{}).Where("version_id IS NOT NULL").Order("id").Pluck("id", &ids).Error
	return ids, err
}

// CopyProviderBinary writes a binary's content, a chunk at a time. The caller must compare it with its checksum.
func (s *Store) CopyProviderBinary(ctx context.Context, id string, to io.Writer) error {
	for number := 0; ; number++ {
		chunk, err := takeOne[providerBinaryChunk](s.reader(ctx).Where("binary_id = ? AND number = ?", id, number))
		if errors.Is(err, ErrNotFound) {
			return nil
		} else if err != nil {
			return err
		}
		if _, err := to.Write(chunk.Content); err != nil {
			return err
		}
	}
}

// DiscardProviderBinaries removes, of the binaries that belong to no version, the one named and those begun before a time.
func (s *Store) DiscardProviderBinaries(ctx context.Context, id string, before time.Time) error {
	return s.writer(ctx).Where("version_id IS NULL AND (id = ? OR created_at < ?)", id, before).Delete(&ProviderBinary{}).Error
}
