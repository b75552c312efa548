package web

import (
	"archive/zip"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

// newPackageSite starts a contest whose problem "sum" is a package with all that a package can give or hide.
func newPackageSite(t *testing.T) (s *testSite, dir string) {
	dir = filepath.Join(t.TempDir(), "sum")
	tree := fstest.MapFS{}
	for name, text := range map[string]string{
		"problem.yaml":             "problem_format_version: 2025-09\nname: {en: Sum, fr: Somme}\nlimits: {time_limit: 5}",
		"statement/problem.en.tex": `Before \nextsample After \includegraphics{absent.png}`,
		"statement/problem.fr.tex": "Additionnez",
		"attachments/tool.html":    "<script>tool</script>",
		"data/sample/1.in":         "CLASSIFIED 1", "data/sample/1.in.statement": "first-in",
		"data/sample/1.ans": "CLASSIFIED 2", "data/sample/1.out": "first-out", "data/sample/1.in.download": "first-file",
		"data/sample/2.interaction": "<ping\n><pong>\n---\n<again",
		"data/secret/1.in":          "CLASSIFIED 3", "data/secret/1.ans": "CLASSIFIED 4",
	} {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	check(t, os.CopyFS(dir, tree))
	engine := newEngine(t)
	s = newSite(t, engine, contest.Local{Engine: engine}, passFail)
	s.Load = func(string) (*problems.Problem, error) {
		p := must(problems.Load(dir))
		p.Attachments["a #1.html"] = p.Attachments["tool.html"] // A catalogue may give such a name.
		return p, nil
	}
	check(t, s.Reload(t.Context(), s.account(admin), "sum"))
	s.begin()
	return s, dir
}

func TestNoReplyRevealsWhatASampleHides(t *testing.T) {
	testenv.Need(t, "python3")
	s, _ := newPackageSite(t)
	echo := []problems.File{{Name: "a.py", Data: []byte("import sys\nline = input()\nprint(line)\nprint(line, file=sys.stderr)")}}
	must(s.Submit(s.account(alpha), contest.Upload{At: contest.Now(), Problem: "sum", Files: echo}))
	s.settle()
	s.expect(s.get(referee, api+"/submissions/1/report"), 200, "CLASSIFIED 1", "CLASSIFIED 2")
	s.expect(s.get(alpha, "/submissions/1"), 200, "Wrong answer", "sample/1")
	for path, text := range s.everything(alpha) {
		if strings.Contains(text, "CLASSIFIED") {
			t.Errorf("%s reveals hidden data:\n%s", path, text)
		}
	}
	zipped := s.expect(s.get(alpha, "/problems/sum/samples.zip"), 200)
	got := ""
	for _, file := range must(zip.NewReader(strings.NewReader(zipped), int64(len(zipped)))).File {
		got += file.Name + ": " + string(must(io.ReadAll(must(file.Open()))))
	}
	if want := "1.in: first-file\n1.ans: first-out\n2.interaction: <ping\n><pong>\n---\n<again\n"; got != want {
		t.Errorf("samples.zip has %q, want %q", got, want)
	}
}

func TestAProblemsPageHasItsSamplesAttachmentsAndLanguages(t *testing.T) {
	s, dir := newPackageSite(t)
	const attached = "/problems/sum/attachments/a%20%231.html"
	rest := s.expect(s.get(alpha, "/problems/sum"), 200)
	for _, part := range []string{"?language=fr", "Before", "first-in", "first-out", "After", "Pass 1", "&lt;pong&gt;", "Pass 2", attached} {
		var found bool
		if _, rest, found = strings.Cut(rest, part); !found {
			t.Fatalf("the page lacks %q in its place", part)
		}
	}
	s.expect(s.get(alpha, api+"/problems/sum"), 200, attached)
	got := s.get(alpha, attached)
	s.expect(got, 200, "<script>tool</script>")
	if header := got.Header(); header.Get("Content-Type") != string(site.AnyFile) || !strings.HasPrefix(header.Get("Content-Disposition"), "attachment") {
		t.Errorf("the attachment is not a download: %v", header)
	}
	s.expect(s.get(referee, "/jury"), 200, "is not shown whole", "absent.png")

	cookie := s.get(alpha, "/problems/sum?language=fr").Header().Get("Set-Cookie")
	cookie, _, _ = strings.Cut(cookie, ";")
	for _, c := range []struct{ query, cookie, accept, want string }{
		{"", "", "de, fr-BE;q=0.9, en;q=0.8", "Additionnez"}, {"", "", "en-GB, fr;q=0.5", "Before"}, {"", "", ";;", "Before"},
		{"", cookie, "en", "Somme"}, {"?language=en", cookie, "fr", "Before"}, {"?language=../x", "", "", "Before"},
	} {
		for _, path := range []string{"/problems/sum", "/problemset.html"} {
			r := s.request(public, "GET "+path+c.query, body{})
			r.Header.Set("Cookie", c.cookie)
			r.Header.Set("Accept-Language", c.accept)
			s.expect(s.serve(r), 200, c.want)
		}
	}

	t.Log("what is shown is read once for each load")
	check(t, os.WriteFile(filepath.Join(dir, "data/sample/1.out"), []byte("mended"), 0o600))
	s.expect(s.get(alpha, "/problems/sum"), 200, "first-out")
	check(t, s.Reload(t.Context(), s.account(admin), "sum"))
	s.expect(s.get(alpha, "/problems/sum"), 200, "mended")
	s.expect(s.get(alpha, "/problemset.html"), 200, "mended", "The Cup", "Problem B")
}

func TestTheProblemSetIsPrintedOnceForEachLoad(t *testing.T) {
	engine := newEngine(t)
	s := newSite(t, engine, contest.Local{Engine: engine}, passFail)
	// This browser's PDF says how often it has run. It fails once a file named "broken" is beside it.
	program := filepath.Join(t.TempDir(), "browser")
	check(t, os.WriteFile(program, []byte(`#!/bin/sh
echo >>"$0.runs"
[ -e "${0%/*}/broken" ] && { echo out of ink >&2; exit 1; }
for flag; do case $flag in --print-to-pdf=*) echo "%PDF-run$(wc -l <"$0.runs") %%EOF" >"${flag#*=}"; esac; done
`), 0o700))
	s.expect(s.get(referee, "/problemset.pdf"), 200, "%PDF-ready")
	s.expect(s.get(referee, "/jury"), 200, "contest.pdf, which a reload does not change")
	check(t, os.Rename(filepath.Join(s.Dir, "contest.pdf"), filepath.Join(s.Dir, "contest.sv.pdf")))
	s.expect(s.get(referee, "/problemset.pdf"), 404, "no browser")
	if strings.Contains(s.expect(s.get(referee, "/problems"), 200, "/problemset.html"), "/problemset.pdf") {
		t.Error("the list offers a PDF that there is not")
	}

	s.server.PrintWith(chromium.Browser{Path: program})
	s.expect(s.get(alpha, "/problemset.pdf"), 404, "when the contest starts")
	check(t, s.Start(s.account(admin)))
	var asking sync.WaitGroup
	var replies [4]reply
	for i := range replies {
		asking.Go(func() { replies[i] = s.get(public, "/problemset.pdf") })
	}
	asking.Wait()
	for _, got := range replies {
		s.expect(got, 200, "run1")
	}
	check(t, s.Reload(t.Context(), s.account(admin), "parts"))
	s.expect(s.get(alpha, "/problemset.pdf"), 200, "run2")

	check(t, os.WriteFile(filepath.Join(filepath.Dir(program), "broken"), nil, 0o600))
	for range 2 {
		s.expect(s.get(alpha, "/problemset.pdf?paper=letter"), 500)
	}
	s.expect(s.get(referee, "/jury"), 200, "out of ink")
	if runs := len(must(os.ReadFile(program + ".runs"))); runs != 3 {
		t.Errorf("the browser ran %d times, want 3", runs)
	}
}
