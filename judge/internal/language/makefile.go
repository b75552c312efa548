package language

// This file reads the standard, macros and libraries from a Makefile or a CMakeLists.txt. It runs neither.

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/kballard/go-shellquote"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	hashComment   = lazyregexp.New(`(?m)(?:^|[ \t])#.*`)
	makeVariable  = lazyregexp.New(`^ *(?:override +|export +)?(\w+)\s*([:?+]*)=\s*(.*)`)
	makeRule      = lazyregexp.New(`^([^\t=:]+):`)
	makeCondition = lazyregexp.New(`^\s*ifn?(?:eq|def)\b`)
	reference     = lazyregexp.New(`\$[({](\w+)[)}]`)
	cmakeCommand  = lazyregexp.New(`(\w+)\s*\(((?:[^()]|\([^()]*\))*)\)`)
	standardFlag  = lazyregexp.New(`^--?std=(?:c|gnu)(\+\+)?(\d\w)$`)
	macroFlag     = lazyregexp.New(`^-D(\w+)(?:=[^$\x60\x00]*)?$`)
	libraryFlag   = lazyregexp.New(`^-l(\w[\w+.-]*)$`)
	cmakeFeature  = lazyregexp.New(`^(c|cxx)_std_(\d\d)$`)
	// diagnostic matches the name of a target, variable or macro that serves a build for finding bugs.
	// Such a build often prints more than the answer.
	diagnostic = lazyregexp.New(`(?i)debug|dbg|test|local|verbose|trace|log|[atb]san|sanit|cover|prof`)
)

// builtinVariables are those that make's own rules pass to the compiler.
var builtinVariables = []string{"CC", "CXX", "CFLAGS", "CXXFLAGS", "CPPFLAGS"}

// draftNames are the names by which older compilers know a standard, and the standard before it.
var draftNames = map[string][]string{
	"23": {"2x"}, "2y": {"2y", "2x"}, "++23": {"++2b"}, "++26": {"++2c", "++2b"}, "++2c": {"++2c", "++2b"},
}

// readCManifest takes the standard, the macros and the libraries from the outermost manifests.
func (l *Layout) readCManifest(isCpp bool) {
	var spare []string // flags for a program that does not compile without them
	macros := map[string]bool{}
	for _, manifest := range l.named("Makefile", "makefile", "GNUmakefile", "CMakeLists.txt") {
		if diagnostic.MatchString(path.Base(path.Dir(manifest))) {
			continue
		}
		always, sometimes := l.flagsIn(manifest)
		for i, flag := range slices.Concat(always, sometimes) {
			macro, standard := firstGroup(macroFlag, flag), firstGroup(standardFlag, flag)
			switch library := firstGroup(libraryFlag, flag); {
			case standard != "" && l.Version.Name == "" && strings.HasPrefix(standard, "++") == isCpp:
				l.Version = cVersion(manifest, standard)
			case library != "" && library != "m" && library != "pthread":
				l.needLibrary(manifest, library)
			case macro == "" || macros[macro] || l.mayNotDefine(manifest, macro):
			case diagnostic.MatchString(macro) || i >= len(always):
				spare = append(spare, flag)
			default:
				macros[macro] = true
				l.Flags = append(l.Flags, flag)
				l.Notes = append(l.Notes, strings.ToValidUTF8("it was compiled with "+flag+", as "+manifest+" says", "\uFFFD"))
			}
		}
	}
	if len(spare) > 0 {
		l.Fallbacks = append(l.Fallbacks, Fallback{Flags: spare, When: "undeclared|not declared|#error"})
	}
}

// cVersion names a standard such as "99" or "++17" in its GNU form, which accepts more.
func cVersion(manifest, standard string) Version {
	version := Version{Manifest: manifest, Name: "C" + standard}
	names := draftNames[standard]
	if names == nil {
		names = []string{standard}
	}
	for _, name := range names {
		version.Flags = append(version.Flags, "-std=gnu"+name)
	}
	return version
}

// needLibrary has the library linked if the program does not link without it.
func (l *Layout) needLibrary(manifest, name string) {
	const unlinked = "undefined reference|Undefined symbols"
	if slices.ContainsFunc(l.Dependencies, func(d Dependency) bool { return d.Name == name }) {
		return
	}
	l.Dependencies = append(l.Dependencies, Dependency{
		Manifest: manifest, Name: name,
		Missing: `(?i)cannot find -l` + quoted(name) + `|fatal error: '?` + quoted(strings.Split(name, "_")[0]),
	})
	var flags []string
	for _, library := range l.Dependencies {
		flags = append(flags, "-l"+library.Name)
	}
	l.Fallbacks = []Fallback{{Flags: flags, When: unlinked}}
}

// mayNotDefine reports whether a submitted manifest names a macro that would change the problem's files.
func (l Layout) mayNotDefine(manifest, macro string) bool {
	word := regexp.MustCompile(`\b` + macro + `\b`)
	return !l.isIncluded(manifest) && slices.ContainsFunc(l.Files[l.own:], func(file problems.File) bool {
		return bytes.Contains(file.Data, []byte(macro)) && word.Match(file.Data)
	})
}

// flagsIn returns the flags of a manifest's usual build, and those that depend on a condition or on the target.
func (l Layout) flagsIn(manifest string) (always, sometimes []string) {
	text := hashComment.ReplaceAllString(l.text(manifest), "")
	if path.Ext(manifest) == ".txt" {
		return cmakeFlags(text)
	}
	return makeFlags(text)
}

// variables are those of a manifest, with the values that they have so far.
type variables map[string]string

// expand fills in the variables that are known. It gives up on a text that grows without end.
func (v variables) expand(text string) string {
	const longest = 4096
	size := 0
	return reference.ReplaceAllStringFunc(text, func(found string) string {
		value, known := v[found[2:len(found)-1]]
		if size += len(value); !known || size > longest {
			return found
		}
		return value
	})
}

// makeFlags returns the words of a Makefile's variables and recipes, less those of diagnostic builds.
func makeFlags(text string) (always, sometimes []string) {
	text = strings.ReplaceAll(text, "\\\n", " ")
	values := variables{}
	isBuilt := defaultTargets(text)
	depth := 0 // of conditionals
	var inDiagnosticRule, inDiagnosticBranch, inOtherRule bool
	for line := range strings.Lines(text) {
		assignment, trimmed := makeVariable.FindStringSubmatch(line), strings.TrimSpace(line)
		isUnused := false // a value counts once a recipe uses its variable
		switch {
		case makeCondition.MatchString(line):
			depth++
			inDiagnosticBranch = diagnostic.MatchString(line)
		case trimmed == "endif":
			depth = max(depth-1, 0)
			inDiagnosticBranch = false
		case trimmed == "else":
			inDiagnosticBranch = false
		case inDiagnosticBranch:
			continue
		case assignment != nil:
			inDiagnosticRule, inOtherRule = false, false
			line = values.expand(assignment[3])
			isUnused = !slices.Contains(builtinVariables, assignment[1])
			if depth == 0 && assignment[2] == "+" {
				values[assignment[1]] = values.expand("$(" + assignment[1] + ") " + line)
			} else if depth == 0 {
				values[assignment[1]] = line
			}
			if diagnostic.MatchString(assignment[1]) {
				continue
			}
		case makeRule.MatchString(line):
			targets := makeRule.FindStringSubmatch(line)[1]
			inDiagnosticRule = diagnostic.MatchString(targets)
			inOtherRule = !strings.ContainsAny(targets, "%$.") &&
				!slices.ContainsFunc(strings.Fields(targets), func(target string) bool { return isBuilt[target] })
		}
		switch words, err := shellquote.Split(values.expand(line)); {
		case err != nil || inDiagnosticRule:
		case depth > 0 || inOtherRule || isUnused:
			sometimes = append(sometimes, words...)
		default:
			always = append(always, words...)
		}
	}
	return always, sometimes
}

// defaultTargets returns the first target of a Makefile, and what that depends on in the rules that follow.
func defaultTargets(text string) map[string]bool {
	built := map[string]bool{}
	for line := range strings.Lines(text) {
		rule := makeRule.FindStringSubmatch(line)
		if rule == nil || strings.HasPrefix(line, ".") || strings.Contains(line, "=") {
			continue
		}
		if len(built) == 0 || built[strings.TrimSpace(rule[1])] {
			for name := range strings.FieldsSeq(strings.Replace(line, ":", " ", 1)) {
				built[name] = true
			}
		}
	}
	return built
}

// cmakeFlags translates the commands of a CMakeLists.txt into the compiler's flags.
func cmakeFlags(text string) (always, sometimes []string) {
	values := variables{}
	depth := 0 // of conditionals
	for _, match := range cmakeCommand.FindAllStringSubmatch(text, -1) {
		command, words := strings.ToLower(match[1]), strings.Fields(values.expand(match[2]))
		switch command {
		case "if":
			depth++
		case "endif":
			depth = max(depth-1, 0)
		}
		if len(words) == 0 || (command == "set" || strings.HasPrefix(command, "target_")) && diagnostic.MatchString(words[0]) {
			continue
		}
		if command == "set" && depth == 0 {
			values[words[0]] = strings.Trim(strings.Join(words[1:], " "), `"`)
		}
		if depth > 0 {
			sometimes = append(sometimes, cmakeCommandFlags(command, words)...)
		} else {
			always = append(always, cmakeCommandFlags(command, words)...)
		}
	}
	return always, sometimes
}

// cmakeCommandFlags returns a command's arguments, with a compiler's flag in place of each that stands for one.
func cmakeCommandFlags(command string, words []string) (flags []string) {
	standards := map[string]string{"CMAKE_C_STANDARD": "c", "C_STANDARD": "c", "CMAKE_CXX_STANDARD": "c++", "CXX_STANDARD": "c++"}
	for i, word := range words {
		if strings.HasPrefix(word, `"`) || !strings.Contains(word, `="`) {
			word = strings.Trim(word, `"`)
		}
		isArgument := (i > 0 || !strings.HasPrefix(command, "target_")) && !strings.HasPrefix(word, "-") &&
			!slices.Contains([]string{"PRIVATE", "PUBLIC", "INTERFACE"}, word)
		switch {
		case i > 0 && standards[words[i-1]] != "":
			word = "-std=" + standards[words[i-1]] + word
		case cmakeFeature.MatchString(word):
			word = "-std=" + strings.Replace(firstGroup(cmakeFeature, word), "xx", "++", 1)
		case isArgument && strings.HasSuffix(command, "compile_definitions"):
			word = "-D" + word
		case i == 0 && command == "find_package" && word != "Threads" && !diagnostic.MatchString(word):
			word = "-l" + strings.ToLower(word)
		}
		flags = append(flags, word)
	}
	return flags
}
