package outputs

import (
	"fmt"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAFileNameHasOnlyTheFoldersThatTellItsTestApart(t *testing.T) {
	got := fmt.Sprint(FileNames([]Test{
		{"sample/1", true, "s"}, {"secret/g/1", false, "a"}, {"secret/g/2", false, "b"},
		{"secret/h/1", false, "a"}, {"secret/h/2", false, "c"},
	}))
	if want := "map[secret/g/1:1.out secret/g/2:g/2.out secret/h/1:1.out secret/h/2:h/2.out]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFilesFindTheirTests(t *testing.T) {
	tests := []Test{
		{"sample/1", true, "s"}, {"secret/g/1", false, "a"}, {"secret/g/2", false, "b"},
		{"secret/h/2", false, "c"}, {"secret/h/copy", false, "a"},
	}
	for _, c := range []struct {
		tests       []Test
		files, want string
	}{
		{tests, "1.out", "secret/g/1=1.out secret/h/copy=1.out"},
		{tests, "1.in.out copy.txt", "secret/g/1=1.in.out secret/h/copy=copy.txt"},
		{tests, "mine/sample/1.out mine/h/2.ans 2.in", "sample/1=mine/sample/1.out secret/h/2=mine/h/2.ans"},
		{tests, "/tmp/g/2.out", "secret/g/2=/tmp/g/2.out"},
		{tests, "2.out", "2.out could be the output of secret/g/2, secret/h/2:"},
		{tests, "answer.txt", "this problem takes outputs"},
		{tests[:2], "answer.txt", "secret/g/1=answer.txt"},
		{tests[:2], "main.py", "this problem takes outputs"},
	} {
		var files []problems.File
		for name := range strings.FieldsSeq(c.files) {
			files = append(files, problems.File{Name: name, Data: []byte(name)})
		}
		byTest, _, err := Match(files, c.tests)
		var pairs []string
		for _, test := range c.tests {
			if file, sent := byTest[test.Name]; sent {
				pairs = append(pairs, test.Name+"="+file.Name)
			}
		}
		if strings.Join(pairs, " ") != c.want && !strings.HasPrefix(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, %v; want %s", c.files, pairs, err, c.want)
		}
	}
}
