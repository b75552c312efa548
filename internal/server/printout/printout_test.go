package printout

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/problems"
)

func oneFile(text string) []problems.File { return []problems.File{{Name: "a.c", Data: []byte(text)}} }

func TestBodyNumbersWrapsAndEscapes(t *testing.T) {
	for text, want := range map[string]string{
		"a\r\n\tb\r\n\r\n":         "   1 a\n   2     b\n",
		"\x1b%-12345X@PJL\f\u202e": `   1 \x1b%-12345X@PJL\x0c\u202e` + "\n",
		"%!PS\n%PDF-1.4":           `   1 \x25!PS` + "\n" + `   2 \x25PDF-1.4` + "\n",
		"\xff\xfea\x00\n\x00":      "   1 a\n",
		strings.Repeat("x", 72):    "   1 " + strings.Repeat("x", 71) + "\n     x\n",
		strings.Repeat("漢", 36):    "   1 " + strings.Repeat("漢", 35) + "\n     漢\n",
		"\n \t\n":                  "",
	} {
		if got, err := Body(oneFile(text)); got != want || err != nil {
			t.Errorf("%q: got %q, %v; want %q", text, got, err, want)
		}
	}
	two := []problems.File{{Name: "a.c", Data: []byte("a")}, {Name: "b.h", Data: []byte("b")}}
	if got, _ := Body(two); got != "== a.c\n   1 a\n== b.h\n   1 b\n" {
		t.Errorf("two files give %q", got)
	}
}

func TestBinaryFilesAreRefused(t *testing.T) {
	for _, data := range []string{"\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR"} {
		if _, err := Body(oneFile(data)); err == nil || !strings.Contains(err.Error(), `"a.c" is not a text file`) {
			t.Errorf("%q: got %v", data, err)
		}
	}
}

func FuzzEveryPageIsHarmlessAndHasAHeader(f *testing.F) {
	f.Add("%!PS-Adobe\n\f\x1b\x9b\xc2\x9b", "%PDF-1.4\n\f")
	f.Add(strings.Repeat("\tline 漢\n", 2*bodyLines+1), strings.Repeat("漢", 200))
	f.Fuzz(func(t *testing.T, text, name string) {
		body, err := Body(oneFile(text))
		if err != nil || body == "" {
			return
		}
		pages := strings.Split(Job{ID: 1, TeamLabel: "7", TeamName: name, Name: name, Body: body}.Text(), "\f")
		if len(pages) != Pages(body) {
			t.Errorf("there are %d pages, counted as %d", len(pages), Pages(body))
		}
		for _, page := range pages {
			lines := strings.Split(strings.TrimSuffix(page, "\n"), "\n")
			unfit := func(line string) bool {
				return utf8.RuneCountInString(line) > pageColumns || strings.ContainsFunc(line, unicode.IsControl)
			}
			if !strings.HasPrefix(page, "Team 7: ") || len(lines) > pageLines || slices.ContainsFunc(lines, unfit) ||
				!utf8.ValidString(page) || strings.Contains(page, "%PDF-") {
				t.Errorf("bad page:\n%q", page)
			}
		}
	})
}

func TestParseCommand(t *testing.T) {
	if got, err := ParseCommand(`sh -c 'cat | cat' "$x"`); err != nil ||
		!slices.Equal(got, []string{"sh", "-c", "cat | cat", "$x"}) {
		t.Errorf("got %q, %v", got, err)
	}
	for line, want := range map[string]string{
		" ": "empty", "sh 'a": "quotes", "cat | cat": "| needs a shell",
		"no-such-printer -d hall": "install the program",
	} {
		if _, err := ParseCommand(line); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", line, err, want)
		}
	}
}

func TestTheCommandGetsTheTextAndNamesAsTheyAre(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	job := Job{ID: 4, TeamID: "t", TeamLabel: "7", TeamName: `$(echo x) "; '`, Name: "`echo y`.c", Body: "   1 a\n"}
	const script = `{ printenv JUDGE_PRINT_ID JUDGE_PRINT_PAGES JUDGE_PRINT_TEAM_ID JUDGE_PRINT_TEAM_LABEL \
		JUDGE_PRINT_TEAM_NAME JUDGE_PRINT_FILE_NAME; cat; } > "$0"`
	err := Print(t.Context(), []string{"sh", "-c", script, out}, job)
	got, _ := os.ReadFile(out)
	if want := "4\n1\nt\n7\n" + job.TeamName + "\n" + job.Name + "\n" + job.Text(); err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestAFailureHasTheEndOfStandardErrorOnly(t *testing.T) {
	const script = "seq 10000 >&2; echo out of paper >&2; cat; exit 3"
	err := Print(t.Context(), []string{"sh", "-c", script}, Job{Body: "secret\n"})
	if err == nil || !strings.HasPrefix(err.Error(), "exit status 3\n") ||
		!strings.HasSuffix(err.Error(), "out of paper") || len(err.Error()) > 2*maxMessage {
		t.Errorf("got %v", err)
	}
}

func TestAStoppedCommandLeavesNoChild(t *testing.T) {
	// The child holds a pipe open, so reading it ends only once the child is dead.
	pipe := filepath.Join(t.TempDir(), "pipe")
	if err := syscall.Mkfifo(pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancelCause(t.Context())
	result := make(chan error)
	go func() { result <- Print(ctx, []string{"sh", "-c", `sleep 120 > "$0" & wait`, pipe}, Job{}) }()
	reader, err := os.Open(pipe)
	if err != nil {
		t.Fatal(err)
	}
	defer reader.Close()
	cause := errors.New("too slow")
	stop(cause)
	if err := <-result; !errors.Is(err, cause) {
		t.Errorf("got %v", err)
	}
	_ = reader.SetReadDeadline(time.Now().Add(time.Minute)) // Without one, the test only takes longer to fail.
	if _, err := reader.Read(make([]byte, 1)); os.IsTimeout(err) {
		t.Error("the child still runs")
	}
}
