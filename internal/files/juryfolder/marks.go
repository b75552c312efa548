package juryfolder

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

const maxLabel, maxColorName = 32, 64

// Marks are what tells a problem apart in a contest. Each may be empty.
type Marks struct {
	Label string
	// RGB is written as #rrggbb. ColorName is for people, such as "light blue".
	RGB, ColorName string
}

// NewMarks checks a label and a colour. color is a name, or else takes the place of an empty rgb.
func NewMarks(label, rgb, color string) (Marks, error) {
	m := Marks{Label: OneLine(label), ColorName: OneLine(color)}
	if strings.HasPrefix(m.ColorName, "#") {
		rgb = cmp.Or(rgb, m.ColorName)
		m.ColorName = ""
	}
	digits := strings.ToLower(strings.TrimPrefix(strings.TrimSpace(rgb), "#"))
	switch {
	case utf8.RuneCountInString(m.Label) > maxLabel || strings.ContainsFunc(m.Label, unicode.IsControl):
		return m, fmt.Errorf("the label %.40q is not usable: give up to %d characters, such as A", label, maxLabel)
	case utf8.RuneCountInString(m.ColorName) > maxColorName || strings.ContainsFunc(m.ColorName, unicode.IsControl):
		return m, fmt.Errorf("the colour %.40q is not usable: give a short name, such as red", color)
	case rgb == "":
	case len(digits) != 3 && len(digits) != 6 || strings.Trim(digits, "0123456789abcdef") != "":
		return m, fmt.Errorf("%.40q is not a colour: write it as '#ff8800', with the quotes", rgb)
	case len(digits) == 3:
		m.RGB = string([]byte{'#', digits[0], digits[0], digits[1], digits[1], digits[2], digits[2]})
	default:
		m.RGB = "#" + digits
	}
	return m, nil
}

// FillLabels replaces each empty label with the letter of its place, or with the next letter that is free.
func FillLabels(labels []string) []string {
	labels = slices.Clone(labels)
	for i := range labels {
		for next := i; labels[i] == ""; next++ {
			letter := LetterOf(next)
			if !slices.ContainsFunc(labels, func(label string) bool { return strings.EqualFold(label, letter) }) {
				labels[i] = letter
			}
		}
	}
	return labels
}

// LetterOf returns the usual label of the problem at an index: A to Z, then AA, AB and so on.
func LetterOf(index int) string {
	const letters = 26
	if index < letters {
		return string(rune('A' + index))
	}
	return LetterOf(index/letters-1) + LetterOf(index%letters)
}
