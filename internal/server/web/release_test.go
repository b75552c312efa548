package web

import (
	"reflect"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/testkit/compat"
)

func TestReleasedRoutesAreKept(t *testing.T) {
	var patterns []string
	for _, r := range new(Server).routes() {
		patterns = append(patterns, r.pattern)
	}
	compat.CheckKept(t, "testdata/release/routes.txt", patterns)
}

func TestReleasedAPIObjectsAreKept(t *testing.T) {
	var lines []string
	for name, object := range map[string]reflect.Type{
		"account":           reflect.TypeFor[clics.Account](),
		"clarification":     reflect.TypeFor[clics.Clarification](),
		"contest":           reflect.TypeFor[clics.Contest](),
		"event":             reflect.TypeFor[clics.Event](),
		"failure":           reflect.TypeFor[clics.Failure](),
		"judgement":         reflect.TypeFor[clics.Judgement](),
		"judgement-type":    reflect.TypeFor[clics.JudgementType](),
		"language":          reflect.TypeFor[clics.Language](),
		"new-clarification": reflect.TypeFor[clics.NewClarification](),
		"new-submission":    reflect.TypeFor[clics.NewSubmission](),
		"problem":           reflect.TypeFor[clics.Problem](),
		"scoreboard":        reflect.TypeFor[clics.Scoreboard](),
		"state":             reflect.TypeFor[clics.State](),
		"submission":        reflect.TypeFor[clics.Submission](),
		"team":              reflect.TypeFor[clics.Team](),
	} {
		lines = append(lines, compat.JSONFields(name, object)...)
	}
	compat.CheckKept(t, "testdata/release/json.txt", lines)
}
