package gradebook

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
)

const canvasExport = "Student,ID,SIS Login ID,Section,Quiz (41),Flood (42),Current Score\r\n" +
	",,,,,Manual Posting,\r\n    Points Possible,,,,5.00,20.00,(read only)\r\n" +
	"\"Lee, Ann\",101,alee,A,4.00,%s,80.00\r\n\"Ray, Bo\",102,bray,A,,%s,\r\n" +
	"\"Do, Cy\",103,cdo,A,,3.00,\r\n\"Eng, Di\",104,deng,A,,,\r\n\"Fox, Ed\",105,efox,A,,EX,\r\n"

const moodleWorksheet = "\ufeffIdentifier,\"Full name\",Grade,\"Maximum Grade\",\"Grade can be changed\",\"Feedback comments\"\n" +
	"\"Participant 11\",\"Ann Lee\",%s,100.00,Yes,%s\n\"Participant 12\",\"Bo Ray\",,100.00,No,\n"

func openBook(t *testing.T, data, column string) (*Book, error) {
	path := filepath.Join(t.TempDir(), "book.csv")
	must(t, os.WriteFile(path, []byte(data), 0o644))
	return Open(path, column)
}

func expectFilled(t *testing.T, data, column string, class *marks.Class, want string, wantWarnings ...string) {
	t.Helper()
	book, err := openBook(t, data, column)
	must(t, err)
	var out bytes.Buffer
	warnings, err := book.Fill(&out, class)
	must(t, err)
	if out.String() != want {
		t.Errorf("got\n%q\nwant\n%q", &out, want)
	}
	if len(warnings) != len(wantWarnings) {
		t.Fatalf("got the warnings %q, want %q", warnings, wantWarnings)
	}
	for i, warning := range warnings {
		if !strings.Contains(warning, wantWarnings[i]) {
			t.Errorf("got the warning %q, want %q", warning, wantWarnings[i])
		}
	}
}

func TestCanvasGetsScaledMarksForGradedStudentsOnly(t *testing.T) {
	class := classOf("canvas", graded("101", "Lee, Ann", 62.5), graded("102", "Ray, Bo", 0), unmarked("103", "Do, Cy", marks.Missing),
		unmarked("104", "Eng, Di", marks.NeedsAttention), graded("105", "Fox, Ed", 50), graded("999", "Eng, Di", 100))
	for _, column := range []string{"flood", "42", "Flood (42)"} {
		expectFilled(t, fmt.Sprintf(canvasExport, "", "7.00"), column, class, fmt.Sprintf(canvasExport, "12.5", "0"),
			"maximum of 100 to its own of 20", "(105) is excused", "(999) has a mark of 20 but no row", "replaced in 1 of")
	}
}

func TestAPlainClassIsFoundByLoginOrName(t *testing.T) {
	expectFilled(t, fmt.Sprintf(canvasExport, "", ""), "42", classOf("plain", graded("alee", "alee", 100), graded("bo_ray", "Ray, Bo", 50)),
		fmt.Sprintf(canvasExport, "20", "10"), "scaled")
}

func TestMoodleGetsAMarkAndACommentAsText(t *testing.T) {
	ann := graded("11", "Ann Lee", 87.5)
	ann.Changes = []marks.Change{{Points: 2, Comment: "<b>Zoë</b>, \"neat\""}}
	expectFilled(t, fmt.Sprintf(moodleWorksheet, "", ""), "", classOf("moodle", ann, graded("12", "Bo Ray", 1)),
		fmt.Sprintf(moodleWorksheet, "87.5", `"Total: 87.5 of 100. Flood: 87.5 of 100. &lt;b&gt;Zoë&lt;/b&gt;, &#34;neat&#34;: +2."`), "(12) is locked")
}

func TestAGermanWorksheetKeepsItsEncodingAndDecimalComma(t *testing.T) {
	const worksheet = "ID;Vollst\xe4ndiger Name;Bewertung;Bestwertung;Feedback als Kommentar\r\nTeilnehmer/in11;Zo\xeb M\xfcller;%s;100,00;%s\r\n"
	class := classOf("moodle", graded("11", "Zoë Müller", 102.5))
	class.Problems[0].Title = "Öl"
	expectFilled(t, fmt.Sprintf(worksheet, "", ""), "", class,
		fmt.Sprintf(worksheet, "102,5", `"Total: 102.5 of 100. &#214;l: 102.5 of 100."`), "Moodle will refuse")
}

func TestAMaximumMayHaveThousands(t *testing.T) {
	const export = "Student,ID,Section,A (1)\nPoints Possible,,,\"1,000.00\"\nAnn,1,A,%s"
	expectFilled(t, fmt.Sprintf(export, ""), "", classOf("canvas", graded("1", "Ann", 12.34)), fmt.Sprintf(export, "123.4"), "own of 1000")
}

func TestABookThatCannotBeFilledFailsWhenOpened(t *testing.T) {
	canvas := fmt.Sprintf(canvasExport, "", "")
	for _, c := range []struct{ data, column, want string }{
		{canvas, "", `one of "Quiz (41)", "Flood (42)"`},
		{canvas, "Current Score", "no assignment"},
		{strings.Replace(canvas, "Quiz", "Flood", 1), "flood", "2 assignments are called"},
		{strings.Replace(canvas, "20.00", "1.000", 1), "42", `line 3: the maximum "1.000"`},
		{"id,name,mark\n1,Ann,\n", "", "neither"},
		{"Identifier,Full name,Grade,Scale\nParticipant 1,Ann,,x\n", "", "not by a scale"},
		{"Identifier,Full name,Maximum Grade\nParticipant 1,Ann,10\n", "", `no "Grade" column`},
		{strings.Replace(canvas, "20.00", "#REF!", 1), "42", `line 3: the maximum "#REF!"`},
	} {
		if _, err := openBook(t, c.data, c.column); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
