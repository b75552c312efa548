package compare

// This file finds the answer in an output that has prompts, labels and sentences around it. The output is
// right if the answer is there in order, and all the rest is accounted for: as text from the program's source,
// an echo of the input, or a prompt's counter.

import (
	"bytes"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/problems"
)

// maxDialogue is the size of the largest output, and of the part of the input, that is read into memory.
const maxDialogue = 256 << 10

// outputAtom is an atom of the output, with what is known of its origin.
type outputAtom struct {
	atom
	// line also advances at each prompt.
	line int
	// literal is the fragment of the source that the atom is a part of, or nil.
	literal *fragment
	// inPrompt marks a number that counts or describes what to enter.
	inPrompt bool
	matched  bool
}

// dialogue is an output that is searched for the answer.
type dialogue struct {
	rules
	literals *Literals
	answer   []byte
	// printed is the output as it came, and covers has the fragment of the source for each of its bytes.
	printed []byte
	covers  []*fragment
	// output has its prompts blanked. They lie between promptsStart and promptsEnd.
	output                   []byte
	promptsStart, promptsEnd int64
	// promptsHaveNumber is set if a prompt has a digit or a minus sign.
	promptsHaveNumber bool
	atoms             []outputAtom
	// input has the keys of the input's numbers and words, in order, and inInput has them as a set.
	input   []string
	inInput map[string]bool
	// spans are where the parts of the answer were found, in order.
	spans []span
}

// span is a range of atoms.
type span struct{ start, end int }

func newDialogue(c rules, literals *Literals, input, answer, output []byte, grouping bool) *dialogue {
	covers := literals.cover(output)
	d := &dialogue{
		rules: c, literals: literals, answer: answer, output: blankPrompts(output, answer, covers),
		printed: output, covers: covers, inInput: map[string]bool{},
	}
	for at, b := range output {
		if b != d.output[at] {
			if d.promptsEnd == 0 {
				d.promptsStart = int64(at)
			}
			d.promptsEnd = int64(at) + 1
			d.promptsHaveNumber = d.promptsHaveNumber || isDigit(b) || b == '-'
		}
	}
	var line int
	var end int64
	for _, a := range splitAtoms(d.output, grouping) {
		if gap := output[end:a.start]; bytes.ContainsRune(gap, '\n') || !bytes.Equal(gap, d.output[end:a.start]) {
			line++
		}
		o := outputAtom{atom: a, line: line}
		if !slices.Contains(covers[a.start:a.end], nil) {
			o.literal = covers[a.start]
		}
		d.atoms = append(d.atoms, o)
		end = a.end
	}
	for _, a := range splitAtoms(input, false) {
		if a.kind != markAtom {
			d.input = append(d.input, a.key())
			d.inInput[a.key()] = true
		}
	}
	d.markCounters(output)
	d.markValuesInPrompts(output, covers)
	return d
}

// hasAnswer reports whether the output gives the answer and nothing that competes with it. A number that
// stands in the source is the result only if no computed one is.
func (d *dialogue) hasAnswer() bool {
	parts := d.answerParts()
	if len(parts) == 0 {
		return len(d.atoms) == 0
	}
	return (d.locate(parts, false) || d.locate(parts, true)) && d.restIsHarmless()
}

// hedges reports whether an output that otherwise agrees with the answer has a number of it only in a
// prompt, or has other candidates under the same label.
func (d *dialogue) hedges() bool {
	parts := d.answerParts()
	if len(parts) == 0 || d.literals == nil {
		return false
	}
	if d.locate(parts, false) {
		return d.repeatsLabel() && d.atoms[d.spans[0].start].kind == numberAtom && d.hasStrayValue()
	}
	want := parts[len(parts)-1][0]
	return want.kind == numberAtom && d.promptsHaveNumber &&
		!slices.ContainsFunc(d.atoms, func(a outputAtom) bool { return d.sameAtom(want, a.atom) })
}

// answerParts splits the answer where other text may come between: at line ends, and between two numbers.
// For a checker that is strict about white space, the answer is one part.
func (d *dialogue) answerParts() (parts [][]atom) {
	var last atom
	for _, a := range splitAtoms(d.answer, d.onlyNumbers()) {
		if d.onlyNumbers() && a.kind != numberAtom {
			continue
		}
		gap := d.answer[last.end:a.start]
		splits := bytes.ContainsRune(gap, '\n') || len(gap) > 0 && last.kind == numberAtom && a.kind == numberAtom
		if len(parts) == 0 || d.onlyNumbers() || splits && !d.strictSpace() {
			parts = append(parts, nil)
		}
		parts[len(parts)-1] = append(parts[len(parts)-1], a)
		last = a
	}
	return parts
}

// locate finds the parts from the last to the first, each as late in the output as it can be.
func (d *dialogue) locate(parts [][]atom, allowLiteral bool) bool {
	spans := make([]span, len(parts))
	steps := 64 * len(d.atoms) // keeps the search linear on repetitive text
	end := len(d.atoms)
	for i, part := range slices.Backward(parts) {
		start := end - len(part)
		for ; start >= 0 && steps > 0; start-- {
			n := d.agreeing(part, start)
			if n == len(part) && (n > 1 || d.mayBeResult(start, allowLiteral)) {
				break
			}
			steps -= n
		}
		if start < 0 || steps <= 0 {
			return false
		}
		spans[i] = span{start, start + len(part)}
		end = start
	}
	d.spans = spans
	for i := range d.atoms {
		d.atoms[i].matched = false
	}
	for _, s := range d.spans {
		for i := s.start; i < s.end; i++ {
			d.atoms[i].matched = true
		}
	}
	return true
}

// agreeing counts the leading atoms of a part that the output has at start, with the same spacing.
func (d *dialogue) agreeing(part []atom, start int) int {
	for i, want := range part {
		got := d.atoms[start+i]
		if !d.sameAtom(want, got.atom) {
			return i
		}
		if i == 0 {
			continue
		}
		wantGap, gotGap := d.answer[part[i-1].end:want.start], d.output[d.atoms[start+i-1].end:got.start]
		if !d.sameGap(wantGap, gotGap) {
			return i
		}
	}
	return len(part)
}

func (d *dialogue) sameAtom(want, got atom) bool {
	if want.kind == numberAtom && (d.Kind == problems.Floats || d.onlyNumbers()) {
		return got.kind == numberAtom && sameValue(d.rules, want.text, got.text)
	}
	a, b := string(d.answer[want.start:want.end]), string(d.output[got.start:got.end])
	return a == b || d.IgnoreCase && sameButForCase(a, b)
}

func (d *dialogue) sameGap(want, got []byte) bool {
	if !d.strictSpace() {
		return (len(want) == 0) == (len(got) == 0)
	}
	if d.Kind != problems.Lines {
		return bytes.Equal(want, got)
	}
	return bytes.Count(want, []byte{'\n'}) == bytes.Count(got, []byte{'\n'}) &&
		bytes.Equal(indentIn(want), indentIn(got))
}

// hasOtherIndent reports whether the answer is there, but its first line is not indented as the checker demands.
// Spaces that end a string of the source belong to that string. They may be of any number before an answer that
// has no indentation, unless it is a drawing that follows a prompt or starts a line.
func (d *dialogue) hasOtherIndent() bool {
	if !d.strictSpace() {
		return false
	}
	want, parts := d.answerIndent(), d.answerParts()
	if len(parts) == 0 {
		return false
	}
	isDrawing := !slices.ContainsFunc(parts[0], func(a atom) bool { return a.kind != markAtom })
	if len(want) == 0 && !isDrawing || !d.locate(parts, true) {
		return false
	}
	before, found := bytes.CutSuffix(d.printed[:d.atoms[d.spans[0].start].start], want)
	if !found {
		return true
	}
	end := len(bytes.TrimRight(before, " \t"))
	if end == 0 || before[end-1] == '\n' {
		return end < len(before)
	}
	f, padding := d.covers[end-1], string(before[end:])
	if f == nil || len(want) == 0 && !f.isPrompt {
		return false
	}
	isSeparator := padding == " " && !f.isPrompt && slices.Contains(f.paddings, "") // as print("Row:", row) adds
	return !isSeparator && !slices.Contains(f.paddings, padding)
}

// answerIndent returns the indentation of the answer's first line that is not blank.
func (d *dialogue) answerIndent() []byte {
	return indentIn(d.answer[:len(d.answer)-len(bytes.TrimLeft(d.answer, " \t\r\v\f\n"))])
}

// indentIn returns the part of some white space that follows its last line end.
func indentIn(gap []byte) []byte { return gap[bytes.LastIndexByte(gap, '\n')+1:] }

// mayBeResult reports whether an atom could be a whole part of the answer. A number in a string, as in
// "The factorial is 1", must end its line and come after the prompts.
func (d *dialogue) mayBeResult(i int, allowLiteral bool) bool {
	a := d.atoms[i]
	if a.kind != numberAtom {
		return true
	}
	if d.literals == nil && restOfPrompt.Match(d.output[a.end:min(a.end+maxPrompt, int64(len(d.output)))]) {
		return false
	}
	return !a.inPrompt && (a.literal == nil || allowLiteral && d.endsLine(i) && a.start >= d.promptsEnd)
}

// endsLine reports whether at most a full stop follows the atom on its line.
func (d *dialogue) endsLine(i int) bool {
	if d.stopFollows(i) {
		i++
	}
	return !d.sameLine(i, i+1)
}

func (d *dialogue) stopFollows(i int) bool {
	return d.sameLine(i, i+1) && slices.Contains([]string{".", "!", "。"}, d.atoms[i+1].text)
}

func (d *dialogue) sameLine(i, j int) bool {
	return min(i, j) >= 0 && max(i, j) < len(d.atoms) && d.atoms[i].line == d.atoms[j].line
}

// key is equal for an atom of the input and its echo, which may be in another case or have more decimals.
func (a atom) key() string {
	if a.kind == numberAtom && strings.Contains(a.text, ".") && !strings.ContainsAny(a.text, "eE") {
		return strings.TrimSuffix(strings.TrimRight(a.text, "0"), ".")
	}
	return strings.ToLower(a.text)
}
