package tosca

import (
	"cmp"
	"net/url"
	"path"
	"regexp"
	"slices"
	"strings"

	"stackwright/server/problem"
)

// document is one file of standard TOSCA, or a profile that is built in.
type document struct {
	source  Source
	grammar grammar
	root    *Value
	// oddKeys holds, by their places, the keys that are not strings.
	oddKeys map[problem.Range]*Value
	// label names the document in the palette. folder sets the files of a profile apart from the package's.
	label, folder string
	// importedAt is the import of the main file that first led here.
	importedAt problem.Range
	imports    []imported

	types        [kindCount]table[*typeDef]
	repositories table[*Entry]
	functions    table[*functionDef]
	// aliases are the other names of normative types.
	aliases   [kindCount]map[string]*typeDef
	normative bool
}

// imported is a document in a namespace. The prefix is empty or ends with a colon.
type imported struct {
	doc    *document
	prefix string
}

var urlScheme = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*://`)

// readFile checks what every file has, and reads the files that it imports.
func (r *standardReader) readFile(doc *document, repeats []repeat) {
	r.documents, r.opened[doc.folder+doc.source.Path] = append(r.documents, doc), doc
	r.place = place{doc: doc}
	root := doc.root
	for _, repeat := range repeats {
		r.reportRepeatedKey(repeat)
	}
	r.body(root, fileKeys)
	if first := root.Entries[0]; r.strict() && first.Key != "tosca_definitions_version" {
		r.fail(root.entry("tosca_definitions_version").Range, problem.Say("standard.version.not_first"), noHint)
	}
	r.under(root, "dsl_definitions", func(v *Value) { r.entries(v) })
	if r.wordAt(root, "profile") != nil && root.Get("service_template") != nil {
		r.fail(root.entry("service_template").Range, problem.Say("standard.profile.has_template"), problem.Say("tosca.hint.keep_one"))
	}
	r.wordAt(root, "namespace")
	for _, holder := range []*Value{root, root.Get("metadata")} {
		r.under(holder, "template_version", func(v *Value) { r.numberedVersion(v) })
	}
	r.each(root, "repositories", func(entry Entry) {
		if doc.repositories.put(entry.Key, &entry); entry.Value.IsScalar() {
			r.location(entry.Value)
		} else if r.body(entry.Value, repositoryKeys) && r.mandatory(entry, "url") {
			r.under(entry.Value, "url", func(v *Value) { r.location(v) })
			r.under(entry.Value, "credential", r.readCredential)
		}
	})
	r.declareTypes(doc)
	r.eachItem(root, "imports", func(item *Value) {
		here := r.place
		r.readImport(doc, item)
		r.place = here
	})
}

func (r *standardReader) readCredential(v *Value) {
	if r.strict() {
		return // it is reported as a keyname of another version
	}
	r.later(&r.afterTypes, func() {
		r.setValue(&field{valueSchema: valueSchema{of: r.normative.aliases[dataKind]["Credential"]}}, v, false)
	})
}

var urlPassword = regexp.MustCompile(`://[^/]*@`)

// shownPath is a path or a URL as a message may have it.
func shownPath(file *Value) string { return clip(urlPassword.ReplaceAllString(file.Text, "://***@")) }

func (r *standardReader) readImport(doc *document, item *Value) {
	// Before 1.2 an import had a name of its own.
	if !r.strict() && len(item.Entries) == 1 && !importKeys.cover(item) {
		item = item.Entries[0].Value
	}
	var file, profile, prefix, repository *Value
	reported := len(r.problems)
	switch {
	case !item.Is(Map):
		if !r.word(item) {
			return
		}
		file = item
	case r.strict():
		file, profile, prefix = r.wordAt(item, "url"), r.wordAt(item, "profile"), r.wordAt(item, "namespace")
	default:
		file, prefix = r.wordAt(item, "file"), r.wordAt(item, "namespace_prefix")
	}
	if item.Is(Map) {
		r.body(item, importKeys)
		repository = r.wordAt(item, "repository")
	}
	var found *document
	switch {
	case file == nil && profile == nil && r.problems[reported:].HasErrors():
	case (file == nil) == (profile == nil) || profile != nil && repository != nil:
		usage := map[bool]string{true: "- url: types.yaml", false: "- file: types.yaml"}[r.strict()]
		r.fail(item.Range, problem.Say("standard.import.shape"), problem.Say("tosca.hint.usage", "usage", usage))
	case profile != nil:
		found = r.importProfile(profile, noHint, noHint)
	case repository != nil && !r.knowsRepository(repository):
	case !r.strict() && urlScheme.MatchString(file.Text) && grammarOf(file.Text) != 0:
		found = r.normative // by the URI of its namespace
	case repository != nil || urlScheme.MatchString(file.Text):
		r.fail(file.Range, problem.Say("standard.import.remote", "name", shownPath(file)), problem.Say("standard.hint.bring_file"))
	default:
		found = r.importFile(doc, file)
	}
	switch {
	case found == nil:
		r.incomplete = true
	case prefix.IsEmpty():
		doc.imports = append(doc.imports, imported{doc: found})
	default:
		doc.imports = append(doc.imports, imported{found, prefix.Text + ":"})
	}
}

func (r *standardReader) knowsRepository(name *Value) bool {
	own := func(doc *document, name string) *Entry { return doc.repositories.get(name) }
	known := search(r, r.document(), name.Text, own) != nil ||
		!r.strict() && slices.ContainsFunc(r.documents, func(doc *document) bool { return own(doc, name.Text[strings.LastIndex(name.Text, ":")+1:]) != nil })
	if !known {
		r.misspelt(name.Range, "standard.unknown_repository", name.Text, r.document().repositories.names)
	}
	return known
}

// find reads a file of the package. A path starts at the document's folder, or with a slash at the package's root.
// Some tools leave that slash out, which orRoot allows. A path is a URI, and so may be percent-encoded.
func (doc *document) find(name *Value, orRoot bool) (found Source, fault, hint problem.Message) {
	written, fromRoot := strings.CutPrefix(strings.TrimPrefix(name.Text, "file:"), "/")
	starts, spellings := []Source{doc.source}, []string{written}
	if fromRoot {
		starts[0] = doc.source.root()
	} else if orRoot {
		starts = append(starts, doc.source.root())
	}
	if decoded, err := url.PathUnescape(written); err == nil && decoded != written {
		spellings = append(spellings, decoded)
	}
	for _, start := range starts {
		for _, spelling := range spellings {
			source, ownFault, ownHint := start.beside(name.With(String, spelling))
			if ownFault.IsZero() {
				return source, noHint, noHint
			} else if fault.IsZero() {
				found, fault, hint = source, ownFault, ownHint
			}
		}
	}
	switch fault.Code {
	case "tosca.package.missing":
		hint = problem.Say("standard.hint.relative_path")
	case "tosca.package.outside":
		hint = problem.Say("standard.hint.wider_package")
	}
	return found, fault, hint
}

func (s Source) root() Source {
	s.File, s.Path = strings.TrimSuffix(s.File, s.Path), ""
	return s
}

func (r *standardReader) importFile(doc *document, name *Value) *document {
	source, fault, hint := doc.find(name, !r.strict() && strings.Contains(name.Text, "/"))
	switch extension := strings.ToLower(path.Ext(name.Text)); {
	case fault.IsZero():
		return r.openFile(source, doc.folder, source.Path, name.Range)
	case r.strict():
		if name.Text == CatalogProfile || name.Text == SimpleProfile {
			hint = problem.Say("tosca.hint.usage", "usage", "- profile: "+name.Text)
		}
		r.fail(name.Range, fault, hint)
		return nil
	case !slices.Contains([]string{".yaml", ".yml", ".json", ".tosca"}, extension):
		fault, hint = noHint, noHint
	}
	return r.importProfile(name, fault, hint)
}

// importProfile reports the fault, if one is given, in place of its own when there is no such profile.
func (r *standardReader) importProfile(name *Value, fault, hint problem.Message) *document {
	switch name.Text {
	case CatalogProfile:
		return r.catalog
	case SimpleProfile, simpleProfileInStandard:
		return r.normative
	}
	if known := r.profiles[name.Text]; known != nil {
		return known
	}
	refused := problem.Say("standard.import.no_profile", "name", clip(name.Text))
	if r.family.profiles != nil && len(r.documents) <= mostTemplates {
		source, refusal := r.family.profiles(name.Text)
		if refusal == nil {
			r.charge(name.Range.Start, 0, source.Unpacked, 0)
			folder := "profiles/" + notInFolder.ReplaceAllString(name.Text, "_") + "-" + NodeID(name.Text)[:8] + "/"
			r.profiles[name.Text] = r.openFile(source, folder, name.Text, name.Range)
			return r.profiles[name.Text]
		}
		refused = refusal.Message
	}
	if !r.strict() && strings.HasPrefix(name.Text, alienNormativeTypes) {
		return r.normative
	}
	if fault.IsZero() {
		fault, hint = refused, r.suggest(name.Text, func() []string { return []string{CatalogProfile, SimpleProfile} }, noHint)
	}
	r.fail(name.Range, fault, hint)
	return nil
}

var notInFolder = regexp.MustCompile(`[^\pL\pN.-]|^\.`)

// openFile reads each file once, however many import it, and within what the others have left of the limits.
func (r *standardReader) openFile(source Source, folder, label string, at problem.Range) *document {
	if known, tried := r.opened[folder+source.Path]; tried || r.stopped {
		return known
	}
	if len(r.opened) > mostTemplates {
		r.stop(at, problem.Say("standard.limit.imports", "limit", grouped(mostTemplates)), noHint)
		return nil
	}
	r.opened[folder+source.Path] = nil
	doc := &document{source: source, label: label, folder: folder, importedAt: at}
	if r.doc != r.main {
		doc.importedAt = r.doc.importedAt
	}
	r.blueprint.importedAt[source.File] = doc.importedAt
	inner := &loader{reporter: newReporter(source.File), limits: r.limits, values: r.values, text: r.text}
	doc.root, doc.source.Content = inner.loadFile(source.Content), nil
	doc.oddKeys, r.values, r.text = inner.oddKeys, inner.values, inner.text
	for _, found := range inner.problems {
		r.record(found)
	}
	if doc.root == nil {
		return nil
	}
	if doc.grammar = grammarOf(doc.root.Get("tosca_definitions_version").Display()); doc.grammar == 0 {
		r.fail(at, problem.Say("standard.import.not_standard", "name", clip(label)), problem.Say("tosca.hint.version", "version", r.blueprint.Version))
		return nil
	}
	if len(doc.root.Get("topology_template").Get("node_templates").keys())+len(doc.root.Get("service_template").Get("node_templates").keys()) > 0 {
		r.warn(at, problem.Say("standard.import.has_nodes", "name", clip(label)), noHint)
	}
	r.readFile(doc, inner.repeats)
	return doc
}

// search looks for a name in a document, and then through its imports with their prefixes taken off.
func search[T comparable](r *standardReader, doc *document, name string, own func(*document, string) T) T {
	type visit struct {
		doc  *document
		name string
	}
	var none T
	seen := map[visit]bool{}
	for queue := []visit{{doc, name}}; len(queue) > 0 && !r.stopped; queue = queue[1:] {
		next := queue[0]
		if found := own(next.doc, next.name); found != none {
			return found
		}
		r.charge(r.main.root.Range.Start, len(next.doc.imports)/8, 0, 0)
		for _, from := range next.doc.imports {
			if rest, fits := strings.CutPrefix(next.name, from.prefix); fits && !seen[visit{from.doc, rest}] {
				seen[visit{from.doc, rest}], queue = true, append(queue, visit{from.doc, rest})
				// With prefixes a file can be visited under many names.
				r.charge(r.main.root.Range.Start, min(len(from.prefix), 1), 0, 0)
			}
		}
	}
	return none
}

// namespaces lists each document that the main one can see, with the shortest way to it.
func (r *standardReader) namespaces() []imported {
	all, seen := []imported{{doc: r.main}}, map[*document]bool{r.main: true}
	for i := 0; i < len(all); i++ {
		for _, from := range all[i].doc.imports {
			if !seen[from.doc] {
				seen[from.doc], all = true, append(all, imported{from.doc, all[i].prefix + from.prefix})
			}
		}
	}
	return all
}

// checkNamesAreUnique finds a name that two files define in one namespace.
func (r *standardReader) checkNamesAreUnique() {
	type definition struct {
		doc *document
		at  problem.Range
	}
	owners, addresses, spaces := map[[2]string]definition{}, map[string]string{}, slices.Clone(r.visible)
	for _, space := range r.main.imports {
		// One file may be imported into several namespaces.
		if r.prefixes[space.doc] != space.prefix {
			r.charge(r.main.root.Range.Start, space.doc.size(), 0, 0)
			spaces = append(spaces, space)
		}
	}
	for _, space := range spaces {
		if r.stopped {
			return
		}
		if space.doc.normative && r.main.grammar < tosca20 {
			continue
		}
		claim := func(section, name string, at problem.Range) {
			key, own := [2]string{section, space.prefix + name}, definition{space.doc, at}
			other, taken := owners[key]
			if !taken || other.doc == space.doc {
				owners[key] = own
				return
			}
			if other.doc.normative {
				own, other = other, own
			}
			r.place = place{doc: other.doc}
			r.bend(other.at, problem.Say("standard.import.same_name", "name", clip(name), "other", own.doc.label), problem.Say("standard.hint.namespace"))
		}
		for kind, section := range typeSections {
			for _, t := range space.doc.types[kind].list {
				claim(section, t.shortName(), t.entry.Range)
			}
		}
		for _, function := range space.doc.functions.list {
			claim("functions", function.entry.Key, function.entry.Range)
		}
		for _, repository := range space.doc.repositories.list {
			// Files that agree on a repository's address leave no doubt.
			address := cmp.Or(repository.Value.Get("url"), repository.Value).Text
			if name := space.prefix + repository.Key; addresses[name] != address && r.main.grammar == tosca20 {
				addresses[name] = address
				claim("repositories", repository.Key, repository.Range)
			}
		}
	}
}

// size counts the names that a document defines.
func (doc *document) size() int {
	count := len(doc.functions.list) + len(doc.repositories.list)
	for _, types := range doc.types {
		count += len(types.list)
	}
	return count
}
