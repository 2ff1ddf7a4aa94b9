package language_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"stackwright/server/archive"
	"stackwright/server/language"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

const (
	meta     = "TOSCA-Metadata/TOSCA.meta"
	types13  = "tosca_definitions_version: tosca_simple_yaml_1_3\n"
	topology = types13 + "topology_template:\n  node_templates:\n    server: {type: tosca.nodes.Compute}\n"
)

// filesOf takes alternating paths and texts.
func filesOf(pathsAndTexts ...string) archive.Files {
	files := archive.Files{}
	for i := 0; i < len(pathsAndTexts); i += 2 {
		files[pathsAndTexts[i]] = []byte(pathsAndTexts[i+1])
	}
	return files
}

func TestTheMainFileOfACSAR(t *testing.T) {
	const entry, head = "Definitions/my 应用.yaml", "CSAR-Version: 1.1\nEntry-Definitions: "
	for name, files := range map[string]archive.Files{
		"1.x":         filesOf(meta, "TOSCA-Meta-File-Version: 1.0\n"+head+entry+" \n\nName: a.sh\nContent-Type: text/x-sh\n\nName: b.sh"),
		"at the root": filesOf("TOSCA.meta", head+entry+"\nOther-Definitions: other.yaml\n  \""+entry+"\""),
		"folded":      filesOf(meta, head+"Definitions/my\n   应用.yaml"),
		"wrapped":     filesOf(meta, head+"Defini\n tions/my 应用.yaml"),
		"by hand":     filesOf("tosca-metadata/tosca.META", "\n# ours\ncsar-version:2.0\n\nentry-definitions: './"+entry+"'"),
		"Notepad":     filesOf(meta, string(tosca.EncodeLike(strings.NewReplacer("\n", "\r\n", "/", `\`).Replace(head+entry+"\n"), []byte{0xFF, 0xFE}))),
	} {
		packed := filesOf("app/"+entry, topology, "app/other.yaml", topology, "__MACOSX/app/._other.yaml", "")
		for file, content := range files {
			packed["app/"+file] = content
		}
		for _, fileName := range []string{"a.CSAR", "a.zip", "a.tar", "a.tar.gz"} {
			opened, err := language.Open(model.Source{FileName: fileName, Content: packed.Pack(fileName)})
			require.NoError(t, err, name)
			assert.Equal(t, entry, opened.Blueprint.Path, name)
		}
	}
}

func TestWithNoEntryTheMainFileIsTheOneWithATopology(t *testing.T) {
	for _, files := range []archive.Files{
		filesOf("app.yml", types13, "inputs.yaml", "a: 1", "more/b.yaml", topology),
		filesOf("app.yml", topology, "types.yaml", types13+"# no topology_template here"),
		filesOf("app.yml", topology, "TOSCA.meta", "CSAR-Version: 2.0"),
		filesOf("app.yml", "tosca_definitions_version: huaweicloud_tosca_version_1_0", "TOSCA.meta", "a note"),
	} {
		main, err := language.MainBlueprint("a.zip", files)
		require.NoError(t, err)
		assert.Equal(t, "app.yml", main)
	}
	_, err := language.MainBlueprint("a.zip", filesOf("a.yaml", topology, "b.yaml", topology, "types.yaml", types13))
	assert.Equal(t, problem.Say("files.several_blueprints", "path", "a.zip", "names", "a.yaml, b.yaml"), problem.AsRefusal(err).Message)
}

func TestFaultsOfTheMetaFileHaveTheirPlace(t *testing.T) {
	for _, test := range []struct {
		text, code   string
		line, column int
	}{
		{"Entry-Definitions: Definitions/a.yaml", "csar.missing", 2, 20},
		{"Entry-Definitions: ../a.yaml", "csar.missing", 2, 20},
		{"Created-By: us", "csar.no_entry", 1, 1},
		{"\nEntry-Definitions a.yaml", "csar.bad_line", 3, 1},
		{"Entry-Definitions: a.yaml\nEntry-Definitions: a.yaml", "csar.repeated", 3, 20},
		{"Entry-Definitions: a.yaml\nOther-Definitions: a.yaml b.yaml", "csar.missing", 3, 20},
		{"Entry-Definitions: a.yaml\n\nName: a.yaml\nStackwright-Profile: p\nStackwright-Profile-Root: ..", "csar.bad_profile", 5, 22},
		{"Created-By: \xff", "tosca.encoding", 1, 1},
	} {
		packed := filesOf("a.yaml", topology, meta, "CSAR-Version: 1.1\n"+test.text).Zip()
		template, problems := language.Read(model.Source{FileName: "a.csar", Content: packed}, language.Library{})
		assert.Nil(t, template)
		require.Len(t, problems, 1, test.text)
		found := problems[0]
		assert.Equal(t, []any{meta, test.code, problem.Position{Line: test.line, Column: test.column}}, []any{found.File, found.Message.Code, found.Range.Start})
	}
	_, err := language.MainBlueprint("a.zip", filesOf("a.yaml", topology, meta, "", "TOSCA.meta", ""))
	assert.Equal(t, "csar.two_metas", problem.AsRefusal(err).Problems[0].Message.Code)
	_, err = language.MainBlueprint("a.zip", filesOf("a.yaml", topology, meta+".txt", ""))
	assert.Equal(t, problem.Say("csar.no_meta", "path", "a.zip", "names", "TOSCA.meta.txt"), problem.AsRefusal(err).Message)
}

func TestTheMetaFileIsWrittenForTheVersion(t *testing.T) {
	const rest = "Created-By: Stackwright\nEntry-Definitions: a.yaml\n"
	for version, want := range map[string]string{
		"tosca_simple_yaml_1_0":   "TOSCA-Meta-File-Version: 1.0\nCSAR-Version: 1.1\n" + rest,
		"'tosca_simple_yaml_1_3'": "TOSCA-Meta-File-Version: 1.1\nCSAR-Version: 1.1\n" + rest,
		"tosca_2_0":               "CSAR-Version: 2.0\n" + rest,
	} {
		files := filesOf("a.yaml", "# tosca_definitions_version: other\ntosca_definitions_version: "+version)
		assert.Equal(t, want, string(language.WithMeta(files, "a.yaml")[meta]))
	}
}

func TestAnyMetaFileIsRefusedOrSurvivesRewriting(t *testing.T) {
	pieces := []string{
		"CSAR-Version: 2.0\n", "Entry-Definitions: a.yaml\n", "Entry-Definitions: d/b.yaml\n", "Created-By: 我们\n", "Other-Definitions: ", "Name: ",
		"Stackwright-Profile: p\n", "Stackwright-Profile-Root: d\n", "d/b.yaml\n", "\n", "\r", " ", ":", "#", `"`, "Custom: x\n",
	}
	random, accepted := rand.New(rand.NewPCG(9, 1)), 0
	for range 5000 {
		text := "CSAR-Version: 2.0\n"[:18*random.IntN(2)]
		for range random.IntN(8) {
			text += pieces[random.IntN(len(pieces))]
		}
		files := filesOf("a.yaml", topology, "d/b.yaml", topology, meta, text)
		main, err := language.MainBlueprint("a.zip", files)
		if err != nil {
			require.NotEmpty(t, problem.AsRefusal(err).Problems, "%q", text)
			continue
		}
		accepted++
		written := language.WithMeta(files, main)
		again, err := language.MainBlueprint("a.zip", written)
		require.NoError(t, err, "%q", text)
		require.Equal(t, main, again)
		require.Equal(t, string(written[meta]), string(language.WithMeta(written, main)[meta]), "%q", text)
	}
	assert.Greater(t, accepted, 200)
}
