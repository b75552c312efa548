package transcript

import (
	"reflect"
	"strings"
	"testing"
)

func TestLinesOfOneSideMakeATurnAndDashesEndAPass(t *testing.T) {
	passes, err := Parse("<1\n< 2\n\n>a\n--- \n>b\n>\n<---\n---\n")
	want := []Pass{{{false, "1\n 2\n"}, {true, "a\n"}}, {{true, "b\n\n"}, {false, "---\n"}}}
	if err != nil || !reflect.DeepEqual(passes, want) {
		t.Errorf("got %v, %v; want %v", passes, err, want)
	}
}

func TestALineWithNoSideIsAnErrorAndIsKept(t *testing.T) {
	passes, err := Parse(">1\n2\n3")
	if want := []Pass{{{true, "1\n2\n3\n"}}}; !reflect.DeepEqual(passes, want) {
		t.Errorf("got %v, want %v", passes, want)
	}
	if err == nil || !strings.Contains(err.Error(), `line 2 of the dialogue is "2"`) {
		t.Errorf("got the error %v", err)
	}
}

func FuzzADialogueWrittenAgainReadsTheSame(f *testing.F) {
	f.Add("<1\n>2\n---\nx\n\n>")
	f.Fuzz(func(t *testing.T, text string) {
		passes, _ := Parse(text)
		var written strings.Builder
		for _, pass := range passes {
			for _, turn := range pass {
				for line := range strings.Lines(turn.Text) {
					written.WriteString(map[bool]string{false: "<", true: ">"}[turn.FromProgram] + line)
				}
			}
			written.WriteString("---\n")
		}
		if again, err := Parse(written.String()); err != nil || !reflect.DeepEqual(again, passes) {
			t.Errorf("%v became %v, %v", passes, again, err)
		}
	})
}
