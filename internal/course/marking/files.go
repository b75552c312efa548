package marking

import (
	"fmt"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// RequestFor says what to look for in a student's upload, for some of an assignment's problems.
func RequestFor(languages []judge.Language, rules *assignment.Assignment, list []*problems.Problem) upload.Request {
	request := upload.RequestFor(languages, list...)
	request.Aliases = rules.Aliases()
	return request
}

// IgnoredNote tells the teacher of the files that are in no program.
func IgnoredNote(names []string) string {
	const maxListed = 10
	return fmt.Sprintf("ignored %d of the files: %s", len(names), strings.Join(names[:min(len(names), maxListed)], ", "))
}
