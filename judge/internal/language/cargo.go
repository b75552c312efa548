package language

// This file reads Rust projects as Cargo lays them out. It does not run Cargo.

import (
	"bytes"
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Crate is a library of a Rust program, which is compiled before the program.
type Crate struct {
	Name, Source string
	// Edition is empty if it is the program's.
	Edition string
}

// cargoManifest is a Cargo.toml. The values of type any are a string or a table.
type cargoManifest struct {
	Package struct {
		Name             string
		Version, Edition any
		DefaultRun       string `toml:"default-run"`
	}
	Workspace struct {
		Package      struct{ Edition string }
		Dependencies map[string]any
	}
	Lib          struct{ Name, Path string }
	Bin          []struct{ Name, Path string }
	Dependencies map[string]any

	file string
}

var (
	crateName   = lazyregexp.New(`^\w+$`)
	rustEdition = lazyregexp.New(`^\d{4}$`)
)

// cargoManifests returns those that can be read, the outermost first, and a note for each other.
func (l Layout) cargoManifests() (manifests []cargoManifest, notes []string) {
	for _, name := range l.named("Cargo.toml") {
		manifest := cargoManifest{file: name}
		if err := toml.Unmarshal([]byte(l.text(name)), &manifest); err != nil {
			notes = append(notes, strings.ToValidUTF8(name+" was ignored, as it cannot be read: "+err.Error(), "\uFFFD"))
			continue
		}
		manifests = append(manifests, manifest)
	}
	return manifests, notes
}

// source returns a path of the manifest as Sources would have it.
func (m cargoManifest) source(name string) string { return "./" + path.Join(path.Dir(m.file), name) }

// binaries lists the sources that start the package's programs. Of several, it keeps the default one.
func (m cargoManifest) binaries(sources []string) (found []string) {
	named := map[string]string{}
	for _, source := range sources {
		switch dir := "./" + path.Dir(source); {
		case source == m.source("src/main.rs"):
			named[m.Package.Name] = source
		case dir == m.source("src/bin"):
			named[stemOf(source)] = source
		case "./"+path.Dir(dir) == m.source("src/bin") && stemOf(source) == "main":
			named[path.Base(dir)] = source
		}
	}
	for _, bin := range m.Bin {
		if slices.Contains(sources, m.source(bin.Path)) {
			named[bin.Name] = m.source(bin.Path)
		}
	}
	if source := cmp.Or(named[m.Package.DefaultRun], named[m.Package.Name]); source != "" {
		return []string{source}
	}
	return slices.Compact(slices.Sorted(maps.Values(named)))
}

// cargoBinaries lists the sources at which Cargo would start a program. A problem's main that uses a
// package's library comes before them all.
func (l Layout) cargoBinaries() (found []string) {
	manifests, _ := l.cargoManifests()
	for _, manifest := range manifests {
		for _, file := range l.Files[l.own:] {
			isDriver := manifest.library("").isUsedBy([]problems.File{file}) && len(mainFunctions(file)) > 0
			if isDriver && slices.Contains(l.Sources, "./"+file.Name) {
				return []string{"./" + file.Name}
			}
		}
		found = append(found, manifest.binaries(l.Sources)...)
	}
	return found
}

// cargoProject is the manifests of a program, of which the first may be a workspace's.
type cargoProject struct {
	manifests []cargoManifest
	edition   string
	visited   map[string]bool
}

func (p cargoProject) editionOf(m cargoManifest) string {
	edition, isOwn := m.Package.Edition.(string)
	if !isOwn && m.Package.Edition != nil {
		edition = p.manifests[0].Workspace.Package.Edition
	}
	if !rustEdition.MatchString(edition) {
		return "2015" // Cargo's default
	}
	return edition
}

// readCargo takes the edition and the libraries from the package around Main.
func (l *Layout) readCargo() {
	manifests, notes := l.cargoManifests()
	l.Notes = append(l.Notes, notes...)
	file := l.manifestOf(l.Main, "Cargo.toml")
	i := slices.IndexFunc(manifests, func(m cargoManifest) bool { return m.file == file || file == "" })
	if i < 0 || manifests[i].Package.Name == "" {
		return
	}
	own := manifests[i]
	project := cargoProject{manifests: manifests, visited: map[string]bool{}}
	project.edition = project.editionOf(own)
	l.Version = Version{
		Manifest: own.file, Name: "Rust " + project.edition, Flags: []string{"--edition=" + project.edition},
	}
	version, _ := own.Package.Version.(string)
	for _, variable := range []string{"CARGO_PKG_NAME=" + own.Package.Name, "CARGO_PKG_VERSION=" + version} {
		l.Env = append(l.Env, strings.ReplaceAll(variable, "\x00", ""))
	}
	l.addCrates(project, own, "")
}

// addCrates adds the libraries that a package depends on, and then its own, under alias unless that is empty.
func (l *Layout) addCrates(project cargoProject, m cargoManifest, alias string) {
	if project.visited[m.file] {
		return
	}
	project.visited[m.file] = true
	for _, name := range slices.Sorted(maps.Keys(m.Dependencies)) {
		owner := m
		table, _ := m.Dependencies[name].(map[string]any)
		if table["workspace"] == true {
			owner = project.manifests[0]
			table, _ = owner.Workspace.Dependencies[name].(map[string]any)
		}
		dir, isLocal := table["path"].(string)
		i := slices.IndexFunc(project.manifests, func(other cargoManifest) bool {
			return isLocal && "./"+other.file == owner.source(dir+"/Cargo.toml")
		})
		switch {
		case i < 0:
			missing := "error.*`" + quoted(strings.ReplaceAll(name, "-", "_")) + "(?:`|::)"
			l.Dependencies = append(l.Dependencies, Dependency{Manifest: m.file, Name: name, Missing: missing})
		case table["package"] != nil:
			l.addCrates(project, project.manifests[i], name)
		default:
			l.addCrates(project, project.manifests[i], "")
		}
	}
	crate := m.library(alias)
	if edition := project.editionOf(m); edition != project.edition {
		crate.Edition = edition
	}
	if slices.Contains(l.Sources, crate.Source) && crate.isUsedBy(l.Files) {
		l.Crates = append(l.Crates, crate)
	}
}

// library returns the package's library, which need not exist, under alias unless that is empty.
func (m cargoManifest) library(alias string) Crate {
	return Crate{
		Name:   strings.ReplaceAll(cmp.Or(alias, m.Lib.Name, m.Package.Name), "-", "_"),
		Source: m.source(cmp.Or(m.Lib.Path, "src/lib.rs")),
	}
}

// isUsedBy reports whether another source names the crate. A program may take lib.rs as a module instead.
func (c Crate) isUsedBy(files []problems.File) bool {
	if !crateName.MatchString(c.Name) {
		return false
	}
	use := regexp.MustCompile(`\b` + c.Name + `\s*::|\b(?:use|crate)\s+` + c.Name + `\b`)
	return slices.ContainsFunc(files, func(file problems.File) bool {
		return path.Ext(file.Name) == ".rs" && "./"+file.Name != c.Source && use.Match(file.Data)
	})
}

// isCrateOf reports whether the named file is a library that the included files use, and do not take as a module.
func (l Layout) isCrateOf(included []problems.File, name string) bool {
	if path.Ext(name) != ".rs" {
		return false
	}
	manifests, _ := l.cargoManifests()
	return slices.ContainsFunc(manifests, func(m cargoManifest) bool {
		crate := m.library("")
		return crate.Source == "./"+name && crate.isUsedBy(included) &&
			!slices.ContainsFunc(included, func(file problems.File) bool {
				return bytes.Contains(file.Data, []byte("mod "+crate.Name+";"))
			})
	})
}
