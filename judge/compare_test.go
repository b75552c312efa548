package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const greetingCP949 = "\xbe\xc8\xb3\xe7" // 안녕

func TestAnAnswerThatIsNotUTF8IsAlsoReadDecoded(t *testing.T) {
	e := open(t, judge.Options{})
	long := strings.Repeat("1234567\n", 100_000)
	for name, c := range map[string]struct {
		source, answer string
		want           problems.Verdict
	}{
		"both in CP949":       {"print('" + greetingCP949 + "')", greetingCP949 + "\n", problems.AC},
		"only the answer":     {"print('안녕')", greetingCP949 + "\n", problems.AC},
		"late in a long one":  {`print('1234567\n' * 100000 + '안녕')`, long + greetingCP949 + "\n", problems.AC},
		"as the source says":  {"# coding: koi8-r\nprint('\xc4\xc1')", "\xc4\xc1\n", problems.AC},
		"the same bytes":      {`open(1, 'wb').write('안녕'.encode('cp949'))`, greetingCP949 + "\n", problems.AC},
		"binary":              {`print('\0안녕')`, "\x00" + greetingCP949 + "\n", problems.WA},
		"bytes that fit none": {`print('안녕하세요 \ufffd')`, "안녕하세요 \xff\n", problems.WA},
	} {
		t.Run(name, func(t *testing.T) { expect(t, e, jobOf(file("a.py", c.source), "", c.answer), c.want) })
	}
	wrong := expect(t, e, jobOf(file("a.py", "print('안경')"), "", greetingCP949+"\n"), problems.WA)
	contains(t, wrong.Tests[0].Message, `expected "안녕"`)
}

func TestAWrongGuessAtTheEncodingCostsNoVerdict(t *testing.T) {
	const nameGBK = "\xc1\xf5\xd1\xf3" // 刘洋, which passes for Korean
	const commentGBK = " # \xb6\xc1\xc8\xa1\xca\xe4\xc8\xeb"
	e := open(t, judge.Options{})
	for name, c := range map[string]struct {
		source, answer string
		want           problems.Verdict
	}{
		"at the source":              {"print('" + nameGBK + "')", "刘洋\n", problems.AC},
		"at the answer":              {"print('刘洋')", nameGBK + "\n", problems.AC},
		"at both":                    {"print('" + nameGBK + "')", nameGBK + "\n", problems.AC},
		"at the answer alone":        {"print('" + nameGBK + "')" + commentGBK, nameGBK + "\n", problems.AC},
		"an answer that seems UTF-8": {"print('\xd2\xbb')" + commentGBK, "\xd2\xbb\n", problems.AC},
		"other text is still wrong":  {"print('" + nameGBK + "')", "刘海\n", problems.WA},
	} {
		t.Run(name, func(t *testing.T) { expect(t, e, jobOf(file("a.py", c.source), "", c.answer), c.want) })
	}
}

func TestTheEncodingOptionDecidesHowAnAnswerIsRead(t *testing.T) {
	e := open(t, judge.Options{Encoding: "windows-1251"})
	expect(t, e, jobOf(script("echo да"), "", "\xe4\xe0\n"), problems.AC)
	expect(t, e, jobOf(script("echo 안녕"), "", greetingCP949+"\n"), problems.WA)
}
