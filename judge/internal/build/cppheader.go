package build

import (
	"context"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// startsWithLibrary matches a source in which only comments precede the include.
// A macro, a pragma or another header before it could change what it means.
// Backslashes, which can splice lines, are not allowed in those comments.
var startsWithLibrary = regexp.MustCompile(`\A(?:\s|//[^\n\r\\]*[\n\r]|/\*(?:[^*\\]|\*+[^*/\\])*\*+/)*` +
	`#[ \t]*include[ \t]*<bits/stdc\+\+\.h>`)

// withHeader adds a precompiled bits/stdc++.h, if every source starts by including that header and
// no flag is added that could change it.
func (b *Builder) withHeader(ctx context.Context, t *toolchain, layout language.Layout, plain compilation) compilation {
	const source, header = ".library.h", "bits/stdc++.h.gch"
	startsOtherwise := func(source string) bool { return !startsWithLibrary.Match(layout.Data(source)) }
	changesLibrary := func(flag string) bool {
		return !strings.HasPrefix(flag, "-iquote") && !strings.HasPrefix(flag, "-idirafter")
	}
	if slices.ContainsFunc(layout.Sources, startsOtherwise) || slices.ContainsFunc(layout.Flags, changesLibrary) {
		return plain
	}
	// The header is compiled with the very flags that submissions are.
	c := b.plain(t, language.Layout{
		Sources: []string{"-x", "c++-header", source},
		Files: []problems.File{
			{Name: source, Data: []byte("#include <bits/stdc++.h>\n")},
			// A second include of the library is looked for beside the precompiled one.
			{Name: "bits/stdc++.h", Data: []byte("#pragma GCC system_header\n#include_next <bits/stdc++.h>\n")},
		},
	})
	output := slices.Index(c.args, "-o") + 1
	if output == 0 || output == len(c.args) {
		return plain
	}
	c.args[output] = header
	c.args = append(c.args, "-c")
	shared := b.sharedOutput(ctx, t, c, header)
	if shared == nil {
		return plain
	}
	plain.args = slices.Insert(plain.args, 1, "-I", shared.Dir)
	return plain.withShared(shared)
}
