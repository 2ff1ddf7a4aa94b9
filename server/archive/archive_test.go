package archive_test

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"io/fs"
	"math/rand/v2"
	"strconv"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/limits"
	"stackwright/server/problem"
)

type entry struct {
	name    string
	content []byte
	link    bool
}

var packers = map[string]func(*testing.T, []entry) []byte{
	"a.ZIP": func(t *testing.T, entries []entry) []byte {
		var packed bytes.Buffer
		writer := zip.NewWriter(&packed)
		for _, entry := range entries {
			header := &zip.FileHeader{Name: entry.name}
			if entry.link {
				header.SetMode(fs.ModeSymlink)
			}
			file, err := writer.CreateHeader(header)
			require.NoError(t, err)
			_, err = file.Write(entry.content)
			require.NoError(t, err)
		}
		require.NoError(t, writer.Close())
		return packed.Bytes()
	},
	"a.tar.gz": func(t *testing.T, entries []entry) []byte {
		var packed bytes.Buffer
		stream, _ := gzip.NewWriterLevel(&packed, gzip.NoCompression)
		writer := tar.NewWriter(stream)
		for _, entry := range entries {
			header := &tar.Header{Name: entry.name, Size: int64(len(entry.content))}
			if entry.link {
				header.Typeflag, header.Linkname = tar.TypeLink, "other"
			}
			require.NoError(t, writer.WriteHeader(header))
			_, err := writer.Write(entry.content)
			require.NoError(t, err)
		}
		require.NoError(t, writer.Close())
		require.NoError(t, stream.Close())
		return packed.Bytes()
	},
}

func TestUnpackTakesArchivesAsPeopleMakeThem(t *testing.T) {
	for name, pack := range packers {
		files, err := archive.Unpack(name, pack(t, []entry{
			{name: "./site/蓝图.yaml", content: []byte("a")},
			{name: `site\modules\b.tf`, content: []byte("b")},
			{name: "__MACOSX/site/._蓝图.yaml"},
			{name: "site/.DS_Store"},
		}))
		require.NoError(t, err, name)
		assert.Equal(t, archive.Files{"蓝图.yaml": []byte("a"), "modules/b.tf": []byte("b")}, files, name)
	}
}

func TestUnpackRefusals(t *testing.T) {
	var many []entry
	for i := range limits.ArchiveFiles.Value() + 1 {
		many = append(many, entry{name: strconv.Itoa(i)})
	}
	half := make([]byte, limits.ArchiveBytes.Value()/2+1)
	for name, pack := range packers {
		for _, refused := range []struct {
			code    string
			entries []entry
		}{
			{"archive.outside", []entry{{name: "a/../../b"}}},
			{"archive.outside", []entry{{name: "/b"}}},
			{"archive.outside", []entry{{name: `C:\b`}}},
			{"archive.link", []entry{{name: "a", link: true}}},
			{"archive.repeated", []entry{{name: "a"}, {name: "./a"}}},
			{"archive.repeated", []entry{{name: "a"}, {name: "a/b"}}},
			{"archive.bad_path", []entry{{name: "a/.."}}},
			{"archive.too_many", many},
			{"archive.too_large", []entry{{name: "a", content: half}, {name: "b", content: half}}},
		} {
			_, err := archive.Unpack(name, pack(t, refused.entries))
			require.NotNil(t, problem.AsRefusal(err), "%s %s", name, refused.code)
			assert.Equal(t, refused.code, problem.AsRefusal(err).Message.Code, name)
		}
	}
}

func TestDamagedArchivesAreRefusedOrRead(t *testing.T) {
	for name, pack := range packers {
		random := rand.New(rand.NewPCG(3, 4))
		whole := pack(t, []entry{{name: "a.yaml", content: []byte("the content")}})
		for range 300 {
			damaged := bytes.Clone(whole)
			damaged[random.IntN(min(len(damaged), 560))] ^= 1 << random.IntN(8)
			files, err := archive.Unpack(name, damaged)
			if err != nil {
				require.NotNil(t, problem.AsRefusal(err), "%v", err)
			}
			for _, content := range files {
				require.Equal(t, "the content", string(content), name)
			}
		}
	}
}

func TestReadFolderSkipsHiddenFolders(t *testing.T) {
	files, err := archive.ReadFolder(fstest.MapFS{"a.yaml": {Data: []byte("a")}, ".git/config": {}})
	require.NoError(t, err)
	assert.Equal(t, archive.Files{"a.yaml": []byte("a")}, files)
}
