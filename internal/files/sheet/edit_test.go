package sheet

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

func TestRewriteChangesOnlyTheEditedCells(t *testing.T) {
	const before = "sep=;\r\nid;name;mark;note\n\n1; \"A;\"\"B\"\"\r\nNAME\" ;\"\";old\r2;NAME\r\n;;\n3;C;;"
	const after = "sep=;\r\nid;name;mark;note\n\n1; \"A;\"\"B\"\"\r\nNAME\" ;\"7,5\";\"a;\"\"b\"\r2;NAME;;x\r\n;;\n3;C;0;"
	for _, c := range []struct {
		saved encoding.Encoding
		name  string
	}{
		{unicode.UTF8, "Zoë"}, {unicode.UTF8BOM, "Zoë"}, {utf16LE, "Ģ😀㬢"}, {utf16BE, "Zoë"},
		{charmap.Windows1252, "Zoë"}, {charmap.Windows1251, "Иван"}, {japanese.ShiftJIS, "表示ポ"},
	} {
		table, err := parseCSV([]byte(encode(t, c.saved, strings.ReplaceAll(before, "NAME", c.name))))
		must(t, err)
		var out bytes.Buffer
		must(t, table.Rewrite(&out, Edits{1: {2: "7,5", 3: `a;"b`}, 2: {3: "x"}, 3: {2: "0"}}))
		if want := encode(t, c.saved, strings.ReplaceAll(after, "NAME", c.name)); out.String() != want {
			t.Errorf("%v: got %q, want %q", c.saved, &out, want)
		}
	}
}

func TestACharacterThatHoldsTheDelimiterStopsTheEdit(t *testing.T) {
	if err := textenc.Configure(textenc.Setting{Encoding: "shift-jis"}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = textenc.Configure(textenc.Setting{}) })
	table, err := parseCSV([]byte(encode(t, japanese.ShiftJIS, "name|id|mark\nポイント|1|\n")))
	must(t, err)
	var out bytes.Buffer
	if err := table.Rewrite(&out, Edits{1: {2: "5"}}); err == nil || out.Len() > 0 {
		t.Errorf("wrote %q, with the error %v", &out, err)
	}
}

func FuzzRewrite(f *testing.F) {
	f.Add([]byte("id,name\r\n1,\"a\"\"\nb\"\n\n2"), uint8(1), uint8(3))
	f.Add([]byte("\xff\xfea\x00\t\x00b\x00\n\x00"), uint8(0), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, row, column uint8) {
		table, err := parseCSV(data)
		if err != nil || int(row) >= len(table.Rows) {
			t.Skip()
		}
		var same, edited bytes.Buffer
		if err := table.Rewrite(&same, nil); err == nil && !bytes.Equal(same.Bytes(), data) {
			t.Fatalf("no edit gave %q", &same)
		}
		if !isPlain(data) {
			return // an edit may change the guess at the encoding
		}
		const text = `a"b;c,d`
		must(t, table.Rewrite(&edited, Edits{int(row): {int(column): text}}))
		before, after := cellsOf(t, string(data), table.Delimiter), cellsOf(t, edited.String(), table.Delimiter)
		want := &before[table.Rows[row].index]
		*want = append(*want, make([]string, max(0, int(column)+1-len(*want)))...)
		if (*want)[column] = text; !slices.EqualFunc(before, after, slices.Equal) {
			t.Errorf("got %q, want %q", after, before)
		}
	})
}

func isPlain(data []byte) bool {
	return !bytes.ContainsFunc(data, func(r rune) bool { return r == 0 || r == 0x1a || r > '~' })
}

func cellsOf(t *testing.T, text string, delimiter byte) (rows [][]string) {
	for s := newScanner(text, delimiter); !s.done(); {
		fields, err := s.row()
		must(t, err)
		var row []string
		for _, f := range fields {
			row = append(row, s.value(f))
		}
		rows = append(rows, row)
	}
	return rows
}
