package markup

import (
	"html"
	"html/template"
	"regexp"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

var ownTags = regexp.MustCompile(`</?(pre|span|b|i|mark)( class="[a-z]+")?>`)

func TestSourceHasAnElementForEachLine(t *testing.T) {
	got := Source("a.c", "\ufeffint a; /* x\r\n\r\ny */ a<1\r\n", func(line int) bool { return line == 3 })
	const want = `<pre class="source"><span><span class="t">int</span> a; <span class="c">/* x</span>
</span><span>
</span><span class="marked"><span class="c">y */</span> a&lt;<span class="n">1</span>
</span></pre>`
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestAnnotatedPutsMarkupBetweenLines(t *testing.T) {
	got := Annotated("a.txt", "a\nb\n", "f", func(line int) template.HTML { return []template.HTML{"<hr>", ""}[line-1] })
	const want = `<div class="listing"><pre class="source"><span id="f-L1"><a href="#f-L1" tabindex="-1" aria-label="Line 1"></a>a
</span></pre><div class="after-line"><hr></div><pre class="source"><span id="f-L2"><a href="#f-L2" tabindex="-1" aria-label="Line 2"></a>b
</span></pre></div>`
	if got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}

func TestDiffSaysWhichLineIsWhich(t *testing.T) {
	for _, c := range []struct{ answer, output, want string }{
		{"a\nCase 12\n", "a\nCase 13\n", "<b>expected </b>Case 1<mark>2</mark>"},
		{"a b", "a  b", "<b>got     </b>a·<mark>·</mark>b↵"},
		{"<b>", "", "<mark>&lt;b&gt;</mark>"},
		{"1", "", "<b>got     </b><i>nothing</i>"},
		{"\xfe", "\xff", `\xf<mark>f</mark>`},
	} {
		if got := Diff(c.answer, c.output); !strings.Contains(string(got), c.want) {
			t.Errorf("%q against %q: no %s in\n%s", c.answer, c.output, c.want, got)
		}
	}
}

func FuzzSourceStaysText(f *testing.F) {
	f.Add("</pre><script>alert('&amp;')</script>\n/* <span>\n\x00\xff\u202e */ \"<b>")
	f.Fuzz(func(t *testing.T, source string) {
		clean := strings.TrimSuffix(strings.ReplaceAll(strings.TrimPrefix(source, "\ufeff"), "\r\n", "\n"), "\n")
		for _, name := range []string{"a.cpp", "a.py", "a.js", "a.txt"} {
			text := ownTags.ReplaceAllString(string(Source(name, source, nil)), "")
			if strings.ContainsAny(text, "<>") || html.UnescapeString(text) != escape.Text(clean)+"\n" {
				t.Fatalf("%s: %q is shown as %q", name, source, text)
			}
		}
	})
}
