// Package suite knows the unit-test frameworks: how a submission is laid out with a test file, how the cases
// are listed and run, and how a run's results are read.
//
// A harness runs inside the sandbox, with the framework and the submission. Its arguments are a token, a mode
// and the cases to run. Before each case it reads one byte of its input, which gives the case its own time
// limit (see [sandbox.Step]). It reports on standard error, in lines of five fields that tabs separate:
//
//	token  kind  case  CPU time so far, in microseconds  text, with \v for a line end
//
// The token is new for each run, so nothing that a submission prints by rote is taken for an event.
package suite

import (
	"bytes"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
)

// eventKind is the second field of an event.
type eventKind string

const (
	// The framework is not installed, or it has started. No code of the submission has run before either.
	missingEvent eventKind = "missing"
	readyEvent   eventKind = "ready"
	// The tests import a module, or mention its file. The text is empty if the host lacks it.
	importEvent  eventKind = "import"
	mentionEvent eventKind = "mention"
	// The tests import a module under an if at their top level, so they may load without it.
	// The text is as for an import.
	conditionalEvent eventKind = "conditional"
	// The test file marks a case as skipped, or as expected to fail.
	skipEvent eventKind = "skip"
	// A case exists. The text is its name.
	caseEvent  eventKind = "case"
	startEvent eventKind = "start"
	// A case has passed, failed an assertion, or raised another exception.
	passEvent  eventKind = "pass"
	failEvent  eventKind = "fail"
	errorEvent eventKind = "error"
	// The runtime has run out of memory, and the harness exits.
	memoryEvent eventKind = "memory"
	// The submission has a syntax error. It counts only as the second event, where the harness otherwise puts
	// "parsed". Later, the submission has run, and could put the text of a hidden case in it.
	syntaxEvent eventKind = "syntax"
	// Something outside the cases has failed, such as an import.
	abortEvent eventKind = "abort"
	// A module of the submission has read input or exited when it was imported.
	scriptEvent eventKind = "script"
	// Other code at its top level, such as a student's own assert, has raised an exception.
	raisedEvent eventKind = "raised"
	doneEvent   eventKind = "done"
)

const (
	maxLine   = 16 << 10
	maxEvents = 4 * maxCases
	// outputKept is how many bytes are kept from each end of what is written between two events.
	outputKept  = 2 << 10
	listingKept = 1 << 20
)

type event struct {
	kind eventKind
	id   string
	cpu  time.Duration
	text string
	// at is when the judge read it, and before is what else was written since the event before it.
	at     time.Time
	before string
}

// eventLog is a run's standard error. It keeps the events, and a bounded part of the rest.
type eventLog struct {
	token  string
	events []event
	line   []byte
	other  spool.Ends
}

// newEventLog keeps more of the output of a run that lists cases, as Go's subtests are read from it.
func newEventLog(token string, listing bool) *eventLog {
	if listing {
		return &eventLog{token: token, other: spool.Ends{Size: listingKept}}
	}
	return &eventLog{token: token, other: spool.Ends{Size: outputKept}}
}

func (l *eventLog) Write(data []byte) (int, error) {
	for piece := range bytes.Lines(data) {
		l.line = append(l.line, piece...)
		if piece[len(piece)-1] == '\n' || len(l.line) > maxLine {
			l.endLine()
		}
	}
	return len(data), nil
}

func (l *eventLog) endLine() {
	line := l.line
	l.line = l.line[:0]
	var fields []string
	if bytes.HasPrefix(line, []byte(l.token)) && len(l.events) < maxEvents {
		fields = strings.SplitN(strings.ToValidUTF8(string(line), "\uFFFD"), "\t", 5)
	}
	if len(fields) < 5 {
		_, _ = l.other.Write(line) // It returns no error.
		return
	}
	micros, _ := strconv.ParseInt(fields[3], 10, 64)
	l.events = append(l.events, event{
		kind: eventKind(fields[1]), id: fields[2], cpu: time.Duration(micros) * time.Microsecond,
		text: strings.TrimSpace(strings.ReplaceAll(fields[4], "\v", "\n")), at: time.Now(), before: l.rest(),
	})
}

// rest returns and forgets what has been written since the last event.
func (l *eventLog) rest() string {
	_, _ = l.other.Write(l.line)
	text := strings.Trim(l.other.String(), "\n")
	l.line = l.line[:0]
	l.other = spool.Ends{Size: l.other.Size}
	return text
}
