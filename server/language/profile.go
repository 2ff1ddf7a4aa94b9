package language

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"stackwright/server/archive"
	"stackwright/server/model"
	"stackwright/server/problem"
	"stackwright/server/tosca"
)

// Profiles names the profiles that a template asks of the library, however indirectly, and whether or not they are there.
func Profiles(template Template) []string {
	b, _ := template.(blueprint)
	return b.profiles
}

func (l Library) profile(name string) (Opened, *problem.Refusal) {
	if l.Profiles == nil {
		return Opened{}, problem.Refuse(problem.NotFound, "profiles.not_found", "name", clipped(name))
	}
	return l.Profiles(name)
}

// profileFinder answers the parser. A CSAR's own copy of a profile goes before the library's, so that it means the same everywhere.
type profileFinder struct {
	opened  Opened
	bundled map[string]bundledProfile
	library Library
	asked   []string
}

func (f *profileFinder) find(name string) (tosca.Source, *problem.Refusal) {
	if bundled, found := f.bundled[name]; found {
		files := f.opened.Files.Inside(bundled.root)
		shown := f.opened.shownAs(path.Join(bundled.root, bundled.entry))
		return tosca.Source{File: shown, Content: files[bundled.entry], Package: files, Path: bundled.entry}, nil
	}
	if model.IsProfileName(name) && !slices.Contains(f.asked, name) {
		f.asked = append(f.asked, name)
	}
	profile, refusal := f.library.profile(name)
	if refusal != nil {
		return tosca.Source{}, refusal
	}
	return *profile.Blueprint, nil
}

// OpenProfile is Open for a YAML file of types, or an archive of such files and their scripts.
func OpenProfile(file model.File) (Opened, error) {
	if !archive.Is(file.Name) {
		if FormatOf(file.Name) != model.Blueprint {
			return Opened{}, problem.Refuse(problem.Invalid, "profiles.file_type")
		}
		name := portable(file.Name)
		files := archive.Files{name: file.Content}
		return Opened{Files: files, Blueprint: &tosca.Source{File: name, Content: file.Content, Package: files, Path: name}}, nil
	}
	files, err := archive.Unpack(file.Name, file.Content)
	if err != nil {
		return Opened{}, err
	}
	opened, err := OpenPackage(file.Name, files)
	if refusal := problem.AsRefusal(err); opened.Blueprint == nil && (refusal == nil || len(refusal.Problems) == 0) {
		return opened, problem.Refuse(problem.Invalid, "profiles.no_entry", "path", file.Name)
	}
	return opened, err
}

// ProfileHead is what a profile's main file says of itself.
type ProfileHead struct {
	// Name is that of the profile keyname. Version is empty unless it is one of OASIS TOSCA.
	Name, Version, Description string
	HasTopology                bool
}

// Head reads the top of a profile's main file. It checks nothing.
func (o Opened) Head() ProfileHead {
	top := sections(o.Blueprint.Path, o.Blueprint.Content)
	return ProfileHead{
		Name: textOf(top["profile"]), Version: standardVersionOf(o.Blueprint.Content), Description: textOf(top["description"]),
		HasTopology: slices.ContainsFunc(topologyKeys, func(key string) bool { return top[key].Is(tosca.Map) }),
	}
}

// ReadProfile is Read, and also lists the types that the profile's own files define.
func (o Opened) ReadProfile(library Library) (Template, []model.ProfileType, problem.List) {
	main := *o.Blueprint
	read := &notingPackage{Package: main.Package, order: []string{main.Path}}
	main.Package = read
	// Its TOSCA.meta is left out, as it is when a blueprint imports it.
	template, problems := Opened{Blueprint: &main}.Read(library)
	var types []model.ProfileType
	for _, file := range read.order {
		if file != main.Path && FormatOf(file) != model.Blueprint {
			continue
		}
		top := sections(file, o.Files[file])
		for _, kind := range model.ProfileTypeKinds() {
			for _, entry := range cmp.Or(top[kind+"_types"], &tosca.Value{}).Entries {
				types = append(types, model.ProfileType{
					Kind: kind, Name: entry.Key, File: file, Line: entry.Range.Start.Line,
					Parent: textOf(entry.Value.Get("derived_from")), Description: problem.Text{En: textOf(entry.Value.Get("description"))},
				})
			}
		}
	}
	return template, types, problems
}

// notingPackage notes which files are read, as a profile's archive may also hold examples that it never imports.
type notingPackage struct {
	tosca.Package
	order []string
}

func (n *notingPackage) Read(name string) ([]byte, error) {
	if !slices.Contains(n.order, name) {
		n.order = append(n.order, name)
	}
	return n.Package.Read(name)
}

// sections are the top-level entries of a YAML file. One that cannot be read has none.
func sections(name string, content []byte) map[string]*tosca.Value {
	values, _ := tosca.ParseValues(name, content)
	top := make(map[string]*tosca.Value, len(values))
	for key, value := range values {
		top[key], _ = value.(*tosca.Value)
	}
	return top
}

func textOf(value *tosca.Value) string {
	if !value.IsScalar() {
		return ""
	}
	return strings.TrimSpace(value.Text)
}
