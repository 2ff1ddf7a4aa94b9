package archive_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"path"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/limits"
	"stackwright/server/problem"
)

// FuzzUnpack reads the bytes as a zip, as a tar, and as the lines that name a sound archive's files: checksums
// would otherwise keep most changes from reaching the names.
func FuzzUnpack(f *testing.F) {
	for _, names := range []string{
		"top/main.tf\ntop/模块/a.tf\ntop/", "a\\b.tf\n./c.tf\n__MACOSX/._c.tf", "a/../../b", "/a\nC:b", "a\na", "a/b\na/c/d\nb",
		"a\x00b", "a/..", "", "a\na/b",
		"app/TOSCA-Metadata/\napp/TOSCA-Metadata/TOSCA.meta\napp/Definitions/app.yaml\n__MACOSX/app/._TOSCA-Metadata",
		"TOSCA-Metadata/TOSCA.meta", "TOSCA.meta\nprofiles/acme.base:1.1/types.yaml",
	} {
		f.Add([]byte(names))
	}
	f.Add(archive.Files{"main.tf": []byte("# nothing"), "modules/a/main.tf": nil}.Zip())
	csar := archive.Files{"TOSCA-Metadata/TOSCA.meta": []byte("CSAR-Version: 2.0\nEntry-Definitions: a.yaml\n"), "a.yaml": nil}
	f.Add(csar.Pack("a.csar"))
	f.Add(csar.Pack("a.tar"))
	var plain bytes.Buffer
	writer := tar.NewWriter(&plain)
	require.NoError(f, writer.WriteHeader(&tar.Header{Name: strings.Repeat("long/", 30) + "名.tf"}))
	require.NoError(f, writer.WriteHeader(&tar.Header{Name: "link", Typeflag: tar.TypeSymlink, Linkname: "other"}))
	f.Add(plain.Bytes())

	f.Fuzz(func(t *testing.T, content []byte) {
		requireSafeOrRefused(t, "a.CSAR", content)
		requireSafeOrRefused(t, "a.tar", content)

		var packed bytes.Buffer
		stream, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
		_, _ = stream.Write(content)
		require.NoError(t, stream.Close())
		requireSafeOrRefused(t, "a.tgz", packed.Bytes())

		packed.Reset()
		named := zip.NewWriter(&packed)
		for name := range strings.SplitSeq(string(content), "\n") {
			if file, err := named.CreateHeader(&zip.FileHeader{Name: name}); err == nil {
				_, _ = file.Write([]byte(name))
			}
		}
		if named.Close() == nil {
			requireSafeOrRefused(t, "a.zip", packed.Bytes())
		}
	})
}

func requireSafeOrRefused(t *testing.T, name string, content []byte) {
	files, err := archive.Unpack(name, content)
	if err != nil {
		require.NotNil(t, problem.AsRefusal(err), "%v", err)
		return
	}
	require.LessOrEqual(t, len(files), limits.ArchiveFiles.Value())
	for name := range files {
		require.True(t, filepath.IsLocal(name) && name == path.Clean(name), "%q leads elsewhere", name)
		require.True(t, name != "." && !strings.Contains(name, "\x00"), "no file can be called %q", name)
		for folder := path.Dir(name); folder != "."; folder = path.Dir(folder) {
			require.NotContains(t, files, folder, "a file is also a folder")
		}
	}
	wrapped := archive.Files{}
	for name, content := range files {
		wrapped["top/"+name] = content
	}
	if wrapped.Check() == nil {
		again, err := archive.Unpack("a.zip", wrapped.Zip())
		require.NoError(t, err)
		require.Equal(t, files, again)
	}
}
