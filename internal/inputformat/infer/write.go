package infer

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// text writes the draft as a format file.
func (d *draft) text() string {
	return "version: 1\nformat:\n" + strings.Join(indent("  ", d.root.write()), "\n") + "\n"
}

func indent(prefix string, lines []string) []string {
	for i := range lines {
		lines[i] = prefix + lines[i]
	}
	return lines
}

func (b *block) write() (lines []string) {
	for _, it := range b.items {
		lines = append(lines, it.write()...)
	}
	return lines
}

func (it *item) write() (lines []string) {
	if it.body != nil {
		lines = it.writeRepeat()
	} else {
		lines = it.writeLine()
	}
	for _, r := range it.requires {
		if r.on {
			lines = append(lines, requireItem(r.condition))
		}
	}
	if it.optional {
		return append([]string{"- if: " + it.countText() + " > 0", "  then:"}, indent("    ", lines)...)
	}
	return lines
}

func requireItem(condition string) string { return "- require: " + blockScalar(condition) }

func (it *item) writeLine() []string {
	entries := writeFields(it.fields)
	if it.choice {
		return append([]string{"- part: " + entries}, it.writeArms(it.arms)...)
	}
	lines := []string{"- line: " + entries}
	for _, f := range it.fields {
		for _, condition := range f.conditions() {
			lines = append(lines, requireItem(condition))
		}
	}
	return lines
}

func (it *item) writeArms(arms []*block) []string {
	if len(arms) == 1 {
		return arms[0].write()
	}
	test := it.fields[it.head-1].name + " == " + textLiteral(arms[0].key)
	lines := append([]string{"- if: " + blockScalar(test), "  then:"}, indent("    ", arms[0].write())...)
	return append(append(lines, "  else:"), indent("    ", it.writeArms(arms[1:]))...)
}

// countText writes the length of a list or a repeat.
func (it *item) countText() string {
	switch it.count.kind {
	case fixed:
		return strconv.Itoa(it.count.fixed)
	case stated:
		var args [2]string
		if it.count.formula.indexed {
			args[1] = it.in.owner.index
		}
		for i, f := range it.countArgs {
			args[i] = f.name
		}
		return it.count.formula.write(args[0], args[1])
	}
	return it.length.span(nil, nil)
}

func (it *item) writeRepeat() []string {
	switch {
	case it.grid != nil:
		return []string{"- grid: " + it.writeGrid()}
	case it.isPolygon():
		return []string{"- polygon: " + it.outline.write(it.countText())}
	case it.isGraph():
		return []string{it.writeGraph()}
	case it.isListed() && !it.column().hasStringConditions():
		f := it.column()
		return []string{"- lines: " + mapping([]string{f.name + ": " + f.writeList(it)})}
	}
	body := it.body.write()
	if it.separated {
		body = append([]string{"- if: " + it.index + " > 0", "  then:", "    - line: {}"}, body...)
	}
	lines := []string{"- repeat: " + it.countText()}
	switch it.count.kind {
	case unstated:
		lines = append(lines, "  until: eof")
	case toSentinel:
		lines = append(lines, "  until: "+quote(it.count.sentinel))
	}
	if mentions(body, it.index) {
		lines = append(lines, "  index: "+it.index)
	}
	if it.distinct.holds() || it.isListed() && it.column().distinct.holds() {
		lines = append(lines, "  distinct: true")
	}
	return append(append(lines, "  of:"), indent("    ", body)...)
}

// mentions reports whether the name stands in the lines as a word. It may be fooled by the letters of an alphabet.
func mentions(lines []string, name string) bool {
	for word := range strings.FieldsFuncSeq(strings.Join(lines, " "), func(r rune) bool {
		return !strings.ContainsRune(lower+upper+digits, r)
	}) {
		if word == name {
			return true
		}
	}
	return false
}

func (it *item) writeGrid() string {
	f := it.grid.cells
	keys := []string{"name: " + f.name, "rows: " + it.countText(), "cols: " + it.grid.cols}
	if f.kind == text {
		return mapping(append(append(keys, "chars: "+writeAlphabet(f.alphabet)), f.writeQuotas()...))
	}
	return mapping(append(keys, slices.Concat(f.writeDomain(nil, nil), f.writeQuotas())...))
}

func (it *item) writeGraph() string {
	g := it.graph
	kind := "graph"
	keys := []string{"nodes: " + g.nodes.name}
	flag := func(name string, set bool) {
		if set {
			keys = append(keys, name+": true")
		}
	}
	if it.isTree() {
		kind = "tree"
		flag("rooted", g.rooted.holds())
	} else {
		keys = append(keys, "edges: "+it.countText())
		forest := g.forest.holds()
		acyclic := !forest && g.acyclic.holds() && !g.ordered.holds()
		flag("directed", acyclic || !forest && !g.simple.holds() && g.unrepeated.holds())
		flag("acyclic", forest || acyclic)
		flag("connected", g.connected.holds())
		flag("loops", !forest && !acyclic && !g.noLoops.holds())
		flag("multi_edges", !forest && !g.simple.holds() && !g.unrepeated.holds())
	}
	flag("ordered", g.ordered.holds())
	if g.first == 0 {
		keys = append(keys, "from: 0")
	}
	if more := it.row().fields[2:]; len(more) > 0 {
		keys = append(keys, "with: "+writeFields(more))
	}
	return fmt.Sprintf("- %s: %s", kind, mapping(keys))
}
