package statement

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// The HTML elements that a Markdown statement may have, each with the tag that is written for it, if that differs.
// No attribute is copied: [rewriter.startTag] writes the few that are allowed.
var (
	inlineElements = table(`a b=strong strong i=em em u ins=u s del=s strike=s sub sup small big mark code tt=code
		kbd=code samp=code var=em span font br img`)
	blockElements = table(`p=div div center=div details summary blockquote pre figure figcaption ul ol li table caption
		thead tbody tr th td hr h1=h2 h2 h3 h4 h5 h6`)
	// refusedElements are left out with what they hold. Other names, as in vector<int>, are text.
	refusedElements = table(`script style iframe object embed video audio svg canvas math form input button textarea
		select link meta base template noscript`)
)

// The text between these marks is left out by [balanced].
const (
	hideMark = "<!hide>"
	showMark = "<!show>"
)

// lastEndTags returns the offset of the last end tag of each name.
func lastEndTags(source string) map[string]int {
	offsets := map[string]int{}
	offset := 0
	for piece := range strings.SplitSeq(source, "</") {
		if name, _, found := strings.Cut(excerpt(piece), ">"); found && offset > 0 {
			offsets[strings.ToLower(strings.TrimSpace(name))] = offset
		}
		offset += len(piece) + len("</")
	}
	return offsets
}

// tag renders a tag that starts at an offset of the source, and reports whether it is that of a block.
func (t *rewriter) tag(written string, offset int) (markup string, isBlock bool) {
	tokens := html.NewTokenizer(strings.NewReader(written))
	kind := tokens.Next()
	token := tokens.Token()
	name := token.Data
	key := `\` + name
	isBlock = has(blockElements, key)
	isClosed := kind == html.StartTagToken && t.lastEndTags[name] > offset
	switch {
	case strings.HasPrefix(written, commentStart):
		return "", false
	case t.hidden != "":
		return t.hiddenTag(kind, name), false
	case kind == html.CommentToken || !isClosed && isProse(token):
	case has(refusedElements, key) && (isClosed || len(token.Attr) > 0):
		t.warn(written, "the HTML element <%s> is not allowed, so it is not shown: use Markdown or an image", name)
		return notice("content") + t.hide(name, isClosed), false
	case !isBlock && !has(inlineElements, key):
	case kind == html.EndTagToken:
		return endTag(tagFor(name)), isBlock
	case isHidden(token):
		return t.hide(name, isClosed), false
	case isClosed || isVoid(name) || slices.Contains([]string{"li", "tr", "th", "td"}, name):
		return t.startTag(token), isBlock
	}
	return html.EscapeString(written), false
}

// isProse reports whether a start tag has a word with no value, as the text a<b and c>d has.
func isProse(tag html.Token) bool {
	return !isVoid(tag.Data) && slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool { return a.Val == "" })
}

func isHidden(tag html.Token) bool {
	return slices.ContainsFunc(tag.Attr, func(a html.Attribute) bool { return a.Key == "hidden" }) ||
		styleOf(tag, "display") == "none" || styleOf(tag, "visibility") == "hidden"
}

// hide starts to leave out an element, if it has an end.
func (t *rewriter) hide(name string, isClosed bool) string {
	if !isClosed {
		return ""
	}
	t.hidden = name
	t.hiddenDepth = 1
	return hideMark
}

// hiddenTag follows the tags within an element that is left out, to find its end.
func (t *rewriter) hiddenTag(kind html.TokenType, name string) string {
	if name == t.hidden && kind == html.StartTagToken {
		t.hiddenDepth++
	} else if name == t.hidden && kind == html.EndTagToken {
		t.hiddenDepth--
	}
	if t.hiddenDepth > 0 {
		return ""
	}
	t.hidden = ""
	return showMark
}

func tagFor(name string) string {
	return cmp.Or(inlineElements()[`\`+name], blockElements()[`\`+name], name)
}

func attributeOf(tag html.Token, key string) string {
	for _, a := range tag.Attr {
		if a.Key == key {
			return strings.TrimSpace(a.Val)
		}
	}
	return ""
}

// styleOf returns the value of a property in the attribute style.
func styleOf(tag html.Token, property string) string {
	for declaration := range strings.SplitSeq(strings.ToLower(attributeOf(tag, "style")), ";") {
		if key, value, _ := strings.Cut(declaration, ":"); strings.TrimSpace(key) == property {
			return strings.TrimSpace(strings.TrimSuffix(value, "!important"))
		}
	}
	return ""
}

// numberOf returns the value of an attribute or a style that is a whole number, in pixels or per cent; or else "".
func numberOf(tag html.Token, key string) string {
	value := strings.TrimSuffix(cmp.Or(attributeOf(tag, key), styleOf(tag, key)), "px")
	if _, err := strconv.ParseUint(strings.TrimSuffix(value, "%"), 10, 12); err != nil {
		return ""
	}
	return value
}

func (t *rewriter) startTag(token html.Token) string {
	tag := tagFor(token.Data)
	switch token.Data {
	case "img":
		return t.image(t.target([]byte(attributeOf(token, "src"))), imageOptions{
			alt: attributeOf(token, "alt"), width: numberOf(token, "width"), height: numberOf(token, "height"),
		})
	case "a":
		tag = cmp.Or(t.link(t.target([]byte(attributeOf(token, "href")))), tag)
	case "center":
		tag += ` class="center"`
	case "font":
		color := attributeOf(token, "color")
		if _, isHex := colorIn("HTML", strings.TrimPrefix(color, "#")); isHex || isColorName(color) {
			tag += attribute("color", color)
		}
	case "details":
		if slices.ContainsFunc(token.Attr, func(a html.Attribute) bool { return a.Key == "open" }) {
			tag += ` open=""`
		}
	case "ol":
		tag += attribute("start", numberOf(token, "start"))
	case "td", "th":
		tag += attribute("colspan", numberOf(token, "colspan")) + attribute("rowspan", numberOf(token, "rowspan"))
	}
	align := strings.ToLower(cmp.Or(attributeOf(token, "align"), styleOf(token, "text-align")))
	if align == "center" || align == "right" {
		tag += attribute("align", align)
	}
	return "<" + tag + ">"
}

// balanced closes the elements that page leaves open, drops the end tags that close none, and drops hidden text.
// Every < in page starts a tag or a mark.
func balanced(page string) string {
	var b strings.Builder
	var open []string
	counts := map[string]int{}
	closeLast := func() string {
		name := open[len(open)-1]
		open = open[:len(open)-1]
		counts[name]--
		b.WriteString(endTag(name))
		return name
	}
	isShown := true
	for piece := range strings.SplitAfterSeq(page, ">") {
		start := strings.LastIndexByte(piece, '<')
		if start < 0 {
			start = len(piece)
		}
		if isShown {
			b.WriteString(piece[:start])
		}
		switch tag, name := piece[start:], tagName(piece[start:]); {
		case tag == hideMark || tag == showMark:
			isShown = tag == showMark
		case !isShown || tag == "":
		case strings.HasPrefix(tag, "</"):
			for more := counts[name] > 0; more; {
				more = closeLast() != name
			}
		case isVoid(name) || strings.HasPrefix(tag, "<!"):
			b.WriteString(tag)
		default:
			b.WriteString(tag)
			open = append(open, name)
			counts[name]++
		}
	}
	for len(open) > 0 {
		closeLast()
	}
	return b.String()
}
