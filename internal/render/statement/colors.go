package statement

import (
	"fmt"
	"strconv"
	"strings"
)

// rgb has the shares of red, green and blue, from 0 to 1.
type rgb [3]float64

var namedColors = table(`red=FF0000 green=00FF00 blue=0000FF cyan=00FFFF magenta=FF00FF yellow=FFFF00 black=000000
	white=FFFFFF gray=808080 darkgray=404040 lightgray=BFBFBF brown=BF8040 lime=BFFF00 olive=808000 orange=FF8000
	pink=FFBFBF purple=BF0040 teal=008080 violet=800080`)

func (d *document) defineColor(name, model, value string) {
	if c, known := colorIn(model, value); known {
		d.colors[name] = c
	}
}

// colorIn reads a colour in one of xcolor's models.
func colorIn(model, value string) (c rgb, known bool) {
	parts := strings.Split(value, ",")
	scale := map[string]float64{"rgb": 1, "RGB": 255, "gray": 1}[model]
	switch {
	case model == "HTML":
		n, err := strconv.ParseUint(value, 16, 24)
		return rgb{float64(n>>16) / 255, float64(n>>8&255) / 255, float64(n&255) / 255}, err == nil
	case model == "gray":
		parts = []string{value, value, value}
	case scale == 0 || len(parts) != len(c):
		return c, false
	}
	for i, part := range parts {
		share, known := shareOf(part, scale)
		if !known {
			return c, false
		}
		c[i] = share
	}
	return c, true
}

// shareOf reads a number from 0 to whole, as a share of that.
func shareOf(number string, whole float64) (share float64, valid bool) {
	n, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	return n / whole, err == nil && n >= 0 && n <= whole
}

// color reads the name of a colour, or a mixture such as red!30 or red!30!blue.
func (d *document) color(expression string) (rgb, bool) {
	named := func(name string) (rgb, bool) {
		if c, found := d.colors[name]; found {
			return c, true
		}
		return colorIn("HTML", namedColors()[`\`+strings.ToLower(name)])
	}
	parts := strings.Split(strings.TrimSpace(expression), "!")
	if len(parts)%2 == 0 {
		parts = append(parts, "white")
	}
	c, known := named(parts[0])
	for i := 1; known && i < len(parts); i += 2 {
		share, valid := shareOf(parts[i], 100)
		other, found := named(parts[i+1])
		known = valid && found
		for j := range c {
			c[j] = share*c[j] + (1-share)*other[j]
		}
	}
	return c, known
}

// readColor reads the arguments that name a colour, and returns it as HTML has it, or "" after a warning.
func (d *document) readColor(s *scanner) string {
	model := s.option()
	value := strings.TrimSpace(s.argument())
	c, known := colorIn(model, value)
	if model == "" {
		c, known = d.color(value)
	}
	switch {
	case known:
		return fmt.Sprintf("#%02x%02x%02x", int(c[0]*255+0.5), int(c[1]*255+0.5), int(c[2]*255+0.5))
	case isColorName(value) && 'A' <= value[0] && value[0] <= 'Z':
		return value // xcolor's svgnames are those of browsers
	}
	d.warn(value, `the colour %.40q is not known, so it is left out: define it with \definecolor`, value)
	return ""
}

func isColorName(text string) bool {
	return text != "" && strings.Trim(strings.ToLower(text), "abcdefghijklmnopqrstuvwxyz") == "" && len(text) < 30
}

// colorStyle returns the tag for text in a colour, which may be "". The page's policy forbids the attribute style.
func colorStyle(color string) string {
	if color == "" {
		return ""
	}
	return "font" + attribute("color", color)
}
