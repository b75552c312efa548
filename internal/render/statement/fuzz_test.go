package statement_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	allowedElements = strings.Fields(`p h2 h3 h4 h5 h6 ul ol li blockquote pre code em strong u s sub sup small span div a img br hr
		figure figcaption table thead tbody tr th td caption big mark font details summary
		math mrow mi mn mo mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mtable mtr mtd`)
	allowedAttributes = strings.Fields(`class href rel src alt align colspan rowspan value start type height color bgcolor open id role mathcolor
		display displaystyle mathvariant form stretchy lspace rspace width accent linethickness`)
	allowedAddresses = map[string]*regexp.Regexp{"src": regexp.MustCompile(`^/f/`), "href": regexp.MustCompile(`^(?i)(/f/|#sum-fn|https?:|mailto:)`)}
	// childCounts are what MathML demands.
	childCounts = map[string]int{"mfrac": 2, "mroot": 2, "msub": 2, "msup": 2, "munder": 2, "mover": 2, "msubsup": 3, "munderover": 3}
)

// checkPage wants every element allowed, closed in order, and with as many children as it must have.
func checkPage(t *testing.T, page string) {
	t.Helper()
	type element struct {
		name     string
		children int
	}
	open := []element{{}}
	for tokens := html.NewTokenizer(strings.NewReader(page)); tokens.Next() != html.ErrorToken; {
		switch token, last := tokens.Token(), &open[len(open)-1]; token.Type {
		case html.StartTagToken:
			checkTag(t, token)
			if last.children++; !slices.Contains([]string{"img", "br", "hr"}, token.Data) {
				open = append(open, element{name: token.Data})
			}
		case html.EndTagToken:
			if want := childCounts[last.name]; token.Data != last.name || want != 0 && last.children != want {
				t.Fatalf("%s ends %v in %s", token, *last, page)
			}
			open = open[:len(open)-1]
		default:
			if token.Type != html.TextToken {
				t.Fatalf("%s is in %s", token, page)
			}
		}
	}
	if len(open) > 1 || strings.Contains(page, "\x00") || !utf8.ValidString(page) {
		t.Fatalf("unclosed elements %v, or bad UTF-8, in %q", open[1:], page)
	}
}

func checkTag(t *testing.T, tag html.Token) {
	t.Helper()
	if !slices.Contains(allowedElements, tag.Data) {
		t.Fatalf("%s is not allowed", tag)
	}
	for _, a := range tag.Attr {
		if pattern := allowedAddresses[a.Key]; !slices.Contains(allowedAttributes, a.Key) || pattern != nil && !pattern.MatchString(a.Val) {
			t.Fatalf("%s is not allowed in %s", a.Key, tag)
		}
	}
}

func FuzzMarkdown(f *testing.F) {
	for source := range markdownCases {
		f.Add(source)
	}
	for _, source := range hiddenMarkdown {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { checkPage(t, render(problems.Markdown, source)) })
}

func FuzzLaTeX(f *testing.F) {
	for source := range latexCases {
		f.Add(source)
	}
	for _, source := range hiddenLaTeX {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { checkPage(t, render(problems.LaTeX, source)) })
}

func FuzzMaths(f *testing.F) {
	for source := range mathCases {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) { checkPage(t, render(problems.LaTeX, `\[`+source+`\]`)) })
}
