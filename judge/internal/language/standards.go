package language

import (
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// UnknownVersion matches the error of a compiler that does not know the version that a flag asks for.
var UnknownVersion = lazyregexp.New(`\A.*(?:unrecognized command.line option .{1,3}-std=|` +
	`invalid value .* (?:in '-std=|for -lang)|release version \d+ not supported|invalid flag: --release|` +
	"argument for `--edition` must be|" + `edition \d+ is unstable|requires edition \d+|go\.mod requires go >=)`)

// otherStandards are the tries at a program that may be written for another standard than the usual one.
// They are not in languages.yaml, because stored results are keyed by its entries, and no program that
// compiles under an entry is changed by these. A compiler quotes the line in error, so a pattern can match
// source text too.
var otherStandards = map[string][]Fallback{
	"c": {
		{Flags: []string{"-std=gnu2x"}, When: c23Words + `|\[\[|\d'\w|u8'|enum[^{\n]*:|[cC]2[3xX]|#error|#embed|_WIDTH|` +
			`\(\.\.\.\)|\b(?:constexpr|auto|typeof_unqual|_BitInt|char8_t|nullptr_t|unreachable|__STDC_VERSION__)\b`},
		// Before GCC 13, C23's new keywords are macros in headers, or are missing.
		{When: c23Words, Flags: []string{
			"-std=gnu2x", "-include", "stdbool.h", "-include", "stdalign.h", "-Dnullptr=((void*)0)",
			"-Dstatic_assert=_Static_assert", "-Dthread_local=_Thread_local",
		}},
	},
	"cpp": {
		{Flags: []string{"-std=gnu++2b"}, When: `[cC]\+\+2[3b]|#error|__cplusplus|__cpp_|is not a member of .{1,3}std|` +
			`std::.* has no member named|in namespace .{1,3}std|non-.{1,3}constexpr|operator ?\[\].* (?:must|argument)|` +
			`\bauto ?[({]|\(this |\b(?:consteval|(?:un)?expected ?[<({]|unexpect|byteswap|to_underlying|unreachable|` +
			`invoke_r|move_only_function|is_scoped_enum\w*|[io]?spanstream|(?:in)?out_ptr|forward_like|bind_back|` +
			`flat_\w*(?:map|set)|mdspan|generator ?<|print(?:ln)? ?\(|from_range|float\d+_t)|` +
			`no matching function for call to .{1,3}std::(?:stack|queue|pair|basic_string_view)<`},
	},
	"rust": {
		// 2024 has let chains, a larger prelude, and other lifetimes for temporaries and impl Trait.
		{Flags: []string{"--edition=2024"}, When: `\b2024\b|E0597|E0700|Future`},
		// 2021 refuses a trait object without dyn, and ... in a pattern.
		{Flags: []string{"--edition=2018"}, When: `E0782|E0783`},
	},
}

const c23Words = `(?:error|reference to).*\b(?:bool|true|false|nullptr|alignas|alignof|thread_local)\b|` +
	`\b(?:static_assert|alignas|alignof|thread_local)\b`
