package statement

import (
	"html"
	"strings"
)

// element wraps HTML in a tag, which may have attributes. An empty tag wraps nothing.
func element(tag, inner string) string {
	if tag == "" {
		return inner
	}
	return "<" + tag + ">" + inner + endTag(tag)
}

func endTag(tag string) string {
	name, _, _ := strings.Cut(tag, " ")
	return "</" + name + ">"
}

func attribute(name, value string) string {
	if value == "" {
		return ""
	}
	return " " + name + `="` + html.EscapeString(value) + `"`
}
