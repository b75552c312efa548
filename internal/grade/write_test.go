package grade

import (
	"regexp"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

func TestPagesHaveSafeAndDistinctNames(t *testing.T) {
	var students []marks.Student
	for _, id := range []string{"1042", "Ann", "ann", "../up", "a/b", "a_b", "a b", "", "", ".", "<i>", "홍길동", strings.Repeat("x", 300)} {
		students = append(students, marks.Student{ID: id})
	}
	namePages(students)
	seen := map[string]bool{}
	for _, student := range students {
		folded := strings.ToLower(student.Page)
		if seen[folded] || !regexp.MustCompile(`^[\pL\d_][\pL\d_.-]{0,60}\.html$`).MatchString(student.Page) {
			t.Errorf("%q has the page %q", student.ID, student.Page)
		}
		seen[folded] = true
	}
	if students[0].Page != "1042.html" {
		t.Errorf("a plain id has the page %q", students[0].Page)
	}
}
