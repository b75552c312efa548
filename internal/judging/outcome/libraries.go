package outcome

// This file tells the name of a library that the host lacks from a slip of the pen.

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	// windowsLibraries are the headers and Python modules that only Windows, or DOS, has.
	windowsLibraries = strings.Fields(`windows.h conio.h dos.h io.h direct.h process.h tchar.h intrin.h crtdbg.h
		winsock.h winsock2.h ws2tcpip.h mmsystem.h winuser.h winbase.h wincon.h graphics.h bios.h alloc.h
		iostream.h fstream.h iomanip.h stdafx.h pch.h
		msvcrt winsound winreg _winapi win32api win32con win32com win32gui win32console pythoncom`)
	// windowsFunction matches the names that Microsoft's C library adds to the standard's.
	windowsFunction = lazyregexp.New(`^(?:(?:[a-z]*(?:printf|scanf)|(?:str|wcs|mem)[a-z]+|` +
		`_[a-z0-9]+|gets|getenv|qsort|[a-z]+time|tmpfile)_s|` +
		`_?(?:getche?|kbhit|putch|cputs|cprintf|cscanf|gotoxy|textcolor|textbackground|[il]toa|i64toa|atoi64|flushall)|` +
		`_(?:_int\d+|_min|_max|setmode|fileno|getcwd|mkdir|access|sleep|snprintf|getchar_nolock|Crt\w+))$`)
	// windowsAPIName matches names in the style of windows.h, such as DWORD and GetStdHandle.
	windowsAPIName = lazyregexp.New(`^(?:[A-Z][A-Z_0-9]{2,}|(?:[A-Z]+[a-z0-9]+){2,}[A-Z]*|min|max|byte|boolean)$`)

	// The standard names that are most often misspelled.
	standardHeaders = strings.Fields(`stdio.h studio.h stdlib.h string.h math.h ctype.h stdbool.h limits.h time.h
		assert.h stdint.h iostream iomanip fstream sstream string vector algorithm cmath cstdio cstdlib cstring map set
		queue stack bits/stdc++.h`)
	standardModules = strings.Fields(`sys os re math random time string collections itertools functools heapq bisect
		datetime decimal fractions statistics json csv copy typing operator`)
	standardRustModules = strings.Fields(`std core alloc crate self super io fmt fs cmp mem collections str string vec
		iter ops env process thread time sync`)

	// ownFileName matches what people call files of their own, and may forget to hand in.
	ownFileName = lazyregexp.New(`(?i)^(?:my.*|helpers?|utils?|solution|main|lib|functions)(?:\.h|\.hpp)?$`)
	// javaVendor matches the packages of libraries. The platform's own start with java.
	javaVendor = lazyregexp.New(`^(?:(?:org|com|net|io|edu|javax|jakarta|acm)\.|(?:javafx|lombok|junit|processing)\b)`)
)

// isSlip reports whether name is likely a misspelling of a standard name, or means a file of the program's own.
func (f failure) isSlip(name string, standard []string) bool {
	stem := func(name string) string { return strings.ToLower(strings.TrimSuffix(name, path.Ext(name))) }
	isOwn := func(file problems.File) bool {
		return slices.Contains(strings.Split(stem(file.Name), "/"), stem(name))
	}
	return ownFileName.MatchString(name) || slices.ContainsFunc(f.program.Files, isOwn) ||
		slices.ContainsFunc(standard, func(known string) bool { return suggest.IsOneSlip(stem(name), stem(known)) })
}

func (f failure) isWindowsName(name string) bool {
	return windowsFunction.MatchString(name) ||
		windowsAPIName.MatchString(name) && f.mentions(`(?i)#\s*include\s*[<"](?:windows|tchar)\.h`)
}

// isLibraryHeader takes a header in quotes for the program's own, unless it lies in a folder, as a library's do.
func (f failure) isLibraryHeader(name string) bool {
	isAngled := f.mentions(`(?i)<` + regexp.QuoteMeta(strings.ToValidUTF8(name, "")) + `>`)
	isInFolder := strings.Contains(name, "/") && !strings.HasPrefix(name, ".")
	return (isAngled || isInFolder) && !f.isSlip(name, standardHeaders)
}

func (f failure) isPythonPackage(name string) bool {
	top, _, _ := strings.Cut(name, ".")
	if strings.TrimPrefix(top, "_") == "tkinter" { // Linux packages it apart from Python, and turtle imports it.
		return f.mentions(`\b(?:import|from)\b.*\b(?:tkinter|turtle)\b`)
	}
	return !f.isSlip(top, standardModules) && f.mentions(`\b(?:import|from)\b.*\b`+regexp.QuoteMeta(top)+`\b`)
}

func (f failure) isJavaPackage(name string) bool {
	parts := strings.Split(name, ".")
	vendor := strings.Join(parts[:min(2, len(parts))], `\.`)
	return javaVendor.MatchString(name) && !f.mentions(`\bpackage\s+`+vendor+`\b`)
}

func (f failure) isCrate(name string) bool {
	dependency := regexp.MustCompile(`(?m)^\s*(?:\[dependencies\.)?` + strings.ReplaceAll(name, "_", "[_-]") + `\s*[=.\]]`)
	isListed := slices.ContainsFunc(f.program.Files, func(file problems.File) bool {
		return path.Base(file.Name) == "Cargo.toml" && dependency.Match(file.Data)
	})
	isUsed := name == strings.ToLower(name) && f.mentions(`\b`+name+`::|extern\s+crate\s+`+name) &&
		!f.mentions(`\bmod\s+`+name+`\b`)
	return isListed || isUsed && !f.isSlip(name, standardRustModules)
}

func (f failure) isGoModule(name string) bool {
	parts := strings.Split(name, "/")
	return !f.mentions(`(?m)^module\s+` + regexp.QuoteMeta(strings.Join(parts[:min(3, len(parts))], "/")) + `\b`)
}

func (f failure) isNodePackage(name string) bool {
	return !f.isSlip(name, []string{"fs", "readline", "path", "util"}) && f.mentions(regexp.QuoteMeta(name))
}
