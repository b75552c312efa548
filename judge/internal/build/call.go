package build

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/pycall"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// CanCall reports whether the program is one whose functions a test can call.
func (p *Built) CanCall() bool {
	return len(p.callSources) > 0 && !p.layout.Scripted && p.mainArg() > 0
}

// mainArg returns the index of the main file in the command that runs the program, or -1.
func (p *Built) mainArg() int {
	return slices.IndexFunc(p.toolchain.run, func(word string) bool { return strings.HasSuffix(word, "{main}") })
}

// AsCall changes a run of the program into one of the driver that calls its functions. The program must be
// one for which [Built.CanCall] is true.
func (p *Built) AsCall(spec sandbox.Spec) sandbox.Spec {
	driver := pycall.Args(filepath.Join(p.entry.Dir, programDir), p.callSources)
	spec.Args = slices.Concat(spec.Args[:p.mainArg()], driver)
	return spec
}
