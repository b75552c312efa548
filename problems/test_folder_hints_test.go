package problems_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAlmostRightTestNamesArePointedOut(t *testing.T) {
	for want, tree := range map[string]files{
		"p/a.OUT is close":                {"p/A.IN": "", "p/a.OUT": ""},
		"p/t1.in is close":                {"p/t1.in": "", "p/t01.out": ""},
		"p/input1.txt is ignored: rename": {"p/input1.txt": "", "p/output1.txt": ""},
	} {
		t.Run(want, func(t *testing.T) {
			tree.enter(t)
			if _, err := problems.Load("p"); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v", err)
			}
		})
	}
}
