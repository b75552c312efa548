package archive_test

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io/fs"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/files/archive"
	"github.com/onlinejudge/onlinejudge/internal/testkit/fileset"
)

type contents = fileset.Contents

func readAny(data string) (*archive.Archive, error) {
	return archive.ReadAny(strings.NewReader(data), int64(len(data)), limits)
}

func inEachFormat(t *testing.T, files contents) map[string]string {
	return map[string]string{
		"zip": files.Zipped(t), "tar": files.Tarred(t), "tar.gz": fileset.Gzipped(t, files.Tarred(t)),
		"7z": files.SevenZipped(t), "rar": files.Rarred(),
	}
}

func TestEveryFormatGivesTheSameFiles(t *testing.T) {
	files := contents{"a/b/c.txt": "c", "a/empty": "", "a/link": "->b/c.txt", "Иван.c": "x", "out": "->../x"}
	for format, data := range inEachFormat(t, files) {
		t.Run(format, func(t *testing.T) {
			a, err := readAny(data)
			if err != nil {
				t.Fatal(err)
			}
			for name, want := range map[string]string{"a/b/c.txt": "c", "a/empty": "", "a/link": "c", "Иван.c": "x"} {
				wantFile(t, a, name, want)
			}
			if _, err := a.Open("out"); !errors.Is(err, archive.ErrOutside) {
				t.Errorf("a link out gives %v", err)
			}
		})
	}
}

func TestAHardLinkIsACopy(t *testing.T) {
	a, err := readAny(contents{"./a": "text", "./b": "=>./a"}.Tarred(t))
	if err != nil {
		t.Fatal(err)
	}
	wantFile(t, a, "b", "text")
}

func TestEveryFormatKeepsToTheLimits(t *testing.T) {
	many := contents{}
	for i := range 2 * limits.Entries {
		many[strconv.Itoa(i)] = ""
	}
	half := strings.Repeat("x", 40_000)
	for want, files := range map[string]contents{"limit of 50 files": many, "limit of 64 KiB": {"a": half, "b": half}} {
		for format, data := range inEachFormat(t, files) {
			if _, err := readAny(data); !errors.As(err, new(archive.LimitError)) || !strings.Contains(err.Error(), want) {
				t.Errorf("%s: got %v, want %s", format, err, want)
			}
		}
	}
}

// sevenZipOfManyFiles has only a header, which states 2^32-1 files.
func sevenZipOfManyFiles() string {
	header := []byte("\x01\x05\xf0\xff\xff\xff\xff\x00\x00")
	start := binary.LittleEndian.AppendUint64(make([]byte, 8), uint64(len(header)))
	start = binary.LittleEndian.AppendUint32(start, crc32.ChecksumIEEE(header))
	mark := binary.LittleEndian.AppendUint32([]byte("7z\xbc\xaf\x27\x1c\x00\x04"), crc32.ChecksumIEEE(start))
	return string(mark) + string(start) + string(header)
}

func TestBadArchivesAreRefusedWithTheirCause(t *testing.T) {
	files := contents{"a.c": strings.Repeat("int right;\n", 100)}
	altered := func(data string) string { return strings.Replace(data, "right", "wrong", 1) }
	half := func(data string) string { return data[:len(data)/2] }
	for name, c := range map[string]struct{ data, want string }{
		"half a tar":         {half(files.Tarred(t)), "cut short"},
		"half a tar.gz":      {half(fileset.Gzipped(t, files.Tarred(t))), "cut short"},
		"half a 7z":          {half(files.SevenZipped(t)), "cut short"},
		"half a RAR":         {half(files.Rarred()), "cut short"},
		"an altered 7z":      {altered(files.SevenZipped(t, "-mx0")), "checksum"},
		"an altered RAR":     {altered(files.Rarred()), "checksum"},
		"a password":         {files.SevenZipped(t, "-psecret"), "without a password"},
		"encrypted names":    {files.SevenZipped(t, "-psecret", "-mhe"), "without a password"},
		"a false count":      {sevenZipOfManyFiles(), "too much memory"},
		"a tar that escapes": {contents{"../a": ""}.Tarred(t), "leads outside"},
		"a RAR that escapes": {contents{"/a": ""}.Rarred(), "leads outside"},
		"a hard link out":    {contents{"a": "=>/b"}.Tarred(t), "does not hold"},
		"large hard links":   {contents{"a": strings.Repeat("x", 40_000), "b": "=>a"}.Tarred(t), "limit of 64 KiB"},
		"endless padding":    {fileset.Gzipped(t, files.Tarred(t)+string(make([]byte, 2<<20))), "limit of 64 KiB"},
		"gzip without tar":   {fileset.Gzipped(t, "int main;"), "no tar archive"},
		"xz":                 {"\xfd7zXZ\x00", "pack it as a zip"},
	} {
		if _, err := readAny(c.data); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %s", name, err, c.want)
		}
	}
}

func FuzzAnyOpenArchiveKeepsToItsLimits(f *testing.F) {
	files := contents{"a/b": "text", "c": "->a/b"}
	f.Add(files.Tarred(f))
	f.Add(files.Rarred())
	f.Fuzz(func(t *testing.T, data string) {
		a, err := readAny(data)
		if err != nil {
			return
		}
		err = fs.WalkDir(a, ".", func(_ string, _ fs.DirEntry, err error) error { return err })
		if used := a.Used(); err != nil || used.Entries > limits.Entries || used.Size > limits.Size {
			t.Errorf("it uses %+v: %v", used, err)
		}
	})
}
