package textenc_test

import (
	"encoding/binary"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/onlinejudge/onlinejudge/internal/textenc"
)

func TestGuessesLegacyEncodingsFromShortComments(t *testing.T) {
	for _, c := range []struct {
		name     string
		codec    encoding.Encoding
		comments []string
	}{
		{"CP949", korean.EUCKR, []string{"고슴도치가 굴에 도착하면 끝", "입력", "상하좌우", "bfs로 풀기", "똠방각하 처리", "홍길동", "맨홀 뚜껑"}},
		{"GBK", simplifiedchinese.GBK, []string{"广度优先搜索", "读入数据", "刺猬不能进水", "用bfs求解", "你好，世界", "动态规划"}},
		{"Shift-JIS", japanese.ShiftJIS, []string{"幅優先探索で解く", "入力", "キューが空になるまで", "ソート", "迷路"}},
		{"Windows-1252", charmap.Windows1252, []string{"Größe prüfen", "été à côté", "it’s “done” – ok", "solução não", "¿Cuántos años?", "20°", "Ångström", "É"}},
	} {
		for _, comment := range c.comments {
			want := "int n; // " + comment + "\r\nint m;"
			saved, err := c.codec.NewEncoder().String(want)
			if err != nil {
				t.Fatal(err)
			}
			text, from, err := textenc.Decode([]byte(saved), "")
			if string(text) != want || from != c.name || err != nil || !textenc.IsGuess(from) {
				t.Errorf("%s %q was read as %s %q, %v", c.name, comment, from, text, err)
			}
		}
	}
}

func TestUnicodeWinsAndTheNameSettlesTheRest(t *testing.T) {
	for _, c := range []struct{ data, encoding, text, from string }{
		{"", "", "", ""},
		{"한글\r\n", "cp949", "한글\r\n", ""},
		{"\ufeffa\r", "gbk", "a\r", "UTF-8 with a byte-order mark"},
		{wide("\ufeff한\r\n", binary.BigEndian), "cp949", "한\r\n", "UTF-16"},
		{wide("int n;", binary.LittleEndian), "", "int n;", "UTF-16"},
		{"한글 주석 \xff", "", "한글 주석 \ufffd", "UTF-8 with invalid bytes"},
		{"\xb0\xa1", "EUC-KR", "가", "CP949"},
		{"\xb0\xa1", "gb2312", "啊", "GBK"},
		{"\xb0\xa1", "cp1252", "°¡", "Windows-1252"},
		{"\xe4\xe0", "windows-1251", "да", "WINDOWS-1251"},
	} {
		text, from, err := textenc.Decode([]byte(c.data), c.encoding)
		if string(text) != c.text || from != c.from || err != nil {
			t.Errorf("Decode(%q, %q) = %q, %q, %v; want %q, %q", c.data, c.encoding, text, from, err, c.text, c.from)
		}
	}
}

func TestUnknownEncodingsAreRefused(t *testing.T) {
	for name, known := range map[string]bool{"": true, "UTF8": true, "Shift_JIS": true, "big5": true, "klingon": false, "-": false, "iso-2022-kr": false} {
		_, _, err := textenc.Decode([]byte("a"), name)
		if (textenc.Check(name) == nil) != known || (err == nil) != known {
			t.Errorf("%q: Check gives %v, Decode gives %v", name, textenc.Check(name), err)
		}
	}
}

func FuzzDecodeAlwaysGivesUTF8(f *testing.F) {
	for _, seed := range []string{"\xb0\xa1\xff", "\xff\xfe\x00\xd8", "\xef\xbb\xbf\x80", "\x81"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, from, err := textenc.Decode(data, "")
		if err != nil || !utf8.Valid(text) || from == "" && string(text) != string(data) {
			t.Errorf("Decode(%q) = %q, %q, %v", data, text, from, err)
		}
	})
}
