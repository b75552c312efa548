package judge_test

import (
	"encoding/binary"
	"strings"
	"testing"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func asUTF16(order binary.ByteOrder, s string) string {
	data, _ := binary.Append(nil, order, utf16.Encode([]rune("\uFEFF"+s)))
	return string(data)
}

// echoing is a job whose submission prints output.
func echoing(checker problems.Checker, output, answer string) judge.Job {
	job := jobOf(script("exec cat"), output, answer)
	job.Checker = checker
	return job
}

func TestTestFilesAreJudgedAlikeHoweverTheyWereSaved(t *testing.T) {
	const clean = "1 2\nété\n"
	e := open(t, judge.Options{})
	for name, saved := range map[string]string{
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"BOM":             "\uFEFF" + clean,
		"UTF-16LE":        asUTF16(binary.LittleEndian, strings.ReplaceAll(clean, "\n", "\r\n")),
		"UTF-16BE":        asUTF16(binary.BigEndian, clean),
		"no last newline": strings.TrimSuffix(clean, "\n"),
	} {
		t.Run(name, func(t *testing.T) {
			dir := t.TempDir()
			for name, content := range map[string]string{"input.in": saved, "input.ans": clean, "answer.in": clean, "answer.ans": saved} {
				write(t, dir, name, content)
			}
			problem, err := problems.Load(dir)
			must(t, err)
			job, err := e.Prepare(t.Context(), problem, nil)
			must(t, err)
			job.Checker.Kind, job.Limits = problems.Exact, roomy
			job.Submission = script(`while read -r line; do echo "$line"; done`)
			expect(t, e, job, problems.AC)
			job.Submission = script("tr 2 3")
			expect(t, e, job, problems.WA)
		})
	}
}

func TestAStrictCheckerSaysWhenOnlySpaceOrCaseDiffers(t *testing.T) {
	e := open(t, judge.Options{})
	for _, c := range []struct {
		kind         problems.CheckerKind
		output, hint string
	}{
		{problems.Exact, "Yes 1 \n", "white space"},
		{problems.Lines, "Yes  1\n", "white space"},
		{problems.Exact, "Yes 1\r\n", `\r\n`},
		{problems.Tokens, "YES 1\n", "letter case"},
	} {
		d := expect(t, e, echoing(problems.Checker{Kind: c.kind}, c.output, "Yes 1\n"), problems.WA).Tests[0].Difference
		contains(t, d.Hint, c.hint)
		if d.Output == d.Answer {
			t.Errorf("the excerpts of %q hide the difference: %q", c.output, d.Output)
		}
		expect(t, e, echoing(problems.Checker{Kind: problems.Tokens, IgnoreCase: true}, c.output, "Yes 1\n"), problems.AC)
	}
}

func TestAToleranceCoversOnlyFiniteFractions(t *testing.T) {
	e, floats := open(t, judge.Options{}), problems.Checker{Kind: problems.Floats, Absolute: 1e-6, Relative: 1e-6}
	for _, c := range []struct {
		output, answer string
		want           problems.Verdict
	}{
		{"0.3333334", "0.333333", problems.AC},
		{"nan", "1.5", problems.WA},
		{"0", "inf", problems.WA},
		{"inf", "inf", problems.AC},
		{"123456789012345679", "123456789012345678", problems.WA},
	} {
		t.Run(c.output+" for "+c.answer, func(t *testing.T) { expect(t, e, echoing(floats, c.output, c.answer), c.want) })
	}
}

func TestBinaryOutputGetsAShortPrintableDifference(t *testing.T) {
	output, answer := strings.Repeat("\x1b[2J\x00\xff\a", mib), strings.Repeat("12345\n", mib)
	result := expect(t, open(t, judge.Options{}), echoing(problems.Checker{Kind: problems.Tokens}, output, answer), problems.WA).Tests[0]
	shown := result.Message + result.Input + result.Difference.Output + result.Difference.Answer
	if len(shown) > 8<<10 || !utf8.ValidString(shown) || strings.ContainsFunc(shown, func(r rune) bool { return r != '\n' && unicode.IsControl(r) }) {
		t.Errorf("%d bytes are shown: %.500q", len(shown), shown)
	}
}

func TestAWrongAnswerShowsItsInputAndPlace(t *testing.T) {
	result := expect(t, open(t, judge.Options{}), jobOf(script("cat"), "1\n2 9 4\n", "1\n2 3 4\n"), problems.WA).Tests[0]
	if d := result.Difference; result.Input != "1\n2 9 4\n" || d.Line != 2 || d.Token != 2 {
		t.Errorf("input %q, difference %+v", result.Input, d)
	}
}
