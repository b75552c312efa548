package language

import (
	"slices"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	kotlinPackage = lazyregexp.New(`(?m)^\s*package\s+([\pL\pN_.]+)`)
	kotlinJvmName = lazyregexp.New(`@file:\s*JvmName\("([\pL\pN_]+)"\)`)
	notInClass    = lazyregexp.New(`[^\pL\pN_]`)
	kotlinMain    = lazyregexp.New(`\bfun\s+main\s*\(`)
)

// arrangeKotlin finds the class to run. An entry that is not a source is that class.
func (l *Language) arrangeKotlin(layout *Layout, program problems.Program) error {
	if !l.claims(program.Entry) && javaClass.MatchString(program.Entry) {
		layout.Class = program.Entry
		return nil
	}
	driver := slices.IndexFunc(layout.Sources, func(source string) bool {
		return layout.isIncluded(source) && kotlinMain.Match(layout.Data(source))
	})
	if driver >= 0 && program.Entry == "" {
		layout.Main = layout.Sources[driver]
	} else if err := l.findMain(layout, program); err != nil {
		return err
	}
	layout.nameKotlinClass()
	return nil
}

// nameKotlinClass names the class that the compiler makes for the main function in Main.
func (l *Layout) nameKotlinClass() {
	source := l.Data(l.Main)
	name := []rune(notInClass.ReplaceAllString(stemOf(l.Main), "_") + "Kt")
	name[0] = unicode.ToUpper(name[0])
	if unicode.IsDigit(name[0]) {
		name = slices.Insert(name, 0, '_')
	}
	l.Class = string(name)
	if named := kotlinJvmName.FindSubmatch(source); named != nil {
		l.Class = string(named[1])
	}
	if owner := kotlinOwner(string(source)); owner != "" {
		l.Class = owner
	}
	if pkg := kotlinPackage.FindSubmatch(source); pkg != nil {
		l.Class = string(pkg[1]) + "." + l.Class
	}
}

// kotlinOwner returns the object or class that contains the main function, or "" if there is a top-level
// one.
func kotlinOwner(text string) (owner string) {
	var depth int
	var previous, outer string
	for _, token := range javaToken.FindAllString(text, -1) {
		switch {
		case token == "{":
			depth++
		case token == "}":
			depth--
		case depth == 0 && (previous == "object" || previous == "class"):
			outer = token
		case previous == "fun" && token == "main" && depth == 0:
			return ""
		case previous == "fun" && token == "main":
			owner = outer
		}
		previous = token
	}
	return owner
}
