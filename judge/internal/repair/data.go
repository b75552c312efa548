package repair

// This file gives data files the names by which a program opens them.

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxCopies bounds how many times over a program can have its files copied.
const maxCopies = 8

var (
	// trialInput matches the names under which people keep an input to try their program on.
	trialInput = regexp.MustCompile(`(?i)(?:^|/)(?:(?:in|inp|input|test|sample)[_-]?\d*(?:\.txt)?|[^/]*\.inp?)$`)
	// choosesInput matches code that may read a file in place of standard input.
	choosesInput = regexp.MustCompile(`(?m)freopen|\b[sS]tdin\s*=[^=]|[sS]etIn\(|cin\.rdbuf|` +
		`[eE]xists|is_?[fF]ile|\baccess\(|\bos\.Stat\(|` +
		`(?:[?=]|\s:|else)\s*&?(?:std::|sys\.|os\.)?(?:cin|[sS]tdin|System\.in)\s*(?:[;:)]|$)`)
	// redirection matches a call that makes a file standard input, and captures the file's name.
	redirection = regexp.MustCompile(`(?:freopen|stdin\s*=\s*open|setIn\(\s*new\s+[\w.]+)\s*\(\s*["']([^"'\n]+)["']`)
	// quotedPath matches a string literal that may be the relative path of a file with an extension.
	quotedPath = regexp.MustCompile(`^[rR@]?["']([^"'\n]{1,200}\.\w{1,8})["']$`)
)

// WithoutTrialInputs leaves out the files that the code would read in place of standard input. Many programs
// read input.txt if it exists, and would then give one answer to every test.
func WithoutTrialInputs(data, code []problems.File) []problems.File {
	chooses := false
	redirected := map[string]bool{}
	for _, file := range code {
		chooses = chooses || choosesInput.Match(file.Data)
		for _, match := range redirection.FindAllSubmatch(file.Data, -1) {
			redirected[strings.ToLower(path.Base(string(match[1])))] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(data), func(file problems.File) bool {
		return redirected[strings.ToLower(path.Base(file.Name))] || chooses && trialInput.MatchString(file.Name)
	})
}

// BesideSources returns the data files that lie in the folder that holds all the code, named from that folder.
// The author may have run the program there.
func BesideSources(l *language.Language, data, submitted []problems.File) (beside []problems.File) {
	folder := ""
	for _, file := range submitted {
		if !l.IsCode(file.Name) {
			continue
		}
		if folder == "" {
			folder = path.Dir(file.Name)
		}
		for folder != "." && !strings.HasPrefix(file.Name, folder+"/") {
			folder = path.Dir(folder)
		}
	}
	for _, file := range data {
		if name, inside := strings.CutPrefix(file.Name, folder+"/"); inside {
			beside = append(beside, problems.File{Name: name, Data: file.Data})
		}
	}
	return beside
}

// DataNames adds a copy of each data file that the code names in another letter case, with backslashes, or
// without its folder.
func DataNames(data, code []problems.File) (files []problems.File, notes []string) {
	files = slices.Clone(data)
	for _, file := range code {
		for _, t := range parse(file).tokens {
			if t.Kind != lexer.String || len(notes) == maxCopies {
				continue
			}
			match := quotedPath.FindStringSubmatch(t.text)
			if match == nil {
				continue
			}
			name := strings.TrimPrefix(strings.ReplaceAll(match[1], `\\`, `\`), "./")
			if i := findFile(data, name); i >= 0 && language.CanAdd(files, name) {
				files = append(files, problems.File{Name: name, Data: data[i].Data})
				notes = append(notes, fmt.Sprintf("the source names %s; a copy of %s was given that name", name,
					data[i].Name))
			}
		}
	}
	return files, notes
}
