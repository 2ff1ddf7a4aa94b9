package tosca

import (
	"bytes"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"hash"
	"path"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// Artifact is a file that a node or an operation brings along.
type Artifact struct {
	// Path is relative and clean. It is the file's place in the package, or under profiles/NAME/ for a profile's.
	Path    string
	content []byte

	of    *typeDef
	given assignment
	body  *Value
	// file is the path as it was written, and where holds the place of the definition.
	file  *Value
	where place
	// bare says that only a path was written, which may as well be the name of one of the node's artifacts.
	bare, used  bool
	fault, hint problem.Message
}

// artifact is what an implementation's primary or dependency means in this node.
func (t *template) artifact(a *Artifact) *Artifact {
	if named := t.artifacts.get(a.file.Text); named != nil && a.bare {
		return named
	}
	return a
}

func (r *standardReader) readArtifacts(all *table[*Artifact], body *Value) {
	if written := body.entry("artifacts"); written.Value != nil {
		all.detach(r, written.Range)
	}
	r.under(body, "artifacts", func(v *Value) {
		entries := r.entries
		if v.Is(List) && !r.strict() {
			r.warn(v.Range, r.say("standard.not_map"), problem.Say("tosca.hint.map"))
			entries = r.sequenced
		}
		r.visitAll(entries(v), func(entry Entry) {
			if a := r.readArtifact(r.completedArtifact(entry, all.get(entry.Key))); a != nil {
				a.bare, r.artifactNames[entry.Key] = false, true
				all.put(entry.Key, a)
			}
		})
	})
}

// completedArtifact lets an artifact of the Simple Profile take the type or the file that it lacks from the one it replaces.
// A path means something else in another file, so both must stand in the same.
func (r *standardReader) completedArtifact(entry Entry, inherited *Artifact) Entry {
	for _, key := range [...]string{"file", "type"} {
		if inherited != nil && inherited.where.doc == r.document() && !r.strict() && entry.Value.Is(Map) && entry.Value.Get(key) == nil && inherited.body.Get(key) != nil {
			r.warn(entry.Range, r.say("tosca.missing_key", "name", key), problem.Say("standard.hint.inherited"))
			r.charge(entry.Range.Start, len(inherited.body.Get("properties").keys()), 0, 0)
			entry.Value = r.merged(inherited.body, entry.Value)
		}
	}
	return entry
}

func (r *standardReader) readArtifact(entry Entry) *Artifact {
	body := entry.Value
	a := &Artifact{body: body, file: body, bare: !body.Is(Map), where: r.savedPlace()}
	if a.bare {
		if !r.word(body) {
			return nil
		}
		if entry.Key != "" && r.strict() {
			r.fail(entry.Range, r.say("tosca.missing_key", "name", "type"), noHint)
		}
	} else {
		if r.body(body, artifactKeys); body.Get("type") == nil {
			r.bend(entry.Range, r.say("tosca.missing_key", "name", "type"), noHint)
		}
		if a.of, a.file = r.typeNamed(artifactKind, body.Get("type")), r.wordAt(body, "file"); !r.mandatory(entry, "file") || a.file == nil || !r.location(a.file) {
			return nil
		}
		r.readArtifactDetails(a, entry)
	}
	r.artifacts = append(r.artifacts, a)
	return a
}

func (r *standardReader) readArtifactDetails(a *Artifact, entry Entry) {
	body := entry.Value
	if repository := r.wordAt(body, "repository"); repository != nil {
		r.knowsRepository(repository)
	}
	r.wordAt(body, "deploy_path")
	r.under(body, "artifact_version", r.checkFreeVersion)
	r.under(body, "version", r.checkFreeVersion)
	if r.wordAt(body, "checksum_algorithm"); r.wordAt(body, "checksum") != nil {
		r.mandatory(entry, "checksum_algorithm")
	}
	if a.given.at = entry.Range; a.of != nil {
		echoes := r.echoes
		r.echoes = a.of.broken
		r.assign(&a.given, &a.of.features, body)
		r.echoes = echoes
		r.later(&r.afterValues, func() { r.checker.checkDetached(&a.of.features, &a.given) })
	}
}

var checksums = map[string]func() hash.Hash{"MD5": md5.New, "SHA1": sha1.New, "SHA256": sha256.New, "SHA384": sha512.New384, "SHA512": sha512.New}

// load reads the file, or notes why it cannot be had.
func (r *standardReader) load(a *Artifact) {
	doc := a.where.doc
	if a.body.Get("repository") != nil || urlScheme.MatchString(a.file.Text) {
		a.fault, a.hint = problem.Say("standard.artifact.remote", "name", shownPath(a.file)), problem.Say("standard.hint.bring_artifact")
		return
	}
	key := doc.folder + doc.source.Path + "\x00" + a.file.Text
	found, tried := r.files[key]
	if !tried {
		found.Source, found.fault, found.hint = doc.find(a.file, true)
		r.files[key] = found
		r.charge(r.main.root.Range.Start, 0, len(found.Content), 0)
	}
	a.Path, a.content, a.fault, a.hint = doc.folder+found.Path, found.Content, found.fault, found.hint
	if checksum := a.body.Get("checksum"); checksum.IsScalar() && a.fault.IsZero() {
		algorithm := a.body.Get("checksum_algorithm").Display()
		newHash := checksums[strings.ToUpper(strings.ReplaceAll(algorithm, "-", ""))]
		if newHash == nil {
			a.fault = problem.Say("standard.artifact.algorithm", "name", clip(algorithm))
			return
		}
		sum := newHash()
		r.charge(r.main.root.Range.Start, 0, len(a.content), 0)
		if sum.Write(a.content); !strings.EqualFold(hex.EncodeToString(sum.Sum(nil)), checksum.Text) {
			a.fault = problem.Say("standard.artifact.checksum", "name", clip(a.file.Text))
		}
	}
}

func (a *Artifact) isScript() bool {
	return slices.Contains([]string{"", ".sh", ".bash", ".py"}, strings.ToLower(path.Ext(a.file.Text))) ||
		bytes.HasPrefix(bytes.TrimPrefix(a.content, []byte("\uFEFF")), []byte("#!"))
}

// useArtifact reports what keeps the current node from deploying with an artifact, at the artifact's definition.
func (r *standardReader) useArtifact(a *Artifact, script bool) {
	if !a.used {
		a.used = true
		r.load(a)
	}
	fault, hint := a.fault, a.hint
	switch name := shownPath(a.file); {
	case script && !a.isScript():
		fault, hint = problem.Say("standard.artifact.not_script", "name", name), problem.Say("standard.hint.scripts")
	case a.of.isCalled("Image"):
		fault, hint = problem.Say("standard.artifact.image", "name", name), problem.Say("standard.hint.scripts")
	case fault.IsZero() && a.body.Get("deploy_path") != nil:
		fault, hint = problem.Say("standard.artifact.deploy_path", "name", name), problem.Say("standard.hint.copy_in_script")
	}
	if !fault.IsZero() {
		here := r.place
		here.node.Undeployable, r.place = true, a.where
		r.cannot(a.file.Range, fault, hint)
		r.place = here
	}
}

// reportUnusedArtifacts warns of a missing file that no deployment needs, as in a profile.
func (r *standardReader) reportUnusedArtifacts() {
	for _, a := range r.artifacts {
		if a.used || a.bare && r.artifactNames[a.file.Text] || a.where.doc != r.main && r.main.topology() != nil {
			continue
		}
		if r.load(a); !a.fault.IsZero() {
			r.place = a.where
			r.warn(a.file.Range, a.fault, a.hint)
		}
	}
}
