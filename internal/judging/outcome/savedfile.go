package outcome

// This file finds a data file that may be left over from its author's own runs of the program.

import (
	"bytes"
	"path"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

// fileArgument captures a file's name in quotes, or a variable.
const fileArgument = `\s*(["'][^"'\n]+["']|\w+)`

var (
	// fileWrite matches a call that opens a file for writing.
	fileWrite = lazyregexp.New(`\bf?open\s*\(` + fileArgument + `\s*,\s*(?:mode=)?["'][wa]|` +
		`(?:\bofstream\s+\w+|\b(?:File|Print)Writer|\bFileOutputStream|\b(?:write|append)FileSync)\s*\(` + fileArgument)
	// stringConstant matches a name that is given a string, and captures both.
	stringConstant = lazyregexp.New(`(\w+)(?:\[\])?[ \t]*=?[ \t]*["']([^"'\n]+)["']`)
)

// savedFile returns the name of a submitted file that the program writes and also reads, or "". An address book
// that starts with its author's entries fails tests that expect an empty one.
func (f failure) savedFile() string {
	if f.report.Verdict == problems.CE {
		return ""
	}
	var code []byte
	sent := map[string]bool{}
	for _, file := range f.program.Files {
		if lexer.ForFile(file.Name).ID != "" {
			code = append(code, file.Data...)
		} else if len(file.Data) > 0 {
			sent[path.Base(file.Name)] = true
		}
	}
	if len(sent) == 0 {
		return ""
	}
	constants := map[string]string{}
	for _, match := range stringConstant.FindAllSubmatch(code, -1) {
		constants[string(match[1])] = string(match[2])
	}
	const maxWrites = 100
	for _, match := range fileWrite.FindAllSubmatch(code, maxWrites) {
		argument := string(match[1]) + string(match[2])
		name, isConstant := constants[argument]
		uses := bytes.Count(code, []byte(argument))
		if isConstant {
			uses-- // its definition
		} else if argument[0] == '"' || argument[0] == '\'' {
			name = argument[1 : len(argument)-1]
		}
		if uses > 1 && sent[path.Base(name)] {
			return path.Base(name)
		}
	}
	return ""
}
