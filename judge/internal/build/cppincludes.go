package build

// This file finds the standard headers that C++ sources start with.

import (
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
)

// maxLeadingHeaders is how many of a source's first includes may be precompiled.
const maxLeadingHeaders = 24

// wholeLibrary is GCC's header that includes all the others.
const wholeLibrary = "bits/stdc++.h"

// standardHeaders are the headers that may be precompiled. Including a list of them twice has the same effect as
// including it once.
var standardHeaders = strings.Fields(wholeLibrary + `
	algorithm any array atomic bit bitset charconv chrono compare complex concepts condition_variable deque exception
	filesystem format forward_list fstream functional future initializer_list iomanip ios iosfwd iostream istream
	iterator limits list locale map memory mutex new numbers numeric optional ostream print queue random ranges ratio
	regex set span sstream stack stdexcept streambuf string string_view thread tuple type_traits typeinfo
	unordered_map unordered_set utility valarray variant vector
	cassert cctype cerrno cfloat cinttypes climits clocale cmath csignal cstdarg cstddef cstdint cstdio cstdlib
	cstring ctime cwchar cwctype
	assert.h ctype.h errno.h float.h inttypes.h limits.h locale.h math.h memory.h signal.h stdarg.h stdbool.h
	stddef.h stdint.h stdio.h stdlib.h string.h time.h unistd.h wchar.h`)

// nextInclude matches an include that only comments precede, and captures the header. A macro or a pragma before it
// could change what it means. Backslashes and the trigraph for one, which can splice lines, are not allowed in those
// comments, but for a backslash in a line comment that a letter or a digit follows, as in a Windows path.
var nextInclude = lazyregexp.New(`\A(?:\s|//(?:[^\n\r\\]|\\\w)*[\n\r]|/\*(?:[^*\\]|\*+[^*/\\])*\*+/)*` +
	`#[ \t]*include[ \t]*<([^>\s]+)>`)

// lineEnd matches the end of a directive. The compiler ignores a second include on the same line.
var lineEnd = lazyregexp.New(`\A[ \t]*(?:[\n\r]|//)`)

// mathDefines matches a macro that programs for Visual Studio start with. The GNU libraries never read it.
var mathDefines = lazyregexp.New(`\A\s*#[ \t]*define[ \t]+_USE_MATH_DEFINES[ \t]*[\n\r]`)

// leadingHeaders returns the standard headers that a source includes before it does anything else, in its order.
func leadingHeaders(source []byte) (headers []string) {
	source = source[len(mathDefines.Find(source)):]
	for len(headers) < maxLeadingHeaders {
		match := nextInclude.FindSubmatch(source)
		if match == nil || !slices.Contains(standardHeaders, string(match[1])) ||
			strings.Contains(string(match[0]), "??/") {
			break
		}
		headers = append(headers, string(match[1]))
		source = source[len(match[0]):]
		if !lineEnd.Match(source) {
			break
		}
	}
	return headers
}

// commonHeaders returns the longest list of headers that all of a program's sources start with.
func commonHeaders(layout language.Layout) (common []string) {
	for i, source := range layout.Sources {
		headers := leadingHeaders(layout.Data(source))
		if i == 0 {
			common = headers
		}
		same := 0
		for same < min(len(common), len(headers)) && common[same] == headers[same] {
			same++
		}
		common = common[:same]
	}
	return common
}
