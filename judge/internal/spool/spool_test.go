package spool

import (
	"bytes"
	"io"
	"math/rand/v2"
	"os"
	"slices"
	"testing"
)

func TestASpoolGivesBackEveryByteAndNamesNoFile(t *testing.T) {
	random := rand.NewChaCha8([32]byte{})
	for _, size := range []int{0, 1, inMemory, inMemory + 1, 3 * inMemory} {
		dir, want := t.TempDir(), make([]byte, size)
		_, _ = random.Read(want)
		s := New(dir)
		for chunk := range slices.Chunk(want, 7919) {
			if n, err := s.Write(chunk); n != len(chunk) || err != nil {
				t.Fatalf("wrote %d of %d bytes: %v", n, len(chunk), err)
			}
		}
		got, err := io.ReadAll(s.Reader())
		if files, _ := os.ReadDir(dir); err != nil || !bytes.Equal(got, want) || len(files) != 0 {
			t.Errorf("%d bytes came back as %d, with the error %v and the files %v", size, len(got), err, files)
		}
		s.Close()
	}
}

func TestEndsKeepsBothEndsAsValidText(t *testing.T) {
	for written, want := range map[string]string{
		"abcdef":     "abcdef",
		"abcdefghij": "abc\n[... 4 bytes left out ...]\nhij",
		"abé-éyz":    "ab\uFFFD\n[... 3 bytes left out ...]\n\uFFFDyz",
	} {
		for size := 1; size <= len(written); size++ {
			e := Ends{Size: 3}
			for chunk := range slices.Chunk([]byte(written), size) {
				_, _ = e.Write(chunk)
			}
			if got := e.String(); got != want {
				t.Errorf("%q in writes of %d bytes gives %q, want %q", written, size, got, want)
			}
		}
	}
}
