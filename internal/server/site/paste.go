package site

import (
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
)

// UnixLines undoes what a browser does to a text area: it sends each line break, a lone CR too, as CRLF.
var UnixLines = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace

// NameOfPasted returns the file name for source in the language that came without one.
func NameOfPasted(language judge.Language) string {
	if len(language.Extensions) > 0 {
		return "main" + language.Extensions[0]
	}
	return "main"
}
