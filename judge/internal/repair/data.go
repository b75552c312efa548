package repair

// This file gives data files the names by which a program opens them.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxCopies bounds how many times over a program can have its files copied.
const maxCopies = 8

// quotedPath matches a string literal that may be the relative path of a file with an extension.
var quotedPath = lazyregexp.New(`^[rR@]?["']([^"'\n]{1,200}\.\w{1,8})["']$`)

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
