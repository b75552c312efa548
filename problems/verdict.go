package problems

// Verdict is the result of a test or of a whole submission.
type Verdict string

// The verdicts.
const (
	AC  Verdict = "AC"  // accepted
	WA  Verdict = "WA"  // wrong answer
	TLE Verdict = "TLE" // time limit exceeded
	MLE Verdict = "MLE" // memory limit exceeded
	OLE Verdict = "OLE" // output limit exceeded
	RTE Verdict = "RTE" // run-time error
	CE  Verdict = "CE"  // compile error
	JE  Verdict = "JE"  // the judge failed; says nothing of the submission
)

// Solution is a program filed under the verdict that it should get.
type Solution struct {
	Program  Program
	Expected Expectation
	// Also holds further rules, such as those on a part of the tests.
	Also []Expectation
	// SetsTime marks a solution from which [Timing] derives the time limit.
	SetsTime bool
}

// Expectation is a rule on the verdicts of a solution's tests.
type Expectation struct {
	// Name is the folder or tag that declares the rule, such as "wrong_answer".
	Name string
	// Permitted lists the verdicts that any test may get.
	Permitted []Verdict
	// Required, unless empty, lists verdicts of which some test must get one.
	Required []Verdict
	// Tests, unless nil, names the only tests that Permitted, Required and Message concern.
	Tests []string
	// Message, unless empty, must be in the checker's message on some test.
	Message string
	// Overall, unless empty, lists the verdicts that the solution as a whole may get.
	Overall []Verdict
	// Score, unless nil, bounds a score.
	Score *ScoreRange
}

// ScoreRange holds the score of a group, or of the whole when Group is empty. Both ends are in it.
type ScoreRange struct {
	Group    string
	Min, Max float64
}
