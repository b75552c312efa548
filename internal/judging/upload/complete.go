package upload

// This file adds to a program's own sources what they need: helpers, headers, manifests and data.

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
)

// maxUnnamedData bounds the data files that go with a program although it does not name them.
const maxUnnamedData = 16 << 20

const resourceFolder = "/src/main/resources/"

// selection is a program that is being completed.
type selection struct {
	problem string
	// program starts with the problem's own sources, and rest has the upload's other files.
	program, rest []*source
}

// complete returns a problem's own sources with the files that they or the problem's drivers need.
func (m *matcher) complete(id string, own, drivers []*source) []*source {
	c := selection{
		problem: id,
		program: slices.Clone(own),
		rest:    filter(m.all, func(s *source) bool { return !s.isCopy && !slices.Contains(own, s) }),
	}
	c.takeCompanions(drivers)
	c.takeHelpers()
	switch {
	case len(c.rest) == 0:
	case isInLanguage(own[0].Name, m.request.Languages):
		c.take(func(s *source) bool { return c.mayTake(s) && s.isPartOfProject(c.program) })
		c.takeData()
	default:
		c.takeDataOfScript()
	}
	return c.program
}

func (c *selection) take(wanted func(*source) bool) {
	c.rest = slices.DeleteFunc(c.rest, func(s *source) bool {
		if !wanted(s) {
			return false
		}
		c.program = append(c.program, s)
		return true
	})
}

// mayTake reports that the file's path names no other problem.
func (c *selection) mayTake(s *source) bool { return s.problem == c.problem || s.problem == "" }

// takeCompanions takes the headers near the sources, and the manifests above them.
func (c *selection) takeCompanions(drivers []*source) {
	first, root := c.program[0], commonFolder(c.program)
	family := first.family()
	c.take(func(s *source) bool {
		if filekind.IsHeader(s.Name) {
			isNear := within(s.Name, root) || within(s.Name, path.Join(path.Dir(root), "include")) ||
				slices.ContainsFunc(drivers, func(driver *source) bool { return driver.uses(s) })
			return c.mayTake(s) && family == ".c" && isNear
		}
		// A driver that imports by path must lie beside the sources, so no manifest may move the root.
		movesRoot := len(drivers) > 0 && (family == ".rs" || family == ".js") && path.Dir(s.Name) != root
		return c.mayTake(s) && slices.Contains(filekind.ManifestFor(s.Name), family) &&
			within(first.Name, path.Dir(s.Name)) && !movesRoot
	})
}

// takeHelpers takes what the program imports or includes, directly or not.
func (c *selection) takeHelpers() {
	for i := 0; i < len(c.program); i++ {
		user := c.program[i]
		if !user.isCode() {
			continue
		}
		c.take(func(s *source) bool {
			if !user.uses(s) || s.isSource && !s.isScript() && (s.isEntryPoint(nil) || s.usesTestFramework()) {
				return false
			}
			// Another problem's folder may have its own file of the same name.
			hasSameName := func(p *source) bool { return path.Base(p.Name) == path.Base(s.Name) }
			return s.problem == c.problem || !slices.ContainsFunc(c.program, hasSameName)
		})
	}
}

func (s *source) isCode() bool { return s.isSource || filekind.IsHeader(s.Name) }

func (c *selection) takeData() {
	data := dataUseOf(filter(c.program, (*source).isCode))
	root := commonFolder(c.program)
	c.take(func(s *source) bool {
		if s.isSource || isCompanion(s.Name) || !c.mayTake(s) {
			return false
		}
		return data.names(s.Name) && !inFolder(strings.TrimPrefix(s.Name, root+"/"), isOutputFolder) ||
			s.problem == c.problem && data.mayOpen(s, root)
	})
}

// takeDataOfScript is for a ready script, which may name a file without quotes. The engine runs it only if it is
// the one script.
func (c *selection) takeDataOfScript() {
	data := dataUseOf(filter(c.program, (*source).isCode))
	c.take(func(s *source) bool {
		return c.mayTake(s) && strings.Contains(data.text, path.Base(s.Name)) && Extension(s.Name) != "" &&
			!s.isSource && !s.hasShebang()
	})
}

// isPartOfProject recognises what a build tool takes along unasked: the manifest of a folder that has some of the
// program's sources, Go's list of vendored modules, and Maven's and Gradle's resources.
func (s *source) isPartOfProject(program []*source) bool {
	folder, families := path.Dir(s.Name), filekind.ManifestFor(s.Name)
	if before, _, found := strings.Cut("/"+s.Name, resourceFolder); found {
		folder, families = path.Join(".", before, "src/main"), []string{".java", ".kt"}
	} else if strings.HasSuffix("/"+s.Name, "/vendor/modules.txt") {
		families = []string{".go"}
	} else if families == nil || !within(s.Name, commonFolder(program)) {
		return false
	}
	return !s.isSource && slices.ContainsFunc(program, func(p *source) bool {
		return p.isSource && within(p.Name, folder) && slices.Contains(families, p.family())
	})
}

// dataUse is what a program's text shows of the files that it reads.
type dataUse struct {
	// text is that of all sources.
	text       string
	opensFiles bool
	// unnamed is the size of the files that mayOpen has admitted.
	unnamed int64
}

var fileAccess = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\b(?:f?open|Open)\s*\(\s*[^\s0]|fstream\s+\w|\bnew\s+File|\bFiles?\s*(?:\.|::)|` +
		`[rR]eadFile\w*\(\s*[^\s0'"]|\bread_(?:text|to_string\(\s*[^&\s])|\bgetResource|go:embed|\b(?:glob|listdir)\(`)
})

func dataUseOf(sources []*source) *dataUse {
	var text strings.Builder
	for _, s := range sources {
		text.WriteString(s.text() + "\n")
	}
	return &dataUse{text: text.String(), opensFiles: fileAccess().MatchString(text.String())}
}

// names reports whether a string in the program ends with the file's name.
func (d *dataUse) names(name string) bool { return endsString(d.text, path.Base(name)) }

func endsString(text, name string) bool {
	for _, quote := range []string{`"`, `'`, "`"} {
		for _, before := range []string{quote, "/", `\`} {
			if strings.Contains(text, before+name+quote) {
				return true
			}
		}
	}
	return false
}

// mayOpen reports whether the program may put the file's name together as it runs.
func (d *dataUse) mayOpen(s *source, root string) bool {
	documents := []string{".md", ".pdf", ".doc", ".docx", ".odt", ".rtf", ".ipynb", ".jar"}
	name := strings.TrimPrefix(s.Name, root+"/")
	folder := path.Base(path.Dir(s.Name))
	isNear := within(s.Name, root) && !inFolder(name, isApartFolder) ||
		endsString(d.text, folder) || strings.Contains(d.text, `"`+folder+"/") || strings.Contains(d.text, `'`+folder+"/")
	if !d.opensFiles || !isNear || s.readErr != nil || s.unopened != nil || d.unnamed+s.Size > maxUnnamedData ||
		slices.Contains(documents, Extension(name)) || strings.EqualFold(Stem(name), "readme") {
		return false
	}
	d.unnamed += s.Size
	return true
}

func within(name, folder string) bool { return folder == "." || strings.HasPrefix(name, folder+"/") }

func commonFolder(sources []*source) string {
	folder := path.Dir(sources[0].Name)
	for _, s := range sources {
		for !within(s.Name, folder) {
			folder = path.Dir(folder)
		}
	}
	return folder
}

// relative returns the program's files, named from the folder that they share. A Python package that imports
// itself by name keeps its folder.
func relative(program []*source) []File {
	root := commonFolder(program)
	// The engine finds Maven's resources by their whole path.
	if before, _, found := strings.Cut("/"+root+"/", "/src/main/"); found && slices.ContainsFunc(program, isResource) {
		root = path.Join(".", before)
	}
	for root != "." && isImportedPackage(program, root) {
		root = path.Dir(root)
	}
	files := make([]File, len(program))
	for i, s := range program {
		files[i] = s.File
		files[i].Name = strings.TrimPrefix(s.Name, root+"/")
	}
	sortByName(files)
	return files
}

func isResource(s *source) bool { return strings.Contains("/"+s.Name, resourceFolder) }

func isImportedPackage(program []*source, folder string) bool {
	name := path.Base(folder)
	var modules []string
	for _, s := range program {
		first, _, _ := strings.Cut(strings.TrimPrefix(s.Name, folder+"/"), "/")
		modules = append(modules, Stem(first))
	}
	// A folder may be named after a library or after one of its files, so the import must name a module in it.
	return !slices.Contains(modules, name) && slices.ContainsFunc(program, func(s *source) bool {
		if s.family() != ".py" {
			return false
		}
		return slices.ContainsFunc(patterns().packageImport.FindAllStringSubmatch(s.code(), -1), func(m []string) bool {
			return m[1] == name && (slices.Contains(modules, m[2]) || slices.Contains(modules, "__init__"))
		})
	})
}
