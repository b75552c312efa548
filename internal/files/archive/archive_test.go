package archive_test

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

var limits = archive.Limits{Entries: 50, Size: 1 << 16}

// pack stores names and contents in turn. Contents of "-> TARGET" make a link.
func pack(t testing.TB, alter func(*zip.FileHeader), entries ...string) []byte {
	t.Helper()
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	for i := 0; i < len(entries); i += 2 {
		text, isLink := strings.CutPrefix(entries[i+1], "-> ")
		size := uint64(len(text))
		header := &zip.FileHeader{Name: entries[i], CRC32: crc32.ChecksumIEEE([]byte(text)), CompressedSize64: size, UncompressedSize64: size}
		if isLink {
			header.SetMode(fs.ModeSymlink | 0o777)
		}
		if alter != nil {
			alter(header)
		}
		file, err := w.CreateRaw(header)
		if err == nil {
			_, err = file.Write([]byte(text))
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return b.Bytes()
}

func open(t *testing.T, data []byte) *archive.Archive {
	t.Helper()
	a, err := archive.Read(bytes.NewReader(data), int64(len(data)), limits)
	if err != nil {
		t.Fatal(err)
	}
	return a
}

func wantFile(t *testing.T, a fs.FS, name, want string) {
	t.Helper()
	if got, err := fs.ReadFile(a, name); err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func TestAZipIsAFileSystem(t *testing.T) {
	a := open(t, pack(t, nil, "./", "", "a/b/c.txt", "c", "a/", "", `win\dows.txt`, "w", "empty/", "", "a/link", "-> b/c.txt"))
	if err := fstest.TestFS(a, "a/b/c.txt", "win/dows.txt", "empty"); err != nil {
		t.Error(err)
	}
	if used := a.Used(); used != (archive.Limits{Entries: 7, Size: 9}) {
		t.Errorf("it uses %+v", used)
	}
}

func TestAZipWithinAZipOpens(t *testing.T) {
	inner, err := fs.ReadFile(open(t, pack(t, nil, "inner.zip", string(pack(t, nil, "x", "deep")))), "inner.zip")
	if err != nil {
		t.Fatal(err)
	}
	wantFile(t, open(t, inner), "x", "deep")
}

func TestLinksStayWithinTheZip(t *testing.T) {
	a := open(t, pack(t, nil, "a/b/x", "x", "a/y", "y", "dir", "-> a/b", "through", "-> dir/../y",
		"out", "-> a/../../a/y", "absolute", "-> /a/y", "drive", `-> C:\y`, "loop", "-> loop", "broken", "-> gone"))
	wantFile(t, a, "dir/x", "x")
	wantFile(t, a, "through", "y")
	for name, want := range map[string]error{"out": archive.ErrOutside, "absolute": archive.ErrOutside, "drive": archive.ErrOutside, "broken": fs.ErrNotExist} {
		if _, err := a.Open(name); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}
	if _, err := a.Open("loop"); err == nil {
		t.Error("a link to itself opens")
	}
}

func TestNamesAreReadHoweverTheyWereSaved(t *testing.T) {
	for raw, want := range map[string]string{
		"Müller.c": "Müller.c", "M\x81ller.c": "Müller.c", "Gr\x94\xe1e/Ren\x82e.c": "Größe/Renée.c", "Mu\xa4oz.c": "Muñoz.c",
		"\xb1\xe8\xc1\xf6\xbc\xf6/\xb9\xae\xc1\xa6.c":   "김지수/문제.c",
		"\x88\xa2\xa0\xad \x8f\xa5\xe2\xe0\xae\xa2/a.c": "Иван Петров/a.c",
	} {
		wantFile(t, open(t, pack(t, nil, raw, "x")), want, "x")
	}
	for madeFor, want := range map[string]string{"????.c": "Иван.c", "other": "????.c"} {
		wantFile(t, open(t, pack(t, func(h *zip.FileHeader) {
			h.Extra = binary.LittleEndian.AppendUint32([]byte{0x75, 0x70, byte(5 + len("Иван.c")), 0, 1}, crc32.ChecksumIEEE([]byte(madeFor)))
			h.Extra = append(h.Extra, "Иван.c"...)
		}, "????.c", "x")), want, "x")
	}
}

func TestABackslashWithinACharacterIsNoSeparator(t *testing.T) {
	if err := textenc.Configure(textenc.Setting{Encoding: "shift-jis"}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = textenc.Configure(textenc.Setting{}) })
	wantFile(t, open(t, pack(t, nil, "\x95\x5c\x8e\xa6\\a.c", "x")), "表示/a.c", "x")
}

func TestBadZipsAreRefusedOnOpening(t *testing.T) {
	var many []string
	for i := range 25_000 {
		many = append(many, strconv.Itoa(i), "")
	}
	whole := pack(t, nil, "a", "text")
	for i, tt := range []struct {
		want string
		data []byte
	}{
		{"leads outside", pack(t, nil, "a/../../x", "")},
		{"leads outside", pack(t, nil, `..\x`, "")},
		{"leads outside", pack(t, nil, "/x", "")},
		{"leads outside", pack(t, nil, `c:\x`, "")},
		{`"a" twice`, pack(t, nil, "a", "", "./a", "")},
		{`"a" twice`, pack(t, nil, "a", "-> b", "a/x", "")},
		{"encrypted", pack(t, func(h *zip.FileHeader) { h.Flags = 1 }, "a", "")},
		{"method 14", pack(t, func(h *zip.FileHeader) { h.Method = 14 }, "a", "")},
		{"limit of 64 KiB", pack(t, func(h *zip.FileHeader) { h.UncompressedSize64 = 40_000 }, "a", "", "b", "")},
		{"limit of 64 KiB", pack(t, func(h *zip.FileHeader) { h.UncompressedSize64 = 1 << 63 }, "a", "")},
		{"limit of 50 files", pack(t, nil, many[:102]...)},
		{"limit of 50 files", pack(t, nil, many...)},
		{"limit of 50 files", pack(t, nil, strings.Repeat("a/", 60)+"x", "")},
		{"cut short", whole[:len(whole)-10]},
		{"cut short", nil},
		{"not a zip", []byte("<html>Sign in</html>")},
		{"RAR archive", []byte("Rar!\x1a\x07\x00")},
	} {
		if _, err := archive.Read(bytes.NewReader(tt.data), int64(len(tt.data)), limits); err == nil || !strings.Contains(err.Error(), tt.want) {
			t.Errorf("case %d: got %v, want %s", i, err, tt.want)
		}
	}
}

func TestAnEntryThatBeliesItsHeaderFailsWhenRead(t *testing.T) {
	for _, alter := range []func(*zip.FileHeader){func(h *zip.FileHeader) { h.UncompressedSize64 = 3 }, func(h *zip.FileHeader) { h.CRC32++ }} {
		a := open(t, pack(t, alter, "a", strings.Repeat("x", 5000)))
		if got, err := fs.ReadFile(a, "a"); err == nil || !strings.Contains(err.Error(), "damaged") || int64(len(got)) > a.Used().Size {
			t.Errorf("got %d bytes and %v", len(got), err)
		}
	}
}

func FuzzAnOpenZipKeepsToItsLimits(f *testing.F) {
	f.Add(pack(f, nil, "a/b", "text", `c\d`, "-> ../a/b", "M\x81ller", ""))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, err := archive.Read(bytes.NewReader(data), int64(len(data)), limits)
		if err != nil {
			t.Skip()
		}
		entries, size := -1, 0
		err = fs.WalkDir(a, ".", func(name string, entry fs.DirEntry, err error) error {
			content, _ := fs.ReadFile(a, name)
			if entries++; err == nil && entry.Type().IsRegular() {
				size += len(content)
			}
			return err
		})
		if err != nil || entries > limits.Entries || int64(size) > limits.Size {
			t.Errorf("%d entries of %d bytes: %v", entries, size, err)
		}
	})
}
