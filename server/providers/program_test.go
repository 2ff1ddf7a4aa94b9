package providers

import (
	"archive/zip"
	"bytes"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"stackwright/server/problem"
	"stackwright/store"
)

func TestADamagedZipGivesItsProgramOrARefusal(t *testing.T) {
	t.Parallel()
	want := "\x7fELF" + strings.Repeat("program ", 40)
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	entry, err := archive.Create("terraform-provider-dice")
	require.NoError(t, err)
	_, _ = entry.Write([]byte(want))
	require.NoError(t, archive.Close())
	folder, random := t.TempDir(), rand.New(rand.NewPCG(6, 16))
	for range 300 {
		damaged := bytes.Clone(packed.Bytes())
		damaged[2+random.IntN(len(damaged)-2)] = byte(random.Uint32())
		sent, err := spool(folder, bytes.NewReader(damaged), 1024)
		require.NoError(t, err)
		if program, err := sent.program(folder, 1024); err != nil {
			require.NotNil(t, problem.AsRefusal(err), "%v", err)
		} else {
			got, _ := os.ReadFile(program.Name())
			require.Equal(t, want, string(got))
			require.NoError(t, program.Close())
		}
		require.NoError(t, sent.Close())
	}
	_, err = spool(folder, strings.NewReader(want), int64(len(want)-1))
	require.True(t, problem.Is(err, problem.TooLarge))
}

func TestThePaletteShowsTheHighestReleaseThatHasABinary(t *testing.T) {
	for versions, want := range map[string]string{"1.9.0 1.10.0 1.2.0": "1.10.0", "2.0.0-rc.1 1.0.0": "1.0.0", "1.0.0-rc.2 1.0.0-rc.10": "1.0.0-rc.10"} {
		provider := store.PrivateProvider{Versions: []store.PrivateProviderVersion{{Version: "9.0.0"}}}
		for version := range strings.FieldsSeq(versions) {
			provider.Versions = append(provider.Versions, store.PrivateProviderVersion{Version: version, Binary: &store.ProviderBinary{}})
		}
		require.Equal(t, want, currentVersion(provider).Version)
	}
}
