package sheet

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

var (
	utf16LE = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	utf16BE = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func encode(t testing.TB, to encoding.Encoding, text string) string {
	saved, err := to.NewEncoder().String(text)
	must(t, err)
	return saved
}

// people returns the list's people, or its error.
func people(t *testing.T, data string) string {
	path := filepath.Join(t.TempDir(), "list")
	must(t, os.WriteFile(path, []byte(data), 0o644))
	list, err := ReadList(path)
	if err != nil {
		return strings.TrimPrefix(err.Error(), path)
	}
	var all []string
	for _, p := range list.People {
		all = append(all, strings.Join(append([]string{p.ID, p.Name}, p.OtherIDs...), "|"))
	}
	return strings.Join(all, "; ")
}

func workbook(t *testing.T, fill func(*excelize.File)) string {
	book := excelize.NewFile()
	defer book.Close()
	fill(book)
	var out bytes.Buffer
	must(t, book.Write(&out))
	return out.String()
}

func TestAListReadsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "id,name\n007,Zoë Müller\n202712345678,Bo Ray\n"
	for name, data := range map[string]string{
		"clean":        clean,
		"Excel":        "\ufeffID;Name\r\n007;Zoë Müller\r\n202712345678;Bo Ray\r\n;\r\n",
		"sep":          "sep=|\nid|name\n007|Zoë Müller\n202712345678|Bo Ray",
		"UTF-16 tabs":  encode(t, utf16LE, strings.ReplaceAll(clean, ",", "\t")),
		"UTF-16 BE":    encode(t, utf16BE, clean),
		"Windows-1252": encode(t, charmap.Windows1252, clean),
		"lone CR":      strings.ReplaceAll(clean, "\n", "\r") + ctrlZ,
		"title":        "Class list, spring\n\nTeacher;Name\n;\n#;Student ID;Full name\n1;007;Zoë Müller\n\n2;202712345678;Bo Ray\nTotal;2\n",
		"typed":        " Id , Name \n=\"007\", \"Zoe\u0308  Müller\" \nId,Name\n202712345678.0,Bo\u00a0Ray\n-----\nExported on Monday\n",
		"two columns":  "Last name,First name,Student no.\nMüller,Zoë,007\nRay,Bo,202712345678\n",
		"German":       "Matrikelnummer;Name;Vorname\n007;Müller;Zoë\n202712345678;Ray;Bo\n",
		"Spanish":      "Apellidos;Nombre;DNI\nMüller;Zoë;007\nRay;Bo;202712345678\n",
		"listed twice": clean + "007,Zoë Müller\n",
		"xlsx": workbook(t, func(book *excelize.File) {
			_, err := book.NewSheet("Class")
			must(t, err)
			must(t, book.SetCellValue("Sheet1", "A1", "Notes"))
			must(t, book.SetSheetRow("Class", "B3", &[]any{"id", "name"}))
			must(t, book.SetSheetRow("Class", "B4", &[]any{7, "Zoë Müller"}))
			must(t, book.SetSheetRow("Class", "B6", &[]any{202712345678, "Bo Ray"}))
			style, err := book.NewStyle(&excelize.Style{CustomNumFmt: new("000")})
			must(t, err)
			must(t, book.SetCellStyle("Class", "B4", "B4", style))
		}),
	} {
		if got := people(t, data); got != "007|Zoë Müller; 202712345678|Bo Ray" {
			t.Errorf("%s: got %s", name, got)
		}
	}
}

func TestExportsAndOddLists(t *testing.T) {
	for data, want := range map[string]string{
		"Student,ID,SIS User ID,SIS Login ID,Section,HW (5)\n,,,,,Manual Posting\n    Points Possible,,,,,10.00\n" +
			"\"Lee, Ann\",101,007,alee,A,\n\"Student, Test\",999,,abc,A,\n": "101|Lee, Ann|007|alee",
		"Identifier,Full name,Email address,Grade,Maximum Grade\nParticipant 11,Ann Lee,a@example.edu,,10.00\n": "11|Ann Lee|a@example.edu",
		"ID,Vollständiger Name\nTeilnehmer/in11,Ann Lee\n":                                                      "11|Ann Lee",
		"Name\nLee, Ann\nRay, Bo\n":                   "Lee, Ann|Lee, Ann; Ray, Bo|Ray, Bo",
		"id;name\n1;Lee, Ann\n2;\"Bo\" Ray\n;Cy Do\n": "1|Lee, Ann; 2|\"Bo\" Ray; Cy Do|Cy Do",
	} {
		if got := people(t, data); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestABadListIsRefusedWithItsCause(t *testing.T) {
	for want, data := range map[string]string{
		"no row names the columns":          "1,Ann Lee\n",
		"nobody is listed":                  "id,name\n",
		"line 2: a quotation mark":          "id,name\n1,\"Ann\n2,Bo\n3,\"Cy\"\n",
		`line 4: "1" is also on line 2`:     "id,name\n1,\"Ann\nLee\"\n1,Bo\n",
		"line 2: a spreadsheet has rounded": "id,name\n2.02712E+11,Ann\n",
		"line 2: it has more cells":         "id,name\n1,Lee, Ann\n",
		"it is not text":                    "\x89PNG\x00\x00\x01",
		"xls workbook":                      "\xd0\xcf\x11\xe0",
		"cut short":                         "PK\x03\x04",
		"limit of 32 MiB":                   strings.Repeat("x", maxSize+1),
		"limit of 2000000 cells":            strings.Repeat(",", maxCells+1),
		"both list people": workbook(t, func(book *excelize.File) {
			must(t, book.SetSheetCol("Sheet1", "A1", &[]any{"name", "Ann"}))
			second, err := book.NewSheet("B")
			must(t, err)
			must(t, book.CopySheet(0, second))
		}),
	} {
		if got := people(t, data); !strings.Contains(got, want) {
			t.Errorf("got %.100s, want %s", got, want)
		}
	}
}
