// Notices writes the licences of all that is built into the binary: go.txt and npm.txt, in the given folder.
// It runs at the top of the repository, and fails on a package that has no licence file.
package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
)

const (
	goHeading = "The Go modules in the stackwright program. None was changed. The source of each, those under the Mozilla Public\n" +
		"License included, is at the address of its name, and `go mod download NAME@VERSION` fetches it.\n"
	npmHeading = "The npm packages whose scripts, styles, icons and fonts the stackwright program serves.\n"
)

var noticeFile = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|copyright|notice|patents)s?([-._].*)?$`)

// component is a module or a package, with the folders in which a notice may cover what we use of it.
type component struct {
	root    string
	folders map[string]bool
}

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: notices FOLDER")
	}
	err := errors.Join(
		write(filepath.Join(os.Args[1], "go.txt"), goHeading, goModules),
		write(filepath.Join(os.Args[1], "npm.txt"), npmHeading, npmPackages),
	)
	if err != nil {
		log.Fatal(err)
	}
}

func goModules() (map[string]component, error) {
	list := exec.Command("go", "list", "-deps", "-json=Dir,Root,Standard,Module", ".")
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		return nil, err
	}
	modules := map[string]component{}
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var linked struct {
			Dir, Root string
			Standard  bool
			Module    struct {
				Path, Version, Dir string
				Main               bool
			}
		}
		if err := decoder.Decode(&linked); err != nil {
			return nil, err
		}
		name, root := linked.Module.Path+"@"+linked.Module.Version, linked.Module.Dir
		if linked.Standard {
			name, root = "Go's standard library, "+runtime.Version(), linked.Root
		} else if linked.Module.Main {
			continue
		}
		if _, known := modules[name]; !known {
			modules[name] = component{root, map[string]bool{root: true}}
		}
		// Code that a module took from elsewhere keeps its notice beside it.
		for folder := linked.Dir; len(folder) > len(root); folder = filepath.Dir(folder) {
			modules[name].folders[folder] = true
		}
	}
	return modules, nil
}

func npmPackages() (map[string]component, error) {
	content, err := os.ReadFile("package-lock.json")
	if err != nil {
		return nil, err
	}
	var lock struct {
		Packages map[string]struct {
			Version          string
			Dev, DevOptional bool
		}
	}
	if err := json.Unmarshal(content, &lock); err != nil {
		return nil, err
	}
	packages := map[string]component{}
	for folder, locked := range lock.Packages {
		if folder != "" && !locked.Dev && !locked.DevOptional {
			steps := strings.Split(folder, "node_modules/")
			packages[steps[len(steps)-1]+"@"+locked.Version] = component{folder, map[string]bool{folder: true}}
		}
	}
	return packages, nil
}

func write(file, heading string, find func() (map[string]component, error)) error {
	components, err := find()
	if err != nil {
		return err
	}
	text := bytes.NewBufferString(heading)
	for _, name := range slices.Sorted(maps.Keys(components)) {
		notices, failure := components[name].notices()
		if len(notices) == 0 {
			err = errors.Join(err, fmt.Errorf("%s has no licence file", name))
		}
		err = errors.Join(err, failure)
		fmt.Fprintf(text, "\n%s\n%s\n%[1]s\n%[3]s", strings.Repeat("=", 80), name, notices)
	}
	if err != nil {
		return err
	}
	return os.WriteFile(file, text.Bytes(), 0o644)
}

func (c component) notices() (text []byte, err error) {
	for _, folder := range slices.Sorted(maps.Keys(c.folders)) {
		entries, err := os.ReadDir(folder)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !noticeFile.MatchString(entry.Name()) || filepath.Ext(entry.Name()) == ".go" {
				continue
			}
			path := filepath.Join(folder, entry.Name())
			content, err := os.ReadFile(path)
			if err != nil {
				return nil, err
			}
			text = fmt.Appendf(text, "\n--- %s ---\n\n%s\n", strings.TrimPrefix(path, c.root+"/"), bytes.TrimSpace(content))
		}
	}
	return text, nil
}
