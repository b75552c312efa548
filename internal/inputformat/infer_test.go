package inputformat

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"testing"
)

func TestAnInferredFormatWorksAsItsTextDoes(t *testing.T) {
	test := []byte("4\n9 2 9 5\n")
	inferred, err := Infer([][]byte{test, []byte("1\n7\n")}, InferOptions{})
	if err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "format.yaml")
	if err := os.WriteFile(path, []byte(inferred.Text), 0o600); err != nil {
		t.Fatal(err)
	}
	loaded, err := Load(path)
	if err != nil {
		t.Fatal(err)
	}
	want, _ := loaded.Generate(1, 1)
	if got, err := inferred.Generate(1, 1); err != nil || !bytes.Equal(got, want) {
		t.Errorf("generated %q and %v, want %q", got, err, want)
	}
	small, err := inferred.Shrink(test, func(input []byte) (bool, error) { return bytes.Contains(input, []byte("5")), nil })
	if err != nil || string(small) != "1\n5\n" {
		t.Errorf("shrank to %q and %v", small, err)
	}
	if _, err := Infer(nil, InferOptions{}); !errors.Is(err, ErrNoLayout) {
		t.Errorf("got %v for no tests", err)
	}
}
