package statement

import (
	"strconv"
	"strings"
)

// list renders itemize or, if isNumbered, enumerate.
func (w *textWriter) list(isNumbered bool, s scanner) {
	option := s.option()
	style := numbering(option)
	tag := "ul"
	if isNumbered {
		tag = "ol" + attribute("type", style)
	}
	outerItem, outerNumber := w.item, w.number
	w.item = w.itemBefore(option)
	text, stop := s.until(`\item`)
	w.block("", text)
	w.outsideParagraph("<" + tag + ">")
	for position := 1; stop != ""; position++ {
		label := s.option()
		text, stop = s.until(`\item`)
		if label != "" {
			w.block(`li class="labelled"`, `\textbf{`+label+"} "+text)
			continue
		}
		w.item++
		itemTag := "li"
		if isNumbered {
			w.number = numberIn(style, w.item)
		}
		if isNumbered && w.item != position {
			itemTag += attribute("value", strconv.Itoa(w.item))
		}
		w.block(itemTag, text)
	}
	w.outsideParagraph(endTag(tag))
	if isNumbered {
		w.lastItem = w.item
	}
	w.item, w.number = outerItem, outerNumber
}

// itemBefore returns the number before that of a list's first item, by enumitem's options start and resume.
func (w *textWriter) itemBefore(options string) int {
	for option := range strings.SplitSeq(options, ",") {
		key, value, _ := strings.Cut(option, "=")
		switch start, err := strconv.Atoi(strings.Trim(value, blanks+"{}")); strings.Trim(key, blanks+"*") {
		case "start":
			if err == nil {
				return start - 1
			}
		case "resume":
			return w.lastItem
		}
	}
	return 0
}

// setItem renders \setcounter or \addtocounter. The expander leaves only those for the items of a list.
func (w *textWriter) setItem(command string, s *scanner) {
	s.argument()
	written := s.argument()
	n, err := strconv.Atoi(strings.TrimSpace(written))
	switch {
	case err != nil:
		w.warn(command, "the items are not numbered from %.40s: write the number itself", written)
	case command == `\setcounter`:
		w.item = n
	default:
		w.item += n
	}
}

// numbering returns the type of an <ol> for the option of enumerate, such as [(a)] or [label=\roman*.].
func numbering(option string) string {
	for _, style := range [][2]string{{`\alph`, "a"}, {`\Alph`, "A"}, {`\roman`, "i"}, {`\Roman`, "I"}} {
		if strings.Contains(option, style[0]) || strings.Trim(option, "().: ") == style[1] {
			return style[1]
		}
	}
	return ""
}

// numberIn writes a number as an <ol> of a type does. It returns "" for one past the alphabet.
func numberIn(style string, n int) (number string) {
	switch {
	case style == "":
		return strconv.Itoa(n)
	case n < 1 || n > 26:
		return ""
	case strings.EqualFold(style, "a"):
		number = string(rune('a' + n - 1))
	default:
		units := []string{"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"}
		number = strings.Repeat("x", n/10) + units[n%10]
	}
	if style == strings.ToUpper(style) {
		return strings.ToUpper(number)
	}
	return number
}
