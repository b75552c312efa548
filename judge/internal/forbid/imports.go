package forbid

import (
	"path"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
)

// readImports finds the statements that import. One ends with its line, unless a bracket is open.
func (s *source) readImports() {
	for i := 0; i < len(s.tokens); i++ {
		switch s.code(i) {
		case "import", "using", "use", "require", "__import__", "import_module":
		case "from":
			if !s.startsLine(i) && s.code(i-1) != ";" {
				continue
			}
		default:
			continue
		}
		end := s.statementEnd(i)
		s.imports = append(s.imports, statement{i, end})
		i = end - 1
	}
}

func (s *source) statementEnd(start int) int {
	end := start + 1
	for depth := 0; end < len(s.tokens) && (depth > 0 || s.code(end) != ";" && !s.startsLine(end)); end++ {
		switch s.code(end) {
		case "(", "{":
			depth++
		case ")", "}":
			depth--
		}
		if depth == 0 && s.code(end) == ")" {
			return end + 1
		}
	}
	return end
}

func (s *source) startsLine(i int) bool {
	return i == 0 || strings.Contains(s.text[s.tokens[i-1].End:s.tokens[i].Start], "\n")
}

// module returns the name in an import's string, or else "".
func (s *source) module(i int) string {
	if s.tokens[i].Kind != lexer.String {
		return ""
	}
	return strings.TrimPrefix(s.text[s.tokens[i].Start:s.tokens[i].End], "node:")
}

// findModule finds a header that is included, or a module that is imported by a string.
func (s *source) findModule(name string) int {
	name = strings.Trim(strings.TrimPrefix(name, "#include"), ` <>"`)
	for i, token := range s.tokens {
		if token.Kind != lexer.Directive {
			continue
		}
		_, header, found := strings.Cut(s.code(i), "include")
		header = strings.Trim(header, " \t<>\"")
		if found && name != "" && (header == name || cppHeader(header) == name || header == cppHeader(name)) {
			return i
		}
	}
	for _, statement := range s.imports {
		for i := statement.start; i < statement.end; i++ {
			if module := s.module(i); module != "" && (module == name || path.Base(module) == name) {
				return i
			}
		}
	}
	return -1
}

// cppHeader turns math.h into cmath, and returns any other name as it is.
func cppHeader(name string) string {
	if stem, ok := strings.CutSuffix(name, ".h"); ok {
		return "c" + stem
	}
	return name
}

// importsOf returns the other names that imports give to owner, and whether they make its member usable alone.
func (s *source) importsOf(owner, member string) (aliases map[string]bool, opened bool) {
	aliases = map[string]bool{}
	for _, statement := range s.imports {
		afterOwner := false
		for i := statement.start; i < statement.end; i++ {
			switch text := s.code(i); {
			case path.Base(s.module(i)) == owner && s.code(i-1) == ".":
				opened = true
			case path.Base(s.module(i)) == owner && s.code(i-1) != "":
				aliases[s.code(i-1)] = true
			case text == owner && s.code(i+1) == "as":
				aliases[s.code(i+2)] = true
			case text == owner && !afterOwner:
				afterOwner = true
				opened = opened || s.code(statement.start) == "using" && s.code(i+1) == ";"
			case afterOwner && (text == "*" || text == member):
				opened = true
			}
		}
	}
	return aliases, opened
}
