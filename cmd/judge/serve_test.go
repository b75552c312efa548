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
	for _, c := range []struct{ name, source, want string }{
		{"wrong.c", wrongSum, "the reference of sum gets WA"},
		{"lost", "#!/no/such/shell\n", "the reference of sum cannot be judged"},
	} {
		dir := writeContest(t, 1)
		catalogue, err := os.ReadFile(filepath.Join(dir, "problems.yaml"))
		err = errors.Join(err, os.WriteFile(filepath.Join(dir, c.name), []byte(c.source), 0o600),
			os.WriteFile(filepath.Join(dir, "problems.yaml"), append(catalogue, "    reference: "+c.name+"\n"...), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		s := startServer(t, dir, nil)
		waitFor(t, "the log has the warning", func() bool { return strings.Contains(s.log(), c.want) })
	}
}
