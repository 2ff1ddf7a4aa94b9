package cli

import (
	"maps"
	"os"
	"path"
	"path/filepath"

	"stackwright/server/archive"
	"stackwright/server/hcl"
	"stackwright/server/language"
	"stackwright/server/limits"
)

// namedFiles notes what a lone blueprint reads from its folder, and holds all of that to the limits of an archive.
type namedFiles struct {
	archive.Folder
	files   archive.Files
	size    int
	refusal error
}

func (n *namedFiles) Read(name string) ([]byte, error) {
	if content, known := n.files[name]; known || n.refusal != nil {
		return content, n.refusal
	}
	content, err := n.Folder.Read(name)
	if err != nil {
		return nil, err
	}
	if !n.isFolder(name) {
		return content, n.keep(name, content)
	}
	inside, err := archive.ReadFolder(os.DirFS(filepath.Join(string(n.Folder), name)))
	for file, content := range inside {
		if err == nil && !hcl.IsValues(file) {
			err = n.keep(path.Join(name, file), content)
		}
	}
	return content, err
}

func (n *namedFiles) isFolder(name string) bool {
	info, err := os.Stat(filepath.Join(string(n.Folder), name))
	return err == nil && info.IsDir()
}

func (n *namedFiles) keep(name string, content []byte) error {
	n.size += len(content) - len(n.files[name])
	if n.files[name] = content; n.size > limits.ArchiveBytes.Value() || len(n.files) > limits.ArchiveFiles.Value() {
		n.refusal = n.files.Check()
	}
	return n.refusal
}

// takeArtifacts reads the scripts that parsing may have passed over, for want of a profile that only the server has.
func (n *namedFiles) takeArtifacts(main string, content []byte) {
	definitions := maps.Clone(n.files)
	definitions[main] = content
	for file, content := range definitions {
		for _, name := range language.ArtifactPaths(file, content) {
			if filepath.IsLocal(name) && !n.isFolder(name) {
				_, _ = n.Read(name) // the server reports what is missing
			}
		}
	}
}
