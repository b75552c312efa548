package problems

// Group is a set of tests and smaller groups that is scored as one.
//
// A problem's groups form a tree, listed parents first. The first is the root,
// with an empty name; its result is the submission's. A group's members count in
// the order of their first tests.
type Group struct {
	Name string `json:"name"`
	// Parent is empty for the root and its children.
	Parent string `json:"parent,omitempty"`
	// MaxScore is what the group is out of, for display; 0 when it has no bound.
	MaxScore float64 `json:"max_score"`
	// Combine turns the members' scores into the group's.
	Combine Combine `json:"combine"`
	// Rule turns the members' verdicts into the group's.
	Rule VerdictRule `json:"rule,omitempty"`
	// AcceptAny accepts the group if any member is accepted, whatever Rule says.
	AcceptAny bool `json:"accept_any,omitempty"`
	// StopAtFailure leaves out the members after the first that fails.
	StopAtFailure bool `json:"stop_at_failure,omitempty"`
	// FailScore, unless nil, is the score of the group when it is not accepted.
	FailScore *float64 `json:"fail_score,omitempty"`
	// Requires names groups in which every test must pass for this one to score.
	Requires []string `json:"requires,omitempty"`
	// Ignored leaves the group out of its parent's score and verdict.
	Ignored bool `json:"ignored,omitempty"`
	// Grader, if set, replaces Combine, Rule and AcceptAny. It reads a line such
	// as "AC 10" for each member, and writes one for the group.
	Grader *Command `json:"grader,omitempty"`
	// Constraints are conditions that the inputs of its tests meet, in the names of the problem's format.
	// They are left out of the JSON, as they change no verdict and so must change no hash of a job.
	Constraints []string `json:"-"`
}

// Combine is a way of making one score of several.
type Combine string

// The ways of combining scores.
const (
	Sum     Combine = "sum"
	Min     Combine = "min"
	Max     Combine = "max"
	Average Combine = "average"
)

// VerdictRule is a way of making one verdict of several.
type VerdictRule string

// The ways of combining verdicts.
const (
	// FirstFailure is the verdict of the first member that is not accepted.
	FirstFailure VerdictRule = ""
	// WorstFailure is the first of RTE, MLE, TLE, OLE and WA that any member got.
	WorstFailure VerdictRule = "worst"
	// AlwaysAccept accepts the group whatever its members got.
	AlwaysAccept VerdictRule = "accept"
)
