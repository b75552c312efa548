package core

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// The engine words its advice for someone at a command line, and package upload for a teacher. Someone who
// submits to a server has neither the flags nor the other languages. Reports are reworded when they are read, so
// stored ones are too.

// Wording turns the engine's messages into ones for those who submit.
type Wording struct {
	// Languages are those that they may use.
	Languages []judge.Language
	// Staff is whom they can ask for help, such as "the jury".
	Staff string
}

// tellStaff stands in the rewordings for the advice to tell [Wording.Staff].
const tellStaff = "\x00tell the staff\x00"

// rewordings pairs each such piece of advice with what they are told. A test fails if the engine gains one that
// is missing here.
var rewordings = strings.NewReplacer(
	"choose one with --language, or name the files to judge", "choose the language, or send only one program",
	"give --time, or put", "put",
	"name the file to judge", "send only that",
	"or give --language", "or choose the language",
	"a guess: --encoding overrides it", "a guess: save it as UTF-8 to be sure",
	" (as --encoding says)", "",
	"as its coding line says: --encoding overrides it", "as its coding line says",
	`; "judge doctor" says how to get a stronger level`, "",
	`"judge doctor" says how to get a stronger level`, tellStaff,
	`build it with the problem's "build", or see "judge doctor" for a stronger level`, tellStaff,
	"install a newer one", "ask for an older version",
	"have it installed", "do without it",
	"mark it yourself, or ask for the source", "send the source",
	"unpack it in its place, or ask for a zip", "send a zip",
	"ask for the source", "send the source",
	"ask for the file itself", "send the file itself",
	"the student's own", "your own",
)

// extensionAdvice matches the engine's list of the extensions of all languages.
var extensionAdvice = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`use one of the extensions( \.\S+)+, start a script with #!,`)
})

// Reword rewords one message.
func (w Wording) Reword(message string) string {
	var extensions []string
	for _, l := range w.Languages {
		if len(l.Extensions) > 0 && !slices.Contains(extensions, l.Extensions[0]) {
			extensions = append(extensions, l.Extensions[0])
		}
	}
	advice := "start a script with #!,"
	if len(extensions) > 0 {
		advice = "end its name in " + strings.Join(extensions, " or ") + ","
	}
	message = rewordings.Replace(extensionAdvice().ReplaceAllLiteralString(message, advice))
	return strings.ReplaceAll(message, tellStaff, "tell "+w.Staff)
}

// RewordReport leaves the cause of a judge error as it is, as that is for whoever runs the server.
func (w Wording) RewordReport(report *judge.Report) {
	for i, note := range report.Notes {
		report.Notes[i] = w.Reword(note)
	}
	if report.Verdict != problems.JE {
		report.Message = w.Reword(report.Message)
	}
}
