package language

import (
	_ "embed"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
)

const formatVersion = 1

//go:embed languages.yaml
var builtin []byte

// Registry lists the languages. Where two claim a file, the earlier one has it.
type Registry []*Language

// Load returns the built-in languages, changed by the file at path unless that is empty.
func Load(path string) (Registry, error) {
	registry, err := Registry{}.with("languages.yaml", builtin)
	if err != nil || path == "" {
		return registry, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fault.Invalidf("cannot read the languages file: %w", err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, strictyaml.MaxSize+1))
	if err == nil {
		registry, err = registry.with(path, data)
	}
	if err != nil {
		return nil, fault.Invalidf("%w", err)
	}
	return registry, nil
}

// with returns the registry changed by a languages file. New languages go first, and known ones are
// changed key by key.
func (r Registry) with(name string, data []byte) (Registry, error) {
	var file struct {
		Version   strictyaml.At[int] `yaml:"version,required"`
		Languages []strictyaml.Node  `yaml:"languages,required"`
	}
	if err := strictyaml.Unmarshal(name, data, &file); err != nil {
		return nil, err
	}
	if file.Version.Value != formatVersion {
		return nil, file.Version.Pos.Errorf("this judge reads version %d of the languages file; "+
			"correct the version, or upgrade the judge", formatVersion)
	}
	var added Registry
	seen := map[string]bool{}
	for _, node := range file.Languages {
		language := &Language{}
		if err := strictyaml.Decode(node, language); err != nil {
			return nil, err
		}
		if seen[language.ID] {
			return nil, node.Pos().Errorf("language %q is listed twice; merge the two entries", language.ID)
		}
		seen[language.ID] = true
		if known, err := r.Find(language.ID); err != nil || language.ID == Executable {
			added = append(added, language)
		} else if language, err = override(known, *language, node); err != nil {
			return nil, err
		}
		if err := language.validate(); err != nil {
			return nil, node.Pos().Errorf("language %q: %w", language.ID, err)
		}
	}
	return append(added, r...), nil
}

// override applies the keys in node to a known language.
func override(known *Language, given Language, node strictyaml.Node) (*Language, error) {
	// The built-in fallbacks and the Go speed-up would overrule the user's own compile command.
	if given.Compile != nil {
		known.Fallbacks = nil
		if known.Speedup == GoLibrary {
			known.Speedup = NoSpeedup
		}
	}
	return known, strictyaml.Decode(node, known)
}

func (l *Language) validate() error {
	switch {
	case l.ID == Executable || l.ID == "" || strings.Trim(l.ID, "abcdefghijklmnopqrstuvwxyz0123456789_-") != "":
		return errors.New(`an id takes lower-case letters, digits, "-" and "_", and "executable" is taken`)
	case len(l.Run) == 0:
		return errors.New(`it has no command to run; add one, such as run: [ruby, "{dir}/{main}"]`)
	case len(l.Extensions) == 0 || slices.ContainsFunc(l.Extensions, isBadExtension):
		return errors.New("it needs extensions, each in lower case after a dot, such as extensions: [.rb]")
	case !slices.Contains([]Conventions{"", GoConventions, JavaConventions, KotlinConventions}, l.Conventions):
		return fmt.Errorf("unknown conventions %q; use go, java or kotlin", l.Conventions)
	case !slices.Contains([]Speedup{"", NoSpeedup, PrecompiledHeader, GoLibrary, ClassSharing}, l.Speedup):
		return fmt.Errorf("unknown speedup %q; use none, precompiled_header, go_library or class_sharing", l.Speedup)
	case slices.ContainsFunc(slices.Concat(l.Env, l.RunEnv), func(v string) bool { return !strings.Contains(v, "=") }):
		return errors.New("write each environment variable as NAME=value")
	case slices.ContainsFunc(l.Read, func(path string) bool { return !strings.HasPrefix(path, "/") }):
		return errors.New("each path under read must start with /")
	}
	run := strings.Join(slices.Concat(l.Run, l.RunEnv), " ")
	if strings.Contains(run, "{main}") && !strings.Contains(run, "{dir}") {
		return errors.New(`run starts in another folder, where {main} is not; write "{dir}/{main}"`)
	}
	if _, err := regexp.Compile(l.Entry); err != nil {
		return fmt.Errorf("entry is not a regular expression: %w", err)
	}
	for _, fallback := range l.Fallbacks {
		if _, err := regexp.Compile(fallback.When); err != nil {
			return fmt.Errorf("when is not a regular expression: %w", err)
		}
	}
	for _, word := range slices.Concat(l.Compile, l.Run, l.RunEnv) {
		for _, name := range placeholder.FindAllString(word, -1) {
			if !slices.Contains(placeholders, name) || name == SourcesWord && word != name {
				return fmt.Errorf("cannot fill in %q; use %s (as a word of its own), %s", word, SourcesWord,
					strings.Join(placeholders[1:], ", "))
			}
		}
	}
	if l.Name == "" {
		l.Name = l.ID
	}
	return nil
}

func isBadExtension(ext string) bool {
	return len(ext) < 2 || strings.LastIndex(ext, ".") != 0 || ext != strings.ToLower(ext) || strings.Contains(ext, "/")
}

// Find returns the language with the id.
func (r Registry) Find(id string) (*Language, error) {
	if id == Executable {
		return r.executable(), nil
	}
	var ids []string
	for _, language := range r {
		if language.ID == id {
			return language, nil
		}
		ids = append(ids, language.ID)
	}
	return nil, fault.Invalidf("unknown language %q%s; the languages are %s", id, suggest.Hint(id, ids),
		strings.Join(append(ids, Executable), ", "))
}

// executable returns the language of ready programs. They may be written in anything, so the out-of-memory
// messages of all languages apply.
func (r Registry) executable() *Language {
	language := &Language{ID: Executable, Name: "executable", Run: []string{"{dir}/{main}"}}
	for _, other := range r {
		language.OutOfMemory = append(language.OutOfMemory, other.OutOfMemory...)
	}
	return language
}
