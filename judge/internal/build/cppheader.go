package build

// This file precompiles bits/stdc++.h, on its first use.

import (
	"context"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// usesWholeLibrary reports whether every source starts by including bits/stdc++.h, and no flag is added that could
// change it.
func usesWholeLibrary(layout language.Layout) bool {
	changesLibrary := func(flag string) bool {
		return !strings.HasPrefix(flag, "-iquote") && !strings.HasPrefix(flag, "-idirafter")
	}
	return slices.Index(commonHeaders(layout), wholeLibrary) == 0 && !slices.ContainsFunc(layout.Flags, changesLibrary)
}

// withHeader adds a precompiled bits/stdc++.h to the compilation of a program that [usesWholeLibrary].
func (b *Builder) withHeader(ctx context.Context, t *toolchain, plain compilation) compilation {
	const output = wholeLibrary + ".gch"
	c, ok := b.headerCompilation(t, nil, output,
		problems.File{Name: ".library.h", Data: []byte("#include <bits/stdc++.h>\n")},
		// A second include of the library is looked for beside the precompiled one.
		problems.File{Name: wholeLibrary, Data: []byte("#pragma GCC system_header\n#include_next <bits/stdc++.h>\n")})
	if !ok {
		return plain
	}
	shared := b.sharedOutput(ctx, t, c, output)
	if shared == nil {
		return plain
	}
	plain.args = slices.Insert(plain.args, 1, "-I", shared.Dir)
	return plain.withShared(shared)
}

// headerCompilation precompiles the first of the files to output, with the very command that submissions are
// compiled with. It reports false if that command has no -o.
func (b *Builder) headerCompilation(
	t *toolchain, flags []string, output string, files ...problems.File,
) (compilation, bool) {
	c := b.plain(t, language.Layout{Sources: []string{"-x", "c++-header", files[0].Name}, Files: files, Flags: flags})
	i := slices.Index(c.args, "-o") + 1
	if i == 0 || i == len(c.args) {
		return c, false
	}
	c.args[i] = output
	c.args = append(c.args, "-c")
	return c, true
}
