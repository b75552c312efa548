package outcome

// This file tells a failure that is likely the platform's from one that is the program's.

import (
	"cmp"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// failure is a program with what its compiler or its failed runs wrote.
type failure struct {
	program problems.Program
	report  judge.Report
	errors  string
}

// platformRule explains the failures whose errors match a pattern.
type platformRule struct {
	// pattern captures a name in one of its groups.
	pattern *lazyregexp.Regexp
	// applies, unless nil, must also hold of that name.
	applies func(f failure, name string) bool
	// cause is a format for the name. It ends with what the teacher can do.
	cause string
}

const (
	windowsOnly = "it uses %s, which only Windows has; try it there"
	ownComputer = "it names %s, a path on its author's computer; have that made a plain file name"
	newerJava   = "it seems to need a newer Java than this host's (%s); install one"
	notOnHost   = "it needs %s, which is neither on this host nor among its files; provide that if it is allowed"

	// undeclared matches how GCC, Clang and their linkers report a name that they do not know.
	undeclared = "(?:undefined reference to|unknown type name|undeclared identifier) [`'‘](\\w+)|" +
		`['‘](\w+)['’] (?:undeclared|was not declared|does not name a type|has not been declared)`
	missingHeader = `fatal error: '?(.+?)(?:: No such file or directory|' file not found)`
	missingModule = `(?m)^(?:ModuleNotFound|Import)Error: No module named '?([\w.]+)`
	// personalPath matches the start of a path on a Windows drive, or in someone's home.
	personalPath = `(?:\b[A-Za-z]:[\\/]|/(?:Users|home|content|mnt/[a-z]|storage/emulated)/)`
)

// platformRules are tried in order.
var platformRules = []platformRule{
	{lazyregexp.New(missingHeader), func(_ failure, name string) bool {
		return isPersonal.MatchString(name)
	}, ownComputer},
	{lazyregexp.New(missingHeader + "|" + missingModule), func(_ failure, name string) bool {
		return slices.Contains(windowsLibraries, strings.ToLower(name))
	}, windowsOnly},
	{lazyregexp.New(undeclared), failure.isWindowsName, windowsOnly},
	{lazyregexp.New(`(?m)^AttributeError: module '\w+' has no attribute ` +
		`'(windll|WinDLL|startfile|getwindowsversion)'|` +
		`^ImportError: cannot import name '(windll|WinDLL|startfile)'|^LookupError: unknown encoding: (mbcs|ansi|ANSI)|` +
		`(?:Cannot run program "|No such file or directory: '|Command '|exec: "|spawn(?:Sync)? )` +
		`(cmd|cmd\.exe|cls|pause)\b|` +
		`DllNotFoundException: ((?i:kernel32|user32|msvcrt))`), nil, windowsOnly},
	{lazyregexp.New(`(?:conflicting types for ['‘](getline|index|random)['’]|` +
		`['‘](?:[\w ]+ )?(index|random|gamma|[jy][01n])(?: \[\d+\])*['’] redeclared as different kind)`), nil,
		"it defines %s, a name that the C library has on this host and not on Windows; have that renamed"},
	{lazyregexp.New(`(?m)^ValueError: (not allowed to raise maximum limit)`), nil,
		"it raises a limit that is fixed on this host (%s); have that line removed"},
	{lazyregexp.New(`error\[E0658\]: (.+)`), nil, "it needs a newer rustc than this host's (%s); install one"},
	{lazyregexp.New(`error: (.+) (?:is|are) a preview feature`), nil, newerJava},
	// Since Java 25, main needs no class. In a source that has a class, such a main is an error of braces.
	{lazyregexp.New(`error: class, interface, .*expected\n\s*(?:static )?(void main\()`),
		func(f failure, _ string) bool { return !f.mentions(`(?s)\bclass\s+\w+.*\bvoid\s+main\b`) }, newerJava},
	{lazyregexp.New(`symbol: +variable (IO)\n|` +
		`symbol: +method ((?:get|add|remove)(?:First|Last)|reversed)\(.*\n +location: .*\b(?:Array)?List<`), nil, newerJava},
	// Since Python 3.12, an f-string's expression may hold a backslash, or the quote that is around the string.
	{lazyregexp.New(`(f"[^"\n]*\{[^"{}\n]*"[^"\n]*"[^{}\n]*\}|f'[^'\n]*\{[^'{}\n]*'[^'\n]*'[^{}\n]*\})` +
		`.*\n(?: *\^+\n)?SyntaxError: f-string|SyntaxError: (f-string expression part cannot include a backslash)`), nil,
		"it seems to need Python 3.12 or later (%s); install that"},
	{lazyregexp.New(`no matching function for call to .{1,3}(std::exception)::exception\(const char`), nil,
		"it gives %s a message, which only Windows allows; try it there"},
	{lazyregexp.New(`(_S_create_c_locale name not valid|locale\.Error: unsupported locale setting)`), nil,
		"it asks for a locale that this host lacks (%s); have that line removed"},
	{lazyregexp.New(`(?m)^(?:\./)?([^:\n]+\.c):\d+:\d+: error: invalid conversion from .{1,3}void\*`),
		failure.isCBesideCPP, "its %s is C, which is compiled as C++ beside C++; build it yourself"},
	{lazyregexp.New(`(?m)^ +(input\(.*\))\n(?: +[~^]+\n)?EOFError`), failure.failsOnlyAtItsEnd,
		"its output is right, but it then keeps its window open with %s; have that line removed"},
	{lazyregexp.New(`(?m)^(.*(?:No such file|NoSuchFile|ENOENT).*)`), failure.namesSentFile,
		"it cannot open a file that was handed in with it (%s); check the name that it uses"},
	{lazyregexp.New(`(?m)^(?:\./)?([^:\n]+\.c):\d+:\d+: fatal error: '?(?:iostream|cstdio|bits/stdc\+\+\.h)[:']`), nil,
		"its %s is C++ under the extension of C; have it renamed"},
	{lazyregexp.New(missingHeader), failure.isLibraryHeader, notOnHost},
	{lazyregexp.New(missingModule), failure.isPythonPackage, notOnHost},
	{lazyregexp.New(`error: package ([\w.]+) does not exist`), failure.isJavaPackage, notOnHost},
	{lazyregexp.New("(?:unresolved import|crate or module|unlinked crate|can't find crate for) `(\\w+)"),
		failure.isCrate, notOnHost},
	{lazyregexp.New(`(?:provid(?:es|ing) package|cannot find package) "?([\w-]+\.[\w.-]+/[\w./-]*\w)`),
		failure.isGoModule, notOnHost},
	{lazyregexp.New(`Cannot find (?:module|package) '([\w@][\w./-]*)'`), failure.isNodePackage, notOnHost},
}

// PlatformCause says why a program's failure is likely the platform's, and what the teacher can do: the
// program needs Windows, a package that the host lacks, or a file on its author's computer. It is empty for
// a program that passed, and for an ordinary error.
//
// The report must still have the standard error of its hidden tests. A program can write anything there,
// so a cause must never earn it points.
func PlatformCause(program problems.Program, report judge.Report) string {
	if failedVerdict(report) == "" {
		return ""
	}
	if cause := IsolationCause(report); cause != "" {
		return cause
	}
	f := failure{program, report, errorsOf(report)}
	if name := f.unopenedPath(); name != "" {
		return fmt.Sprintf(ownComputer, shorten(name))
	}
	for _, rule := range platformRules {
		for _, match := range rule.pattern.FindAllStringSubmatch(f.errors, -1) {
			if name := strings.Join(match[1:], ""); rule.applies == nil || rule.applies(f, name) {
				return fmt.Sprintf(rule.cause, shorten(name))
			}
		}
	}
	if match := missingReturn.FindStringSubmatch(report.Message); match != nil && f.ranAstray() {
		return fmt.Sprintf("a function at %s has no return statement, which often does harm only when the compiler "+
			"optimises, as here; try it with -O0", shorten(match[1]))
	}
	if name := cmp.Or(f.clashingCopy(), f.brokenUnusedFile()); name != "" {
		return fmt.Sprintf(`it does not compile with %s, which it seems not to need; choose its files under "files"`,
			shorten(name))
	}
	if i := slices.IndexFunc(report.Notes, unmetManifest.MatchString); i >= 0 {
		return report.Notes[i]
	}
	if name := f.savedFile(); name != "" {
		return fmt.Sprintf("it saves to %s, and starts with the copy that was handed in; "+
			"remove that if it is left from its author's own runs", shorten(name))
	}
	return ""
}

// IsolationCause returns the report's note that names the isolation level as the likely cause of a failure,
// or an empty string.
func IsolationCause(report judge.Report) string {
	for _, note := range report.Notes {
		if strings.HasPrefix(note, "the isolation level ") {
			return note
		}
	}
	return ""
}

// WithIsolationCause appends [IsolationCause] to a message about the report's failure.
func WithIsolationCause(message string, report judge.Report) string {
	cause := IsolationCause(report)
	if message == "" || cause == "" {
		return message + cause
	}
	return message + "; " + cause
}

// unmetManifest matches the judge's note on a library or a language version that the host cannot supply.
var unmetManifest = lazyregexp.New(` asks for .*, which this host`)

// missingReturn captures the place of a C++ function that has a result type and no return statement at all.
var missingReturn = lazyregexp.New(`(?m)^(?:\./)?([^:\n]+:\d+):\d+: warning: no return statement in function`)

// ranAstray reports whether a run crashed or did not end.
func (f failure) ranAstray() bool {
	return slices.ContainsFunc(f.report.Tests, func(test judge.TestResult) bool {
		return !hasPassed(test) && test.Verdict != problems.WA
	})
}

// errorsOf returns the compiler's errors, or else the distinct texts that failed runs wrote to standard error,
// and the messages of crashes.
func errorsOf(report judge.Report) string {
	if report.Verdict == problems.CE {
		return report.Message
	}
	var texts []string
	for _, test := range report.Tests {
		if test.Stderr != "" && !slices.Contains(texts, test.Stderr) {
			texts = append(texts, test.Stderr)
		}
		if test.Verdict == problems.RTE && !slices.Contains(texts, test.Message) {
			texts = append(texts, test.Message) // A unit test's exception is only there.
		}
	}
	return strings.Join(texts, "\n")
}

func shorten(text string) string { return fmt.Sprintf("%.160s", text) }

// mentions reports whether one of the program's files matches the regular expression.
func (f failure) mentions(pattern string) bool {
	compiled := regexp.MustCompile(pattern)
	return slices.ContainsFunc(f.program.Files, func(file problems.File) bool { return compiled.Match(file.Data) })
}

var (
	isPersonal = lazyregexp.New(`^` + personalPath)
	// personalLiteral matches a string literal that starts with a personal path.
	personalLiteral = lazyregexp.New("^[A-Za-z@]{0,2}[\"'`](" + personalPath + "[^\"'`\n]*)")
	// missingFile matches how runtimes report a file that is not there.
	missingFile = lazyregexp.New(`(?i)no such file|FileNotFound|NoSuchFile|DirectoryNotFound|ENOENT`)
)

// unopenedPath returns a personal path in the source if failing to open it is the likely cause of the failure.
func (f failure) unopenedPath() string {
	if f.report.Verdict == problems.CE {
		return ""
	}
	// A program may also fail without a word, or with its own: in C, or after it has caught the exception.
	isLikely := missingFile.MatchString(f.errors) ||
		strings.Contains(f.errors, "No module named") && f.mentions(`sys\.path`) ||
		!slices.ContainsFunc(f.report.Tests, hasPassed) && !strings.Contains(f.errors, "Traceback") &&
			f.mentions(`[oO]pen|fstream|File`) && !f.mentions(`ONLINE_JUDGE|#\s*ifdef|[eE]xists|isfile`)
	if !isLikely {
		return ""
	}
	for _, file := range f.program.Files {
		for t := range lexer.ForFile(file.Name).Tokens(string(file.Data)) {
			if t.Kind != lexer.String {
				continue
			}
			if match := personalLiteral.FindSubmatch(file.Data[t.Start:t.End]); match != nil {
				return string(match[1])
			}
		}
	}
	return ""
}

// failsOnlyAtItsEnd reports whether the judge found the output right on each test that failed.
func (f failure) failsOnlyAtItsEnd(string) bool {
	return !slices.ContainsFunc(f.report.Tests, func(test judge.TestResult) bool {
		return !hasPassed(test) && !strings.Contains(test.Message, "the output was right")
	})
}

// namesSentFile reports whether a run's error is about one of the files that came with the source.
func (f failure) namesSentFile(line string) bool {
	return f.report.Verdict != problems.CE && len(f.program.Files) > 1 &&
		slices.ContainsFunc(f.program.Files, func(file problems.File) bool {
			name := regexp.QuoteMeta(strings.ToValidUTF8(path.Base(file.Name), ""))
			return regexp.MustCompile(`(?i)[/\\'" ]` + name + `(?:['" ]|$)`).MatchString(line)
		})
}

func hasPassed(test judge.TestResult) bool { return test.Verdict == problems.AC }
