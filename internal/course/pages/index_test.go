package pages

import (
	"crypto/sha256"
	"encoding/base64"
	"fmt"
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestIndexSumsUpTheClass(t *testing.T) {
	class := classOf(4, "....", ".W.T", ".W.T", ".W.W", ".W--", "CE", "CE", "missing", "attention")
	class.Warnings, class.Students[0].Notes, class.Students[0].Page = []string{"no roster"}, []string{"ignored a.pdf"}, "a #?%.html"
	page := indexPage(t, class, similar.Pair{
		Problem: "p", First: "id1", Second: "id2", Share: 0.996,
		FirstLines: []similar.Span{{File: "a.c", From: 2, To: 4}}, SecondLines: []similar.Span{{File: "a.c", From: 1, To: 2}, {File: "b.c", From: 1, To: 9}},
	})
	says(t, page,
		"students 9 graded 7 missing 1 need attention 1", "Student 8 id8 the checker crashed", "no roster",
		"Sent nothing (1) Student 7", "ignored a.pdf", "Median 50 and mean 39.29",
		"100 1 90 to <100 0", "50 to <60 3", "0 to <10 2",
		"case-1 hidden test 1 4 of 5 case-3 hidden test 3 3 of 4 Students and tests",
		"Student 4 id4 25 .W--", "id5 0 CCCC", "id7 missing ----", "id8 attention JJJJ",
		"2 students ✗ Wrong answer on case-1 ✗ Time limit exceeded on case-3 case-1: it went wrong Student 1 · Student 2 2 students",
		"Did not compile a.c:1: expected ; Student 5 · Student 6 Similar code", "99% Student 1 and Student 2")
	if marked := strings.Count(page, `<span class="marked">`); marked != 5 {
		t.Errorf("%d lines are marked", marked)
	}
	if !strings.Contains(page, `href="students/a%20%23%3F%25.html"`) {
		t.Error("the link to the first student's page is not escaped")
	}
}

func TestTheGridsHeadingsTellLongNamesApart(t *testing.T) {
	class := classOf(2, "..")
	class.Problems[0].Tests[0].Name = "test_statistics/test_median_of_odd_count"
	class.Problems[0].Tests[1].Name = "test_statistics/test_median_of_even_count"
	says(t, indexPage(t, class), "…dian_of_odd_count …ian_of_even_count")
}

func TestARingOfCopiesIsOneLead(t *testing.T) {
	class := classOf(1, slices.Repeat([]string{"."}, 30)...)
	source := ""
	for i := range 40 {
		source += fmt.Sprintf("sum += v[%d] * n;\n", i)
	}
	for _, s := range class.Students {
		s.Work[0].Source = sourceOf("a.c", source)
	}
	pairs, err := similar.Find(t.Context(), class, nil)
	if err != nil {
		t.Fatal(err)
	}
	page := indexPage(t, class, pairs...)
	says(t, page, "100% Student 0 and Student 1 , and 28 more", "came from Student 2 · Student 3", "Student 20 and 9 more")
	if marked := strings.Count(page, `<span class="marked">`); marked != 80 {
		t.Errorf("%d lines are marked", marked)
	}
}

func TestAnEmptyClassHasAnIndex(t *testing.T) {
	says(t, indexPage(t, classOf(0)), "no marks to show", "no pairs to show")
}

func largeClass() (*marks.Class, []similar.Pair) {
	patterns := slices.Repeat([]string{"attention"}, 3000)
	for i := range patterns[150:] {
		patterns[i] = strings.Repeat(".", i%60) + strings.Repeat("W", 60-i%60)
	}
	var pairs []similar.Pair
	for i := range similar.MaxPairs {
		pairs = append(pairs, similar.Pair{Problem: "p", First: "id0", Second: fmt.Sprint("id", i+1), Share: 0.9})
	}
	return classOf(60, patterns...), pairs
}

func TestALargeClassGivesAModestPageThatSaysWhatIsCapped(t *testing.T) {
	class, pairs := largeClass()
	page := indexPage(t, class, pairs...)
	if len(page) > 2<<20 {
		t.Errorf("the page has %d bytes", len(page))
	}
	says(t, page, "Student 2999", "first 100 of 150", "first 10 of 60", "first 15 of 60", "and 18 more",
		"not shown side by side (175)", "stops at the 200 closest")
}

// filledWith is a class with the same text in every field that a page shows.
func filledWith(text string) (*marks.Class, similar.Pair) {
	class := classOf(2, "WW", "WW", "CE", "CE", "attention", "missing")
	class.Title, class.Warnings = text, []string{text}
	problem := &class.Problems[0]
	problem.Title, problem.Tests[0].Name, problem.Tests[1].Name = text, text, text+"2"
	for i := range class.Students {
		s := &class.Students[i]
		s.Name, s.ID, s.Page, s.Notes, s.Changes = text, text+s.ID, text, []string{text}, []marks.Change{{Comment: text}}
		work := &s.Work[0]
		work.Reason, work.Source = text, sourceOf(text+".c", text)
		work.Counterexample = &marks.Counterexample{Verdict: problems.WA, Message: text, Input: text, Answer: text, Output: text + "!"}
		if r := work.Report; r != nil {
			r.Message, r.Notes, r.Groups = text, []string{text}, []judge.GroupResult{{Name: text, BlockedBy: text}}
			for j := range r.Tests {
				test := &r.Tests[j]
				test.Name, test.Message, test.Input, test.Stderr = problem.Tests[j].Name, text, text, text
				test.Difference = &judge.Difference{Answer: text, Output: text + "!", Hint: text}
			}
		}
		s.Work = append(s.Work, *work)
	}
	class.Problems = append(class.Problems, *problem)
	return class, similar.Pair{Problem: "p", First: class.Students[0].ID, Second: class.Students[1].ID}
}

func allPages(t *testing.T, text string) []string {
	class, pair := filledWith(text)
	pages := []string{indexPage(t, class, pair)}
	for i := range class.Students {
		pages = append(pages, studentPage(t, class, i))
	}
	return pages
}

func TestUsersTextStaysText(t *testing.T) {
	const hostile = "</title></pre></script><img src=x onerror=alert(1)>\"' onclick=\"x {{.Title}} &lt; \x00\x1b[2J\r\u202e\xff"
	// Highlighting depends on the text. With it and the values of attributes gone, the tags must be the same.
	varying := regexp.MustCompile(`</?span( class="[a-z]+")?>|="[^"<>]*"`)
	skeleton := func(page string) []string { return tags.FindAllString(varying.ReplaceAllString(page, ""), -1) }
	harmless := allPages(t, "x")
	for i, page := range allPages(t, hostile) {
		if !slices.Equal(skeleton(page), skeleton(harmless[i])) {
			t.Errorf("page %d: the text changed the tags", i)
		}
		if !utf8.ValidString(page) || strings.ContainsAny(page, "\x00\x1b\r\u202e\ufffd") {
			t.Errorf("page %d holds a raw control or invalid byte", i)
		}
		says(t, page, `<img src=x onerror=alert(1)>"' onclick="x {{.Title}} &lt; \x00\x1b[2J\r\u202e\xff`)
	}
}

func TestThePolicyAllowsThePagesOwnStyleAndScriptOnly(t *testing.T) {
	inline := regexp.MustCompile(`(?s)<(style|script)>(.*?)</(?:style|script)>`)
	for i, page := range allPages(t, "x") {
		want := "default-src 'none'; base-uri 'none'; form-action 'none'"
		for _, match := range inline.FindAllStringSubmatch(page, -1) {
			sum := sha256.Sum256([]byte(match[2]))
			want += fmt.Sprintf("; %s-src 'sha256-%s'", match[1], base64.StdEncoding.EncodeToString(sum[:]))
		}
		if !strings.Contains(html.UnescapeString(page), `"Content-Security-Policy" content="`+want+`"`) {
			t.Errorf("page %d: want the policy %s in %.500s", i, want, page)
		}
		if strings.Contains(page, "<script") != (i == 0) || strings.Contains(page, " style=") || strings.Contains(page, "://") {
			t.Errorf("page %d has a stray script, style or address", i)
		}
	}
}

func BenchmarkWriteIndex(b *testing.B) {
	class, pairs := largeClass()
	for b.Loop() {
		b.ReportMetric(float64(len(indexPage(b, class, pairs...))), "bytes")
	}
}
