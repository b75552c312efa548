package feedback

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestEachSettingShowsWhatItSaysAndNoMore(t *testing.T) {
	parts := []string{"NAME", "HINT", "INPUT", "ARGUMENT", "FILE", "MESSAGE", "STDERR", "ANSWER", "4321"}
	all := strings.Join(parts, " ")
	report := judge.Report{Tests: []judge.TestResult{{
		Name: "NAME", Verdict: problems.WA, Message: "MESSAGE", Stderr: "STDERR", Hint: "HINT of the past",
		Difference: &judge.Difference{Answer: "ANSWER"}, MemoryBytes: 4321,
	}}}
	for _, c := range []struct {
		feedback       problems.Feedback
		sample, reveal bool
		want           string
	}{
		{want: ""},
		{feedback: problems.Feedback{Hint: "HINT"}, want: "HINT"},
		{feedback: problems.Feedback{Show: problems.ShowName}, want: "NAME"},
		{feedback: problems.Feedback{Show: problems.ShowName}, sample: true, want: "NAME"},
		{feedback: problems.Feedback{Show: problems.ShowDiff, Hint: "HINT"}, want: all},
		{feedback: problems.Feedback{Show: problems.ShowNone, Hint: "HINT"}, reveal: true, want: all},
		{sample: true, want: strings.Replace(all, "HINT ", "", 1)},
	} {
		job := judge.Job{Tests: []judge.Test{{
			Name: "NAME", Sample: c.sample, Feedback: c.feedback, Input: judge.NewBlob([]byte("INPUT")),
			Procedure: problems.Procedure{Args: []string{"ARGUMENT"}, Files: []problems.TestFile{{Name: "a", Data: []byte("FILE")}}},
		}}}
		text, err := json.Marshal(ForContestant(TestsOf(job, c.reveal), report))
		var shown []string
		for _, part := range parts {
			if strings.Contains(string(text), part) {
				shown = append(shown, part)
			}
		}
		if got := strings.Join(shown, " "); err != nil || got != c.want {
			t.Errorf("%+v shows %q, %v", c, got, err)
		}
	}
}
