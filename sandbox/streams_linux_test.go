package sandbox

import (
	"bytes"
	"errors"
	"os"
	"strings"
	"testing"
	"testing/iotest"
)

func TestInputIsSeekable(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		spec := act("reread")
		spec.Stdin = iotest.OneByteReader(strings.NewReader("abcdef"))
		if end := succeed(t, pool, spec); end.stdout != "abcdef cdef" {
			t.Errorf("read %q", end.stdout)
		}
	})
}

func TestStreamsOpenByName(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		spec := act("copy", "/dev/stdin", "/dev/stdout")
		if end := succeed(t, pool, spec); end.stdout != "" {
			t.Errorf("no input came out as %q", end.stdout)
		}
		spec.Stdin = strings.NewReader("text")
		if end := succeed(t, pool, spec); end.stdout != "text" {
			t.Errorf("%+v", end)
		}
		spec = act("open", "/dev/stdin", os.O_RDONLY)
		spec.Stdin, _ = pipe(t)
		succeed(t, pool, spec)
		spec = act("copy", "/dev/stdin", "/dev/stderr")
		spec.Stdin = strings.NewReader("text")
		if end := succeed(t, pool, spec); end.stderr != "text" {
			t.Errorf("%+v", end)
		}
	})
}

func TestARunMayIgnoreItsInput(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		spec := act("print", 3)
		spec.Stdin = bytes.NewReader(make([]byte, 4*mib))
		if end := succeed(t, pool, spec); len(end.stdout) != 3 {
			t.Errorf("%+v", end)
		}
	})
}

func TestARunCannotChangeItsInput(t *testing.T) {
	atEachVariant(t, func(t *testing.T, pool *Pool) {
		path := publicFile(t, publicDir(t), "input", "original")
		file, err := os.OpenFile(path, os.O_RDWR, 0)
		must(t, err)
		defer file.Close()
		spec := act("scribble")
		spec.Stdin = file
		end := finish(t, pool, spec)
		if data, _ := os.ReadFile(path); end.ExitCode != refused || string(data) != "original" {
			t.Errorf("the input is %q after %+v", data, end)
		}
	})
}

func TestTwoRunsTalkThroughPipes(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		var heard [2]bytes.Buffer
		specs := [2]Spec{act("converse", 100, "first"), act("converse", 101, "second")}
		var ends []*os.File
		for i := range specs {
			read, write := pipe(t)
			specs[i].Stdout, specs[1-i].Stdin, specs[i].Stderr = write, read, &heard[i]
			ends = append(ends, read, write)
		}
		first, err := pool.Start(t.Context(), specs[0])
		must(t, err)
		second, err := pool.Start(t.Context(), specs[1])
		must(t, err)
		for _, end := range ends {
			end.Close()
		}
		// The second wants one round more, and must see the end of its input.
		if outcome, err := second.Wait(); err != nil || outcome.ExitCode != refused || heard[1].String() != "EOF\n" {
			t.Errorf("second: %+v, %v, %q", outcome, err, &heard[1])
		}
		if outcome, err := first.Wait(); err != nil || !outcome.OK() || heard[0].String() != "200" {
			t.Errorf("first: %+v, %v, %q", outcome, err, &heard[0])
		}
	})
}

type brokenWriter struct{ err error }

func (w brokenWriter) Write([]byte) (int, error) { return 0, w.err }

func TestABrokenStreamIsAnErrorOfTheJudge(t *testing.T) {
	atEachLevel(t, func(t *testing.T, pool *Pool) {
		broken := errors.New("broken")
		reading, writing := act("exit", 0), act("print", mib)
		reading.Stdin, writing.Stdout = iotest.ErrReader(broken), brokenWriter{broken}
		for _, spec := range []Spec{reading, writing} {
			if end, err := try(t, pool, spec); !errors.Is(err, broken) || end.Outcome != (Outcome{}) {
				t.Errorf("%+v, %v", end, err)
			}
			checkNextRun(t, pool)
		}
	})
}
