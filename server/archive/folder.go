package archive

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
)

// Read returns a file's content, or a folder's as a tar.gz.
func (f Files) Read(name string) ([]byte, error) {
	if content, found := f[name]; found {
		return content, nil
	}
	return f.Inside(name).asFolder(name)
}

// Inside returns the files of a folder, by their paths from there.
func (f Files) Inside(folder string) Files {
	inside := Files{}
	for file, content := range f {
		if rest, found := strings.CutPrefix(file, folder+"/"); found || folder == "." {
			inside[rest] = content
		}
	}
	return inside
}

// Folder is a folder on disk, of which only what is asked for is read. No link leads out of it.
type Folder string

// Read is Files.Read.
func (f Folder) Read(name string) ([]byte, error) {
	root, err := os.OpenRoot(string(f))
	if err != nil {
		return nil, err
	}
	defer root.Close()
	info, err := root.Lstat(name)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		found := &collector{files: Files{}}
		err := found.add(name, info.Mode(), func() (io.ReadCloser, error) { return root.Open(name) })
		return found.files[name], err
	}
	folder, err := fs.Sub(root.FS(), name)
	if err != nil {
		return nil, err
	}
	inside, err := ReadFolder(folder)
	if err != nil {
		return nil, err
	}
	return inside.asFolder(name)
}

// asFolder packs the files under one folder, named after the last part of a path.
func (f Files) asFolder(name string) ([]byte, error) {
	if len(f) == 0 {
		return nil, fs.ErrNotExist
	}
	if name == "." {
		name = "package"
	}
	return f.tarGz(path.Base(name) + "/"), nil
}

// Pack makes the kind of archive that a name says. Equal files give equal bytes.
func (f Files) Pack(name string) []byte {
	var packed bytes.Buffer
	switch {
	case isZip(name):
		return f.Zip()
	case isPlainTar(name):
		f.writeTar(&packed, "")
		return packed.Bytes()
	}
	return f.tarGz("")
}

func (f Files) tarGz(prefix string) []byte {
	var packed bytes.Buffer
	stream := gzip.NewWriter(&packed)
	f.writeTar(stream, prefix)
	_ = stream.Close()
	return packed.Bytes()
}

func (f Files) writeTar(out io.Writer, prefix string) {
	writer := tar.NewWriter(out)
	for _, name := range slices.Sorted(maps.Keys(f)) {
		// Only a name with a NUL fails, and Check refuses those.
		if writer.WriteHeader(&tar.Header{Name: prefix + name, Mode: 0o644, Size: int64(len(f[name]))}) == nil {
			_, _ = writer.Write(f[name])
		}
	}
	_ = writer.Close()
}
