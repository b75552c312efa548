package main

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTheOrganiserIsWarnedOfAReferenceThatFails(t *testing.T) {
	t.Parallel()
	dir := writeContest(t, 1)
	catalogue, err := os.ReadFile(filepath.Join(dir, "problems.yaml"))
	err = errors.Join(err, os.WriteFile(filepath.Join(dir, "wrong.c"), []byte(wrongSum), 0o600),
		os.WriteFile(filepath.Join(dir, "problems.yaml"), append(catalogue, "    reference: wrong.c\n"...), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	s := startServer(t, dir, nil)
	waitFor(t, "the log has the warning", func() bool { return strings.Contains(s.log(), "the reference of sum gets WA") })
}
