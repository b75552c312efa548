package textenc_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

func TestGuessesLegacyEncodingsFromShortComments(t *testing.T) {
	for _, c := range []struct {
		name     string
		codec    encoding.Encoding
		comments []string
	}{
		{"CP949", korean.EUCKR, []string{"고슴도치가 굴에 도착하면 끝", "입력", "상하좌우", "bfs로 풀기", "똠방각하 처리", "홍길동", "맨홀 뚜껑"}},
		{"GBK", simplifiedchinese.GBK, []string{"广度优先搜索", "读入数据", "刺猬不能进水", "用bfs求解", "你好，世界", "动态规划", "排序"}},
		{"Shift-JIS", japanese.ShiftJIS, []string{"幅優先探索で解く", "入力", "キューが空になるまで", "ソート", "こんにちは", "結果の表", "迷路"}},
		{"Windows-1252", charmap.Windows1252, []string{"Größe prüfen", "été à côté", "it’s “done” – ok", "solução não", "¿Cuántos años?", "20°", "Ångström", "É", "ação"}},
		{"Windows-1251", charmap.Windows1251, []string{"Привет", "да", "НЕТ", "читаем входные данные", "Иван Петров"}},
		{"CP866", charmap.CodePage866, []string{"читаем входные данные"}},
		{"KOI8-R", charmap.KOI8R, []string{"читаем входные данные"}},
	} {
		for _, comment := range c.comments {
			want := "int n; // " + comment + "\r\nint m;"
			saved, err := c.codec.NewEncoder().String(want)
			if err != nil {
				t.Fatal(err)
			}
			text, from, err := textenc.Decode([]byte(saved), "")
			if string(text) != want || from != c.name || err != nil {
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
		{"\xe4\xe0", "windows-1251", "да", "Windows-1251"},
	} {
		text, from, err := textenc.Decode([]byte(c.data), c.encoding)
		if string(text) != c.text || from != c.from || err != nil {
			t.Errorf("Decode(%q, %q) = %q, %q, %v; want %q, %q", c.data, c.encoding, text, from, err, c.text, c.from)
		}
	}
}

func TestTheSettingHoldsWhereNoEncodingIsNamed(t *testing.T) {
	var warnings []string
	warn := func(warning string) { warnings = append(warnings, warning) }
	if err := textenc.Configure(textenc.Setting{Encoding: "gbk", Warn: warn}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = textenc.Configure(textenc.Setting{}) })
	for data, want := range map[string]string{"\xb0\xa1": "啊", "가": "가", "\ufeff가": "가"} {
		if text := textenc.DecodeFile("f", []byte(data)); string(text) != want {
			t.Errorf("%q was read as %q, want %q", data, text, want)
		}
	}
	if want := []string{"f is not Unicode and was read as GBK, as --encoding says"}; !slices.Equal(warnings, want) {
		t.Errorf("the warnings are %q, want %q", warnings, want)
	}
}

func TestOneGuessServesAllOfAProgramsFiles(t *testing.T) {
	const name = "// \xc1\xf5\xd1\xf3" // 刘洋, which alone passes for Korean
	sources, err := textenc.DecodeSources([][]byte{
		[]byte(name),
		[]byte("// \xb6\xc1\xc8\xa1\xca\xe4\xc8\xeb"),
		[]byte("// é"),
		[]byte("// M\xfcller"),
	}, "")
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []string{"// 刘洋", "// 读取输入", "// é", "// Müller"} {
		if string(sources[i].Text) != want {
			t.Errorf("file %d was read as %q, want %q", i, sources[i].Text, want)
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
	for _, seed := range []string{"\xb0\xa1\xff", "\xff\xfe\x00\xd8", "\x82\xb1\x82\xf1\x82\xc9", "\xef\xbb\xbf\x80", "\x81", "a\x00\xff"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, from, err := textenc.Decode(data, "")
		if err != nil || !utf8.Valid(text) || from == "" && string(text) != string(data) {
			t.Errorf("Decode(%q) = %q, %q, %v", data, text, from, err)
		}
		if sources, err := textenc.DecodeSources([][]byte{data}, ""); err != nil || !utf8.Valid(sources[0].Text) {
			t.Errorf("DecodeSources(%q) = %v, %v", data, sources, err)
		}
		answer := io.NewSectionReader(bytes.NewReader(data), 0, int64(len(data)))
		readings, err := textenc.Readings(answer, []string{"GBK"}, "")
		if err != nil {
			t.Fatal(err)
		}
		for _, reading := range readings {
			if _, err := reading.Write(io.Discard, answer); err != nil {
				t.Errorf("a reading of %q fails: %v", data, err)
			}
		}
	})
}
