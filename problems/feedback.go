package problems

// Feedback is what a student or a contestant is told of a test. It never changes a verdict.
type Feedback struct {
	// Show is empty for the default: ShowDiff on a sample, and ShowNone on any other test.
	Show Show
	// Hint is shown to those who fail the test, whatever Show is.
	Hint string
}

// Show says how much of a test's result its author sees.
type Show string

// The values of Show.
const (
	// ShowNone gives only the verdict.
	ShowNone Show = "none"
	// ShowName also gives the test's name.
	ShowName Show = "name"
	// ShowDiff also gives the test's data, and how the program failed on it.
	ShowDiff Show = "diff"
)
