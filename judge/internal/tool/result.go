package tool

import (
	"cmp"
	"errors"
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
	icpcAccept = 42
	icpcReject = 43

	testlibAccept    = 0
	testlibWrong     = 1
	testlibMalformed = 2
	testlibExtra     = 4
	testlibPoints    = 7
	testlibEndOfFile = 8
)

// shellErrors are printed by a shell that cannot read its script. Like a runtime on a crash, it then exits
// with a code that testlib uses to reject an output.
var shellErrors = []string{": Syntax error: ", ": syntax error "}

var partiallyCorrect = regexp.MustCompile(`^partially correct \((\S+)\)`)

// Result is a verdict on one output.
type Result struct {
	Verdict problems.Verdict
	Message string
	// A tool may award points, or a fraction of the test's.
	points, fraction *float64
}

// Score returns the points that an accepted output earns on a test of the given worth.
func (r Result) Score(worth float64) float64 {
	switch {
	case r.points != nil:
		return *r.points
	case r.fraction != nil:
		return *r.fraction * worth
	}
	return worth
}

// Share returns the part of a test's worth that an accepted output earns, or nil if the tool awarded points.
func (r Result) Share() *float64 {
	if r.points != nil {
		return nil
	}
	return new(r.Score(1))
}

// WithDefaults returns r, with the score and the message of an earlier tool's result where r has none.
func (r Result) WithDefaults(earlier Result) Result {
	r.Message = cmp.Or(r.Message, earlier.Message)
	if r.points == nil && r.fraction == nil {
		r.points = earlier.points
		r.fraction = earlier.fraction
	}
	return r
}

// parseResult interprets a tool's exit by its protocol. An error means that the tool failed.
func (t Tool) parseResult(outcome sandbox.Outcome, stderr string, testDir *TestDir) (result Result, err error) {
	stderr = strings.TrimSpace(stderr)
	cause := runner.Describe(outcome, t.Limits())
	switch {
	case outcome.Exceeded != "" || outcome.Signal != 0:
	case t.Protocol == problems.Testlib:
		result, err = t.parseTestlib(outcome.ExitCode, stderr)
	default:
		cause += ", where the ICPC protocol wants 42 to accept or 43 to reject"
		result, err = parseICPC(outcome.ExitCode, stderr, testDir)
	}
	if t.MultiPass && result.Verdict == problems.WA && testDir.HasNextPass() {
		err = errors.New("it rejected the output and also wrote " + nextPassFile + "; write that file only to accept")
	}
	if !t.MultiPass && t.Protocol != problems.Testlib && result.Verdict == problems.AC && testDir.HasNextPass() {
		err = errors.New("it wrote " + nextPassFile + `, but the problem has one pass; add "multi-pass" to its type`)
	}
	if err != nil {
		cause = err.Error()
	} else if result.Verdict != "" {
		return t.applyScoring(result), nil
	}
	message, _ := testDir.readFeedback("judgemessage.txt")
	return Result{}, t.failed(cause + "\n" + strings.TrimSpace(message+"\n"+stderr))
}

// applyScoring drops the score if the problem is pass or fail. An output that testlib calls partially
// correct then fails.
func (t Tool) applyScoring(r Result) Result {
	if t.Scores {
		return r
	}
	if t.Protocol == problems.Testlib && r.fraction != nil && *r.fraction < 1 {
		r.Verdict = problems.WA
	}
	r.points = nil
	r.fraction = nil
	return r
}

// parseICPC interprets an exit by the ICPC protocol. The verdict is empty for any other exit code.
func parseICPC(code int, stderr string, testDir *TestDir) (r Result, err error) {
	forJudges, _ := testDir.readFeedback("judgemessage.txt")
	forTeam, _ := testDir.readFeedback("teammessage.txt")
	r.Message = strings.TrimSpace(forJudges + "\n" + forTeam)
	switch code {
	case icpcReject:
		r.Verdict = problems.WA
		r.Message = cmp.Or(r.Message, stderr, "the output was rejected, with no reason given")
	case icpcAccept:
		r.Verdict = problems.AC
		if text, given := testDir.readFeedback("score.txt"); given {
			r.points, err = parseScore(text, math.Inf(-1), math.Inf(1))
		} else if text, given := testDir.readFeedback("score_multiplier.txt"); given {
			r.fraction, err = parseScore(text, 0, 1)
		}
	}
	return r, err
}

// parseTestlib interprets an exit by testlib's protocol. The verdict is empty if the tool crashed or
// reported its own failure.
func (t Tool) parseTestlib(code int, stderr string) (r Result, err error) {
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
		// Testlib's own messages may quote the output, which could contain a crash message.
		fromTestlib := strings.HasPrefix(stderr, "wrong ") || strings.HasPrefix(stderr, "unexpected eof")
		crashed := runner.MentionsUncaughtError(stderr) || slices.ContainsFunc(shellErrors, func(message string) bool {
			return strings.Contains(stderr, message)
		})
		if fromTestlib || !crashed {
			r.Verdict = problems.WA
			r.Message = cmp.Or(stderr, "the output was rejected, with no reason given")
		}
	}
	return r, nil
}

// scored sets the score. The verdict is AC, or WA if the score is zero.
func scored(r Result, points, fraction *float64) Result {
	r.Verdict = problems.AC
	r.points = points
	r.fraction = fraction
	if r.Score(1) == 0 {
		r.Verdict = problems.WA
	}
	return r
}

func scoredInPercent(r Result, text string) (Result, error) {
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
