package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	greeting      = "안녕하세요 여러분 반갑습니다"
	greetingCP949 = "\xbe\xc8\xb3\xe7\xc7\xcf\xbc\xbc\xbf\xe4 \xbf\xa9\xb7\xaf\xba\xd0 \xb9\xdd\xb0\xa9\xbd\xc0\xb4\xcf\xb4\xd9"
)

func TestAnAnswerThatIsNotUTF8IsAlsoReadDecoded(t *testing.T) {
	e := open(t, judge.Options{})
	long := strings.Repeat("1234567\n", 100_000)
	for name, c := range map[string]struct {
		source, answer string
		want           problems.Verdict
	}{
		"both in CP949":       {"print('" + greetingCP949 + "')", greetingCP949 + "\n", problems.AC},
		"only the answer":     {"print('" + greeting + "')", greetingCP949 + "\n", problems.AC},
		"late in a long one":  {`print('1234567\n' * 100000 + '` + greeting + `')`, long + greetingCP949 + "\n", problems.AC},
		"as the source says":  {"# coding: koi8-r\nprint('\xc4\xc1')", "\xc4\xc1\n", problems.AC},
		"the same bytes":      {`open(1, 'wb').write('` + greeting + `'.encode('cp949'))`, greetingCP949 + "\n", problems.AC},
		"binary":              {`print('\0` + greeting + `')`, "\x00" + greetingCP949 + "\n", problems.WA},
		"bytes that fit none": {`print('안녕하세요 \ufffd')`, "안녕하세요 \xff\n", problems.WA},
	} {
		t.Run(name, func(t *testing.T) { expect(t, e, jobOf(file("a.py", c.source), "", c.answer), c.want) })
	}
	wrong := expect(t, e, jobOf(file("a.py", "print('안경')"), "", greetingCP949+"\n"), problems.WA)
	contains(t, wrong.Tests[0].Message, `expected "안녕하세요"`)
}

func TestAnAnswerIsReadInTheEncodingOfTheSource(t *testing.T) {
	const nameGBK = "\xc1\xf5\xd1\xf3" // 刘洋, which is too short to detect
	const commentGBK = " # \xb6\xc1\xc8\xa1\xca\xe4\xc8\xeb\xca\xfd\xbe\xdd"
	e := open(t, judge.Options{})
	for name, c := range map[string]struct {
		source, answer string
		want           problems.Verdict
	}{
		"both too short to detect":   {"print('" + nameGBK + "')", nameGBK + "\n", problems.AC},
		"a short answer":             {"print('" + nameGBK + "')" + commentGBK, nameGBK + "\n", problems.AC},
		"an answer that seems UTF-8": {"print('\xd2\xbb')" + commentGBK, "\xd2\xbb\n", problems.AC},
		"bytes that the guess lacks": {"print('\x8d\x87')", "\x8d\x87\n", problems.AC},
		"UTF-8 but for a comment":    {"print('é') # caf\xe9", "é\n", problems.AC},
		"other text is still wrong":  {"print('" + nameGBK + "')", "\xc1\xf5\xba\xa3\n", problems.WA},
	} {
		t.Run(name, func(t *testing.T) { expect(t, e, jobOf(file("a.py", c.source), "", c.answer), c.want) })
	}
	named := open(t, judge.Options{Encoding: "gbk"})
	expect(t, named, jobOf(file("a.py", "print('"+nameGBK+"')"), "", "刘洋\n"), problems.AC)
	expect(t, named, jobOf(file("a.py", "print('刘洋')"), "", nameGBK+"\n"), problems.AC)
}

func TestACommentInAMisdetectedEncodingHidesNoCode(t *testing.T) {
	const comment = "// \x89\xc2\x94\x5c" // 可能 in Shift-JIS, whose last byte is that of a backslash
	e := open(t, judge.Options{})
	for _, end := range []string{"\n", "\r\n"} {
		source := "#include <stdio.h>\nint main(void) { " + comment + end + "puts(\"ok\");\n}\n"
		expect(t, e, jobOf(file("a.c", source), "", "ok\n"), problems.AC)
	}
}

func TestTheEncodingOptionDecidesHowAnAnswerIsRead(t *testing.T) {
	e := open(t, judge.Options{Encoding: "windows-1251"})
	expect(t, e, jobOf(script("echo да"), "", "\xe4\xe0\n"), problems.AC)
	expect(t, e, jobOf(script("echo "+greeting), "", greetingCP949+"\n"), problems.WA)
}
