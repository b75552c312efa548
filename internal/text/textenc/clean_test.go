package textenc_test

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

func wide(text string, order binary.AppendByteOrder) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

// clean checks that the result does not depend on how reads are cut.
func clean(t *testing.T, data string) string {
	t.Helper()
	whole := textenc.CleanBytes([]byte(data))
	source := iotest.DataErrReader(iotest.HalfReader(strings.NewReader(data)))
	bytewise, err := io.ReadAll(iotest.OneByteReader(textenc.Clean(source)))
	if err != nil || !bytes.Equal(whole, bytewise) {
		t.Fatalf("%q gives %q whole, but %q, %v byte by byte", data, whole, bytewise, err)
	}
	return string(whole)
}

func TestCleanMendsHowFilesAreSaved(t *testing.T) {
	for data, want := range map[string]string{
		"": "", "\ufeff": "", "\xff\xfe": "", "\x1a": "", "\n": "\n",
		"1 2":                      "1 2\n",
		"a\r\nb\rc\n\r\n":          "a\nb\nc\n\n",
		"\ufeff\ufeffa\ufeff \t\r": "a\ufeff \t\n",
		"a\x1ab\r\n\x1a":           "a\x1ab\n",
		"caf\xe9\r\n":              "caf\xe9\n",
		wide("\ufeff가나다라\r\n", binary.LittleEndian): "가나다라\n",
		wide("\ufeffпривет\n", binary.BigEndian):    "привет\n",
	} {
		if got := clean(t, data); got != want {
			t.Errorf("%q gives %q; want %q", data, got, want)
		}
	}
}

func TestBinaryDataPassesUnchanged(t *testing.T) {
	noise := make([]byte, 10_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for _, data := range []string{"\x00", "\x01\x00\x00\x00\r\n\x1a\x00", "hell\x00\n", "a\x00\r\n\x1a", "\xff\xfe\x00\x00\x01\x00\x00\x00", string(noise)} {
		if got := clean(t, data); got != data {
			t.Errorf("%.40q became %.40q", data, got)
		}
	}
}

func TestEveryWayOfSavingGivesTheSameText(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	pick := func(options ...string) string { return options[random.IntN(len(options))] }
	for range 500 {
		var text strings.Builder
		for range random.IntN(1 << random.IntN(13)) {
			text.WriteString(pick("12", "-3.5", " ", "\t", "\n", "\n", "#.J", "a é", "x 한", "no 😀"))
		}
		text.WriteString("end")
		end := pick("\n", "\r\n", "\r")
		saved := pick("", "\ufeff") + strings.ReplaceAll(text.String(), "\n", end) + pick("", end) + pick("", "\x1a")
		saved = pick(saved, wide("\ufeff"+saved, binary.LittleEndian), wide("\ufeff"+saved, binary.BigEndian))
		if got := clean(t, saved); got != text.String()+"\n" {
			t.Fatalf("%q gives %q", saved, got)
		}
	}
}

func TestAReadErrorIsNotTheEndOfTheData(t *testing.T) {
	broken := errors.New("disk failed")
	for _, size := range []int{0, 10, 10_000} {
		source := io.MultiReader(strings.NewReader(strings.Repeat("x", size)), iotest.ErrReader(broken))
		if _, err := io.ReadAll(textenc.Clean(source)); !errors.Is(err, broken) {
			t.Errorf("after %d bytes: %v", size, err)
		}
	}
}

func TestCleaningTakesLittleMemoryAtAnySize(t *testing.T) {
	for mark, line := range map[string]string{"": "12 34\r\n", "\xff\xfe": wide("12 34\r\n", binary.LittleEndian)} {
		source := strings.NewReader(mark + strings.Repeat(line, 1<<20))
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		n, err := io.Copy(io.Discard, textenc.Clean(source))
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; err != nil || n != 6<<20 || used > 256<<10 {
			t.Errorf("%q: yielded %d bytes, allocated %d, error %v", line, n, used, err)
		}
	}
}

func FuzzClean(f *testing.F) {
	for _, seed := range []string{"a\r\nb\r", "\ufeff1\x1a", "\xff\xfe1\x00\r\x00", "\x001\x00\n", "\x00\x00\r"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data string) {
		got := clean(t, data)
		if got == data && strings.Contains(data, "\x00") {
			return
		}
		if strings.Contains(got, "\r") || strings.HasPrefix(got, "\ufeff") || got != "" && !strings.HasSuffix(got, "\n") {
			t.Errorf("%q gives %q, which is not clean", data, got)
		}
	})
}

func BenchmarkClean(b *testing.B) {
	for name, data := range map[string]string{
		"tiny":   "3 3\nD.*\n...\n.S.\n",
		"LF":     strings.Repeat("123456 654321\n", 1<<20),
		"CRLF":   strings.Repeat("123456 654321\r\n", 1<<20),
		"UTF-16": "\xff\xfe" + strings.Repeat(wide("123456 654321\r\n", binary.LittleEndian), 1<<19),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(data)))
			b.ReportAllocs()
			for b.Loop() {
				if _, err := io.Copy(io.Discard, textenc.Clean(strings.NewReader(data))); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
