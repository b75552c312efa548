package textenc_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/traditionalchinese"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

func TestDetectsLegacyEncodingsInOrdinaryFiles(t *testing.T) {
	const russian = "читаем входные данные|Поиск в ширину находит кратчайший путь|Выводим ответ"
	for _, c := range []struct {
		name     string
		codec    encoding.Encoding
		comments string
	}{
		{"CP949", korean.EUCKR, "입력을 읽는다|고슴도치가 굴에 도착하면 끝|결과를 출력합니다"},
		{"GBK", simplifiedchinese.GBK, "读入数据|用广度优先搜索求最短距离|输出结果"},
		{"Shift-JIS", japanese.ShiftJIS, "入力を読み込む|幅優先探索で最短距離を求める|訪問済みかどうか確認|結果を出力する|一行目に整数が与えられます|答えがない場合は不可能"},
		{"Windows-1252", charmap.Windows1252, "Größe prüfen|été à côté|it’s “done” – ok"},
		{"Windows-1252", charmap.Windows1252, "Muñoz"},
		{"Windows-1252", charmap.Windows1252, "5 µs"},
		{"CP949", korean.EUCKR, "이영희"},
		{"Shift-JIS", japanese.ShiftJIS, "田中 花子|中村 直子"},
		{"Big5", traditionalchinese.Big5, "讀入資料|用廣度優先搜尋求最短距離|輸出結果"},
		{"Windows-1251", charmap.Windows1251, russian},
		{"CP866", charmap.CodePage866, russian},
		{"KOI8-R", charmap.KOI8R, russian},
	} {
		var want string
		for comment := range strings.SplitSeq(c.comments, "|") {
			want += "// " + comment + "\r\n" + strings.Repeat("total += value[i];\r\n", 10)
		}
		saved, err := c.codec.NewEncoder().String(want)
		if err != nil {
			t.Fatal(err)
		}
		text, from, err := textenc.Decode([]byte(saved), "")
		if string(text) != want || from != c.name || err != nil {
			t.Errorf("%s %q was read as %s, %v", c.name, c.comments, from, err)
		}
	}
}

func TestUnicodeWinsAndTheNameSettlesTheRest(t *testing.T) {
	for _, c := range []struct{ data, encoding, text, from string }{
		{"", "", "", ""},
		{"한글\r\n", "cp949", "한글\r\n", ""},
		{"\ufeffa\r", "gbk", "a\r", "UTF-8 with a byte-order mark"},
		{wide("\ufeff한\r\n", binary.BigEndian), "cp949", "한\r\n", "UTF-16"},
		{wide("\ufeffint n;", binary.LittleEndian), "", "int n;", "UTF-16"},
		{wide("int n;\n", binary.LittleEndian), "", "int n;\n", "UTF-16"},
		{wide("int n;\n", binary.BigEndian), "gbk", "int n;\n", "UTF-16"},
		{wide("한글\n", binary.BigEndian), "utf-16be", "한글\n", "UTF-16"},
		{"int n;\n", "utf-16", "int n;\n", ""},
		{"a stray \x00 in text", "", "a stray \x00 in text", ""},
		{"\xff\xfe\x00\x00a\x00\x00\x00", "", "a", "UTF-32"},
		{"한글로 쓴 주석입니다 \xff", "utf-8", "한글로 쓴 주석입니다 \ufffd", "UTF-8 with invalid bytes"},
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
		if source, err := textenc.DecodeSource(data, ""); err != nil || !utf8.Valid(source.Text) {
			t.Errorf("DecodeSource(%q) = %v, %v", data, source, err)
		}
		name, err := textenc.EncodingOf(bytes.NewReader(data), "")
		if name != "" {
			_, err = textenc.Convert(io.Discard, bytes.NewReader(data), name)
		}
		if err != nil {
			t.Errorf("%q cannot be converted from %s: %v", data, name, err)
		}
	})
}
