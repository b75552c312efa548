package repair

import (
	"bytes"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

func FuzzRepairsMoveNoLineAndLeaveTheOriginal(f *testing.F) {
	f.Add("#include <Conio.h>\r\nvoid main(void);\nvoid main(int n) {\ngetch\n();\nreturn system(\"cls\"); }")
	f.Add("#include \"..\\A.H\"\nlong long n; void main( { scanf_s(\"%I64d")
	f.Add("getch(); void main() {")
	c := &language.Language{ID: "c", Extensions: []string{".c"}}
	f.Fuzz(func(t *testing.T, text string) {
		layout := language.Layout{Files: []problems.File{{Name: "src/a.c", Data: []byte(text)}, {Name: "a.h"}}}
		repaired, _ := AfterFailure(c, Always(c, layout), text)
		if string(layout.Files[0].Data) != text {
			t.Errorf("the original became %q", layout.Files[0].Data)
		}
		if got := repaired.Files[0].Data; bytes.Count(got, []byte("\n")) != bytes.Count([]byte(text), []byte("\n")) {
			t.Errorf("%q became %q", text, got)
		}
	})
}
