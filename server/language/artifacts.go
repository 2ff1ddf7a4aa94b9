package language

import (
	"path"
	"slices"
	"strings"

	"stackwright/server/tosca"
)

// ArtifactPaths lists what a standard file's operations and artifacts may name, as paths from the top of its package.
// It needs no types, so it serves to pack a blueprint whose profiles only a server has. Not all of them are files.
func ArtifactPaths(file string, content []byte) (paths []string) {
	var visit func(key string, value *tosca.Value, within bool)
	visit = func(key string, value *tosca.Value, within bool) {
		if value == nil || slices.Contains([]string{"inputs", "outputs", "properties", "attributes", "metadata", "description", "type", "deploy_path"}, key) {
			return
		}
		if within = within || key == "interfaces" || key == "artifacts"; within && value.Is(tosca.String) {
			written := strings.ReplaceAll(value.Text, `\`, "/")
			paths = append(paths, path.Join(path.Dir(file), written), packagePath(written))
		}
		for _, item := range value.Items {
			visit("", item, within)
		}
		for _, entry := range value.Entries {
			if key == "node_templates" { // whose keys are names, and not keywords
				entry.Key = ""
			}
			visit(entry.Key, entry.Value, within)
		}
	}
	if standardVersionOf(content) != "" {
		for key, section := range sections(file, content) {
			visit(key, section, false)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
