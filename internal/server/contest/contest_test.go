package contest

import (
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
	"github.com/onlinejudge/onlinejudge/problems"
)

// wantRecorded restarts the contest, and checks that the database held all that memory did.
func (s *stage) wantRecorded() {
	s.t.Helper()
	s.stop()
	before := s.State().Records
	s.restart()
	after := s.State().Records
	// A start from the file has its zone, and one from the database the local zone.
	for _, r := range []*store.Records{&before, &after} {
		r.Settings.Clock.Start, r.Settings.FileClock.Start = r.Settings.Clock.Start.UTC(), r.Settings.FileClock.Start.UTC()
	}
	if !reflect.DeepEqual(before, after) {
		s.t.Errorf("a restart changed the records:\nbefore %+v\n after %+v", before, after)
	}
}

func TestASecondServerIsRefused(t *testing.T) {
	s := newStage(t, "")
	s.wantRefusal(errorOf(Open(t.Context(), s.options())), refusal.Conflict, "another server is running on this folder; stop that one first")
	s.must(s.Start(admin))
}

func TestAFolderThatSubmissionsCanReadIsRefused(t *testing.T) {
	s := newStage(t, "")
	options := s.options()
	options.Dir = "/bin/sh" // Nothing can be written below a file.
	s.wantRefusal(errorOf(Open(t.Context(), options)), refusal.Invalid, "submissions can read all of")
}

func TestABadSubmissionIsRefusedAndLeavesNothing(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour)+"max_submission_size: 1KiB\nsubmissions_per_minute: 1\n")
	named := func(names ...string) (files []problems.File) {
		for _, name := range names {
			files = append(files, problems.File{Name: name, Data: []byte("AC")})
		}
		return files
	}
	red := s.State().Account("red")
	for _, c := range []struct {
		upload Upload
		reason refusal.Reason
		want   string
	}{
		{Upload{Problem: "z", Files: named("a.c")}, refusal.Invalid, `no problem "z"`},
		{Upload{Problem: "a"}, refusal.Invalid, "the submission is empty"},
		{s.upload("a", 0, ""), refusal.Invalid, "the submission is empty"},
		{s.upload("a", 0, strings.Repeat("x", 1025)), refusal.TooLarge, "in at most 100 files"},
		{Upload{Problem: "a", Files: named("../a.c")}, refusal.Invalid, "rename the file"},
		{Upload{Problem: "a", Files: named("a\n.c")}, refusal.Invalid, "rename the file"},
		{Upload{Problem: "a", Files: named("a.c/b.c", "a.c")}, refusal.Invalid, "used twice"},
		{Upload{Problem: "a", Files: named("a.rs")}, refusal.Invalid, `does not take the language "rust"; use one of c`},
		{Upload{Problem: "a", Language: "executable", Files: named("a.c")}, refusal.Invalid, "use one of c"},
		{Upload{Problem: "a", Entry: strings.Repeat("x", 201), Files: named("a.c")}, refusal.Invalid, "the entry point"},
	} {
		c.upload.At = Now()
		s.wantRefusal(errorOf(s.Submit(red, c.upload)), c.reason, c.want)
	}
	s.wantRefusal(errorOf(s.Submit(admin, s.upload("a", 0, "AC"))), refusal.Forbidden, "only a team")

	if id := s.submit("red", "a", 0, "AC"); id != 1 {
		t.Errorf("the first submission has the number %d", id)
	}
	s.wantRefusal(errorOf(s.Submit(red, s.upload("a", 0, "AC"))), refusal.TooMany, "try again in")
	s.submit("blue", "a", 0, "AC")
}

func TestAZipLosesItsLitterAndKeepsTheLimits(t *testing.T) {
	s := newStage(t, "max_submission_size: 1KiB\n")
	want := []problems.File{{Name: "src/main.c", Data: []byte("AC")}}
	zip, err := Zip(append([]problems.File{{Name: ".git/config"}, {Name: "__MACOSX/main.c"}, {Name: "src/.DS_Store"}}, want...))
	s.must(err)
	if files, err := s.Unzip(zip); err != nil || !reflect.DeepEqual(files, want) {
		t.Errorf("got %q and %v", files, err)
	}
	s.wantRefusal(errorOf(s.Unzip(zip[:len(zip)/2])), refusal.Invalid, "the archive cannot be used")
	zip, err = Zip([]problems.File{{Name: "main.c", Data: make([]byte, 1<<20)}})
	s.must(err)
	s.wantRefusal(errorOf(s.Unzip(zip)), refusal.TooLarge, "send only the source")
}

func TestAProblemThatIsTakenOutCountsAgainWhenItReturns(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	s.must(s.reopen())
	s.submit("red", "b", time.Minute, "AC")
	s.edit(folder.ConfigFile, "[a, b]", "[a]")
	s.restart()
	s.settle()
	s.wantBoard("", "blue 0/0, red 0/0")
	s.edit(folder.ConfigFile, "[a]", "[a, b]")
	s.restart()
	s.settle()
	s.wantBoard("", "red 1/1*, blue 0/0")

	s.edit(folder.ConfigFile, "[a, b]", "[a, ./a]")
	s.wantRefusal(s.reopen(), refusal.Invalid, `contest.yaml:4:15: a second problem has the id "a"`)
}

func TestAQuestionIsPrivateUntilItIsAnsweredToAll(t *testing.T) {
	s := newStage(t, startedAgo(time.Hour))
	red := s.State().Account("red")
	seenBy := func(viewer string) (texts []string) {
		for _, c := range s.View(s.State().Account(viewer)).ShownClarifications() {
			texts = append(texts, c.Text)
		}
		return texts
	}
	s.must(errorOf(s.Clarify(red, store.Clarification{Problem: "a", Text: " Is\x00 n\r\nodd?\xff "})))
	s.wantRefusal(errorOf(s.Clarify(s.State().Account("blue"), store.Clarification{ReplyTo: 1, Text: "?"})), refusal.Invalid, "no clarification 1")
	s.wantRefusal(errorOf(s.Clarify(red, store.Clarification{To: "blue", Text: "psst"})), refusal.Forbidden, "only to the jury")
	s.wantRefusal(errorOf(s.Clarify(red, store.Clarification{Text: strings.Repeat("é", MaxClarification+1)})), refusal.TooLarge, "shorten it")
	if open := s.State().Unanswered(); len(open) != 1 {
		t.Errorf("unanswered: %+v", open)
	}
	s.must(errorOf(s.Clarify(admin, store.Clarification{To: "RED", ReplyTo: 1, Text: "No comment."})))
	s.must(errorOf(s.Clarify(admin, store.Clarification{ReplyTo: 1, Text: "Yes."})))
	s.wantRecorded()
	all := []string{"Is\x00 n\nodd?\ufffd", "No comment.", "> Is\x00 n\n> odd?\ufffd\n\nYes."}
	for viewer, want := range map[string][]string{"admin": all, "red": all, "blue": all[2:], "": all[2:]} {
		if got := seenBy(viewer); !reflect.DeepEqual(got, want) || len(s.State().Unanswered()) > 0 {
			t.Errorf("%q sees %q, want %q and nothing unanswered", viewer, got, want)
		}
	}
}
