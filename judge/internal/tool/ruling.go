package tool

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/runner"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// Exit codes of the two protocols.
const (
	icpcAccept, icpcReject = 42, 43

	testlibAccept, testlibWrong, testlibMalformed = 0, 1, 2
	testlibExtra, testlibPoints, testlibEndOfFile = 4, 7, 8
)

// crashSigns tell a runtime's own exit codes 1 and 2 from testlib's rejections.
var crashSigns = []string{"Traceback (most recent call last)", `Exception in thread "`, "\ngoroutine ", "\nNode.js v", ": Syntax error: ", ": syntax error "}

var partiallyCorrect = regexp.MustCompile(`^partially correct \((\S+)\)`)

// Ruling is a verdict on one output.
type Ruling struct {
	Verdict problems.Verdict
	Message string
	// A tool may award points, or a fraction of the test's.
	points, fraction *float64
}

// Score is what an accepted output gets on a test that is worth so many points.
func (r Ruling) Score(worth float64) float64 {
	switch {
	case r.points != nil:
		return *r.points
	case r.fraction != nil:
		return *r.fraction * worth
	}
	return worth
}

// After keeps the score and the message of an earlier tool where r has none.
func (r Ruling) After(earlier Ruling) Ruling {
	r.Message = cmp.Or(r.Message, earlier.Message)
	if r.points == nil && r.fraction == nil {
		r.points, r.fraction = earlier.points, earlier.fraction
	}
	return r
}

// read turns the end of a tool's run into a ruling, or into a failure of the judge.
func (t Tool) read(outcome sandbox.Outcome, stderr string, desk *Desk) (ruling Ruling, err error) {
	stderr = strings.TrimSpace(stderr)
	cause := runner.Describe(outcome, t.Limits())
	switch {
	case outcome.Exceeded != "" || outcome.Signal != 0:
	case t.Protocol == problems.Testlib:
		ruling, err = t.readTestlib(outcome.ExitCode, stderr)
	default:
		cause += ", where the ICPC protocol wants 42 to accept or 43 to reject"
		ruling, err = readICPC(outcome.ExitCode, stderr, desk)
	}
	if err != nil {
		cause = err.Error()
	} else if ruling.Verdict != "" {
		return t.counted(ruling), nil
	}
	message, _ := desk.feedback("judgemessage.txt")
	return Ruling{}, t.failed(cause + "\n" + strings.TrimSpace(message+"\n"+stderr))
}

// counted drops the score where there is only passing and failing. An output
// that testlib calls partially correct then fails.
func (t Tool) counted(r Ruling) Ruling {
	if t.Scores {
		return r
	}
	if t.Protocol == problems.Testlib && r.fraction != nil && *r.fraction < 1 {
		r.Verdict = problems.WA
	}
	r.points, r.fraction = nil, nil
	return r
}

// readICPC gives no verdict for an exit code that is not the protocol's.
func readICPC(code int, stderr string, desk *Desk) (r Ruling, err error) {
	forJudges, _ := desk.feedback("judgemessage.txt")
	forTeam, _ := desk.feedback("teammessage.txt")
	r.Message = strings.TrimSpace(forJudges + "\n" + forTeam)
	switch code {
	case icpcReject:
		r.Verdict, r.Message = problems.WA, cmp.Or(r.Message, stderr, "the output was rejected, with no reason given")
	case icpcAccept:
		r.Verdict = problems.AC
		if text, given := desk.feedback("score.txt"); given {
			r.points, err = parseScore(text, math.Inf(-1), math.Inf(1))
		} else if text, given := desk.feedback("score_multiplier.txt"); given {
			r.fraction, err = parseScore(text, 0, 1)
		}
	}
	return r, err
}

// readTestlib gives no verdict for a crash, or for the code by which a tool reports its own failure.
func (t Tool) readTestlib(code int, stderr string) (r Ruling, err error) {
	r.Message = stderr
	// The exit code of a partial score is the percentage itself, so only the words tell it.
	if found := partiallyCorrect.FindStringSubmatch(stderr); found != nil {
		return scoredInPercent(r, found[1])
	}
	switch code {
	case testlibAccept:
		r.Verdict = problems.AC
	case testlibPoints:
		_, rest, _ := strings.Cut(stderr, "points ")
		number := append(strings.Fields(rest), "")[0]
		if t.Percent {
			return scoredInPercent(r, number)
		}
		points, err := parseScore(number, 0, math.Inf(1))
		return scored(r, points, nil), err
	case testlibWrong, testlibMalformed, testlibExtra, testlibEndOfFile:
		// Testlib's own messages may quote the output, which could hold any sign.
		ownWords := strings.HasPrefix(stderr, "wrong ") || strings.HasPrefix(stderr, "unexpected eof")
		if ownWords || !slices.ContainsFunc(crashSigns, func(sign string) bool { return strings.Contains(stderr, sign) }) {
			r.Verdict, r.Message = problems.WA, cmp.Or(stderr, "the output was rejected, with no reason given")
		}
	}
	return r, nil
}

// scored accepts an output that earns anything.
func scored(r Ruling, points, fraction *float64) Ruling {
	r.Verdict, r.points, r.fraction = problems.AC, points, fraction
	if r.Score(1) == 0 {
		r.Verdict = problems.WA
	}
	return r
}

func scoredInPercent(r Ruling, text string) (Ruling, error) {
	percent, err := parseScore(text, 0, 100)
	if err != nil {
		return r, err
	}
	return scored(r, nil, new(*percent/100)), nil
}

func parseScore(text string, lowest, highest float64) (*float64, error) {
	score, err := strconv.ParseFloat(text, 64)
	if err != nil || math.IsNaN(score) || math.IsInf(score, 0) || score < lowest || score > highest {
		return nil, fmt.Errorf("it gave the score %.40q, which is not a number from %g to %g", text, lowest, highest)
	}
	return &score, nil
}
