package testfolder

// This file tells from a file's name which test it belongs to, and as what.

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
)

// role is what a file is to its test. Its value is the extension that says so.
type role string

const (
	roleInput  role = ".in"
	roleAnswer role = ".ans"
	// roleOutput is the answer unless the test also has a roleAnswer.
	roleOutput role = ".out"
)

// naming returns the name of a file's test and the file's role, which is empty if it is no test file.
type naming func(file string) (test string, as role)

// roleWords has a group for each of wordRoles.
const roleWords = `(inputs?|inp|in)|(expected(?:[-_ ]?(?:outputs?|out))?|answers?|ans)|(outputs?|out)`

var (
	wordRoles  = []role{roleInput, roleAnswer, roleOutput}
	roleFolder = regexp.MustCompile(`(?i)^(?:` + roleWords + `)$`)
	roleInName = regexp.MustCompile(`(?i)(?:^|\PL)(?:` + roleWords + `)(?:\PL|$)`)
)

// byExtension knows NAME.in, NAME.ans and NAME.out.
func byExtension(file string) (string, role) {
	extension := role(strings.ToLower(path.Ext(file)))
	if !slices.Contains(wordRoles, extension) {
		return "", ""
	}
	return strings.TrimSuffix(file, path.Ext(file)), extension
}

// byWords also knows names such as input_1.txt, 1.in.txt, case1/input.txt and input/1.txt. The test's name is
// the file's without the extension and those words.
func byWords(file string) (string, role) {
	var folders []string
	var folderRole role
	for folder := range strings.SplitSeq(path.Dir(file), "/") {
		if _, _, as := findRole(roleFolder, folder); as != "" {
			folderRole = as
		} else {
			folders = append(folders, folder)
		}
	}
	extension := path.Ext(file)
	_, extensionRole := byExtension(file)
	if extensionRole == "" && !strings.EqualFold(extension, ".txt") && (extension != "" || folderRole == "") {
		return "", ""
	}
	stem := strings.TrimSuffix(path.Base(file), extension)
	before, after, wordRole := findRole(roleInName, stem)
	as := cmp.Or(extensionRole, folderRole, wordRole)
	if wordRole != "" && (wordRole == roleInput) == (as == roleInput) {
		stem = joinParts(before, after)
	}
	if name := path.Join(append(folders, stem)...); name != "." {
		return name, as
	}
	return "test", as
}

// findRole finds the first of the roleWords that pattern matches in name, and returns the text around it.
func findRole(pattern *regexp.Regexp, name string) (before, after string, as role) {
	match := pattern.FindStringSubmatchIndex(name)
	for i, as := range wordRoles {
		if at := 2 * (i + 1); match != nil && match[at] >= 0 {
			return name[:match[at]], name[match[at+1]:], as
		}
	}
	return "", "", ""
}

// joinParts joins what is left of a name, with one separator.
func joinParts(before, after string) string {
	const separators = "-_. "
	before = strings.TrimRight(before, separators)
	after = strings.TrimLeft(after, separators)
	if before == "" || after == "" {
		return before + after
	}
	return before + "-" + after
}
