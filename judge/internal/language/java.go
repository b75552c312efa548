package language

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// javaToken matches, in order: comments, text blocks, strings, characters, names, and braces and the like.
// Each may be left unclosed, or else every opening would be read to the end of the text.
var javaToken = lazyregexp.New(`(?s)//[^\n\r]*|/\*.*?(?:\*/|\z)|` +
	`"""(?:\\.|[^\\])*?(?:"""|\\?\z)|` +
	`"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?|` +
	`[\pL\pN\pM_$]+|[{}();.]`)

var javaClass = lazyregexp.New(`^[\pL_$][\pL\pN_$.]*$`)

// maxNesting is how deep in other types a class to run is looked for.
const maxNesting = 8

// javaSource is what the judge needs to know of one source file.
type javaSource struct {
	pkg    string
	public string   // the public top-level type, after which the file must be named
	first  string   // the first top-level type
	mains  []string // the binary names of the types with a static main method
	others []string // likewise for any other method named main
}

// arrangeJava names each file after its public type, and finds the class to run:
// the entry, which is a class or a file, else an included driver, else the likeliest.
func (l *Layout) arrangeJava(language *Language, entry string) {
	const preferred = 100 // more than any rank
	best, chosen := math.MaxInt, 0
	var mains []int // for each main method, the index of its file
	for i, file := range l.Files {
		if !language.claims(file.Name) {
			continue
		}
		source := scanJava(string(file.Data))
		mains = append(mains, slices.Repeat([]int{i}, len(source.mains)+len(source.others))...)
		if source.public != "" {
			l.rename(i, path.Join(path.Dir(file.Name), source.public+".java"))
		}
		stem := strings.TrimSuffix(path.Base(l.submittedName(i)), path.Ext(file.Name))
		// The lowest rank wins. After the types with a main method comes a type without one, so
		// that the virtual machine reports the missing method. Last is the file's own name, for a
		// source with no class around it.
		likely := []string{"Main", source.public, stem, "Solution"}
		unnamed := strings.TrimSuffix(path.Base(l.Files[i].Name), ".java")
		for tier, classes := range [][]string{source.mains, source.others, {source.first}, {unnamed}} {
			for _, class := range classes {
				rank := tier*(len(likely)+1) + slices.Index(append(likely, class), class)
				switch {
				case entry == l.submittedName(i) || entry == class || entry == source.pkg+class:
					rank -= 2 * preferred
				case i >= l.own && tier == 0:
					rank -= preferred
				}
				if class != "" && rank < best {
					best = rank
					chosen = i
					l.Class = source.pkg + class
				}
			}
		}
	}
	if entry != "" && best >= -preferred && javaClass.MatchString(entry) {
		l.Class = entry // for the virtual machine to find, or to say that it cannot
	}
	if entry == "" {
		l.noteClass(chosen, mains)
	}
	l.noteRenamed()
}

func (l *Layout) noteRenamed() {
	for i, file := range l.Files[:l.own] {
		if old := l.submittedName(i); l.own > 1 && old != file.Name {
			l.Notes = append(l.Notes, fmt.Sprintf("a copy of %s was compiled as %s", old, file.Name))
		}
	}
}

func (l *Layout) submittedName(index int) string {
	if old, renamed := l.Renamed[l.Files[index].Name]; renamed {
		return old
	}
	return l.Files[index].Name
}

// scanJava finds the package, the types and the main methods. It follows only braces and declarations, so
// it accepts any text.
func scanJava(text string) (source javaSource) {
	var open []string  // for each open brace, its type's name, or "" for a block
	var words []string // since the last brace or semicolon
	for _, token := range javaToken.FindAllString(text, -1) {
		switch token[0] {
		case '/', '"', '\'':
			continue
		case '{':
			open = append(open, source.declare(open, words))
		case '}':
			open = open[:max(len(open)-1, 0)]
		case ';':
			if len(open) == 0 && len(words) > 1 && words[0] == "package" {
				source.pkg = strings.Join(words[1:], "") + "."
			}
		default:
			words = append(words, token)
			continue
		}
		words = words[:0]
	}
	return source
}

// declare records the type or main method that the words before a brace declare. It returns the name of a
// type, or else "".
func (s *javaSource) declare(open, words []string) string {
	for i, word := range words[:max(len(words)-1, 0)] {
		next := words[i+1]
		switch {
		case word == "void" && next == "main" && len(open) > 0 && len(open) <= maxNesting && !slices.Contains(open, ""):
			if class := strings.Join(open, "$"); slices.Contains(words[:i], "static") {
				s.mains = append(s.mains, class)
			} else {
				s.others = append(s.others, class)
			}
			return ""
		case !slices.Contains([]string{"class", "interface", "enum", "record"}, word),
			i > 0 && words[i-1] == ".", strings.ContainsAny(next, "()."):
			continue
		}
		if len(open) == 0 && s.first == "" {
			s.first = next
		}
		if len(open) == 0 && s.public == "" && slices.Contains(words[:i], "public") {
			s.public = next
		}
		return next
	}
	return ""
}
