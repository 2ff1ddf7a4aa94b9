// Package archive reads a template that comes as several files: a zip (which a .csar is), a tar, a tar.gz or a folder.
package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"stackwright/server/limits"
	"stackwright/server/problem"
)

const maxPath = 1024

// maxEntries also counts folders and skipped files, so that an endless list of those ends too.
func maxEntries() int { return 10 * limits.ArchiveFiles.Value() }

// Files maps slash-separated relative paths to contents.
type Files map[string][]byte

// Is reports whether a file's name is that of an archive.
func Is(name string) bool {
	return isZip(name) || isPlainTar(name) || endsIn(name, ".tar.gz") || endsIn(name, ".tgz")
}

func isZip(name string) bool      { return endsIn(name, ".zip") || endsIn(name, ".csar") }
func isPlainTar(name string) bool { return endsIn(name, ".tar") }

func endsIn(name, extension string) bool { return strings.HasSuffix(strings.ToLower(name), extension) }

// Unpack reads an archive into memory. A single folder around everything, as zipping a folder makes, is taken off.
// Errors are refusals.
func Unpack(name string, content []byte) (Files, error) {
	unpacked := &collector{files: Files{}}
	read := unpacked.readTarGz
	if isZip(name) {
		read = unpacked.readZip
	} else if isPlainTar(name) {
		read = func(content []byte) error { return unpacked.readTar(bytes.NewReader(content)) }
	}
	if err := read(content); problem.AsRefusal(err) != nil {
		return nil, err
	} else if err != nil {
		return nil, problem.Refuse(problem.Invalid, "archive.unreadable", "name", name, "reason", err.Error())
	}
	files := unpacked.files.unwrapped()
	if err := files.checkFolders(); err != nil {
		return nil, err
	}
	return files, nil
}

// Zip packs the files. Equal files give equal bytes.
func (f Files) Zip() []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		header := &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(1980, 1, 1, 0, 0, 0, 0, time.UTC)}
		// Only a name of more than 64 KB fails, and Check refuses those.
		if file, err := writer.CreateHeader(header); err == nil {
			_, _ = file.Write(f[name])
		}
	}
	_ = writer.Close()
	return packed.Bytes()
}

// Check refuses files that would not come out of an archive as they went in.
func (f Files) Check() error {
	if len(f) > limits.ArchiveFiles.Value() {
		return tooMany()
	}
	size := 0
	for _, name := range slices.Sorted(maps.Keys(f)) {
		if !fs.ValidPath(name) || name == "." || len(name) > maxPath || strings.ContainsAny(name, ":\\\x00") || isFinderLitter(name) {
			return badPath(name)
		}
		if size += len(f[name]); size > limits.ArchiveBytes.Value() {
			return tooLarge()
		}
	}
	return f.checkFolders()
}

// checkFolders refuses a name that is both a file's and a folder's.
func (f Files) checkFolders() error {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			if _, isFile := f[folder]; isFile {
				return problem.Refuse(problem.Invalid, "archive.repeated", "path", folder)
			}
		}
	}
	return nil
}

// ReadFolder reads a folder under the same limits. Hidden folders, such as .git and .terraform, and hidden links are left out.
func ReadFolder(folder fs.FS) (Files, error) {
	found := &collector{files: Files{}}
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && name != "." && strings.HasPrefix(entry.Name(), ".") {
			return fs.SkipDir
		}
		if !entry.IsDir() && !entry.Type().IsRegular() && strings.HasPrefix(entry.Name(), ".") {
			return nil // such as the link with which an editor locks an open file
		}
		return found.add(name, entry.Type(), func() (io.ReadCloser, error) { return folder.Open(name) })
	})
	return found.files, err
}

type collector struct {
	files          Files
	bytes, entries int
}

func (c *collector) readZip(content []byte) error {
	reader, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // add names the path
		return err
	}
	for _, file := range reader.File {
		const encrypted = 1
		if file.Flags&encrypted != 0 {
			return problem.Refuse(problem.Invalid, "archive.encrypted", "path", file.Name)
		}
		if err := c.add(file.Name, file.Mode(), file.Open); err != nil {
			return err
		}
	}
	return nil
}

func (c *collector) readTarGz(content []byte) error {
	stream, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return err
	}
	return c.readTar(stream)
}

func (c *collector) readTar(stream io.Reader) error {
	// Skipped entries and headers are unpacked too, so the stream as a whole is bounded.
	bounded := &io.LimitedReader{R: stream, N: 2 * int64(limits.ArchiveBytes.Value())}
	reader := tar.NewReader(bounded)
	for {
		header, err := reader.Next()
		switch {
		case bounded.N == 0:
			return tooLarge()
		case errors.Is(err, io.EOF):
			_, err = io.Copy(io.Discard, bounded) // gzip's checksum comes after the last entry
			return err
		case err != nil && !errors.Is(err, tar.ErrInsecurePath):
			return err
		case header.Typeflag == tar.TypeXGlobalHeader:
			continue
		}
		mode := header.FileInfo().Mode()
		if header.Typeflag == tar.TypeLink {
			mode = fs.ModeSymlink
		}
		if err := c.add(header.Name, mode, func() (io.ReadCloser, error) { return io.NopCloser(reader), nil }); err != nil {
			return err
		}
	}
}

func (c *collector) add(given string, mode fs.FileMode, open func() (io.ReadCloser, error)) error {
	slashed := strings.ReplaceAll(given, `\`, "/") // as some Windows tools write them
	name := path.Clean(slashed)
	_, repeated := c.files[name]
	c.entries++
	switch {
	case path.IsAbs(name) || name == ".." || strings.HasPrefix(name, "../") || strings.Contains(name, ":"):
		return problem.Refuse(problem.Invalid, "archive.outside", "path", given)
	case c.entries > maxEntries():
		return tooMany()
	case mode.IsDir() || strings.HasSuffix(slashed, "/") || isFinderLitter(name):
		return nil
	case !mode.IsRegular():
		return problem.Refuse(problem.Invalid, "archive.link", "path", given)
	case name == "." || len(name) > maxPath || strings.Contains(name, "\x00"):
		return badPath(given)
	case repeated:
		return problem.Refuse(problem.Invalid, "archive.repeated", "path", given)
	case len(c.files) == limits.ArchiveFiles.Value():
		return tooMany()
	}
	file, err := open()
	if err != nil {
		return err
	}
	defer file.Close()
	content, err := io.ReadAll(io.LimitReader(file, int64(limits.ArchiveBytes.Value()-c.bytes)+1))
	if c.bytes += len(content); c.bytes > limits.ArchiveBytes.Value() {
		return tooLarge()
	}
	c.files[name] = content
	return err
}

func isFinderLitter(name string) bool {
	base := path.Base(name)
	return strings.HasPrefix(name, "__MACOSX/") || base == ".DS_Store" || strings.HasPrefix(base, "._")
}

func badPath(name string) error {
	return problem.Refuse(problem.Invalid, "archive.bad_path", "path", name[:min(len(name), maxPath)])
}

func tooLarge() error {
	return problem.Refuse(problem.TooLarge, "archive.too_large", "limit", strconv.Itoa(limits.ArchiveBytes.Value()>>20))
}

func tooMany() error {
	return problem.Refuse(problem.TooLarge, "archive.too_many", "limit", strconv.Itoa(limits.ArchiveFiles.Value()))
}

func (f Files) unwrapped() Files {
	inner, wrapper := Files{}, ""
	for name, content := range f {
		top, rest, nested := strings.Cut(name, "/")
		if !nested || (wrapper != "" && top != wrapper) {
			return f
		}
		wrapper, inner[rest] = top, content
	}
	return inner
}
