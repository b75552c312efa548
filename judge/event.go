package judge

import "github.com/onlinejudge/onlinejudge/internal/parallel"

// Event reports progress.
type Event struct {
	Stage Stage `json:"stage"`
	// Done of Total tests have passed this stage.
	Done  int `json:"done"`
	Total int `json:"total"`
	// Result is the test that has just finished, in the stage [Testing].
	Result *TestResult `json:"result,omitempty"`
}

// Stage is a part of the work on a job.
type Stage string

// The stages, in order.
const (
	Preparing Stage = "preparing" // generating inputs and computing answers
	Compiling Stage = "compiling"
	Testing   Stage = "testing"
)

// startStage sends the first event of a stage to onEvent, which may be nil.
func startStage(onEvent func(Event), stage Stage, total int) *parallel.Progress[Event] {
	return parallel.NewProgress(Event{Stage: stage, Total: total}, onEvent)
}

// testDone is the update that counts one more finished test.
func testDone(result *TestResult) func(*Event) {
	return func(event *Event) {
		event.Done++
		event.Result = result
	}
}
