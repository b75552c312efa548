package problems

import (
	"fmt"
	"math"
	"path"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/yamlspec"
)

const acceptedFolder, partialFolder = "accepted", "partially_accepted"

// solutionFolders are the subfolders of a solutions folder, in the order of listing.
var solutionFolders = []Expectation{
	{Name: acceptedFolder, Permitted: []Verdict{AC}},
	{Name: "brute_force", Permitted: []Verdict{AC, TLE}},
	mustFail("wrong_answer", WA),
	mustFail("time_limit_exceeded", TLE),
	mustFail("run_time_error", RTE),
	mustFail("memory_limit_exceeded", MLE),
	mustFail("output_limit_exceeded", OLE),
}

// solutionFoldersFor returns solutionFolders. For a problem with groups it adds the expected scores, and the
// folder of partial solutions.
func solutionFoldersFor(p *Problem) []Expectation {
	if p.Groups == nil {
		return solutionFolders
	}
	full := p.Groups[0].MaxScore
	folders := slices.Insert(slices.Clone(solutionFolders), 1, Expectation{
		Name: partialFolder, Permitted: anyVerdict,
		Score: &ScoreRange{Min: math.SmallestNonzeroFloat64, Max: justBelow(full)},
	})
	folders[0].Score = &ScoreRange{Min: full, Max: full}
	return folders
}

func mustFail(name string, verdict Verdict) Expectation {
	return Expectation{Name: name, Permitted: []Verdict{AC, verdict}, Required: []Verdict{verdict}}
}

// addSolutions reads the folders first, as the other entries may name programs in them.
func (l yamlLoader) addSolutions(p *Problem, specs []yamlspec.Solution) error {
	for _, spec := range specs {
		if spec.IsFolder() && spec.Path.IsSet() {
			if err := l.addSolutionFolder(p, spec.Path); err != nil {
				return spec.Path.Pos.Wrap(err)
			}
		}
	}
	for _, spec := range specs {
		if !spec.IsFolder() {
			if err := l.addExpectedScore(p, spec); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l yamlLoader) addSolutionFolder(p *Problem, written strictyaml.At[string]) error {
	root, err := l.resolve(written)
	if err != nil {
		return err
	}
	entries, err := root.List()
	if err != nil {
		return err
	}
	var known []string
	for _, expected := range solutionFoldersFor(p) {
		known = append(known, expected.Name)
		i := slices.IndexFunc(entries, func(e filetree.Entry) bool { return e.IsDir && e.Name == expected.Name })
		if i < 0 {
			continue
		}
		solutions, err := readSolutions(entries[i].Path, path.Join(written.Value, expected.Name), expected)
		if err != nil {
			return err
		}
		p.Solutions = append(p.Solutions, solutions...)
	}
	for _, entry := range entries {
		switch {
		case !entry.IsDir || slices.Contains(known, entry.Name):
		case entry.Name == partialFolder:
			p.Warnings = append(p.Warnings, fmt.Sprintf(`%s is ignored: a partial score needs "groups"`, entry))
		default:
			p.Warnings = append(p.Warnings, fmt.Sprintf("%s is ignored%s: the folders of solutions are %s",
				entry, suggest.Hint(entry.Name, known), message.List(known)))
		}
	}
	return nil
}

// readSolutions reads each file or folder in dir, which is shown as name, as one program.
func readSolutions(dir filetree.Path, name string, expected Expectation) ([]Solution, error) {
	entries, err := dir.List()
	if err != nil {
		return nil, err
	}
	var solutions []Solution
	for _, entry := range entries {
		if filetree.IsNote(entry.Name) {
			continue
		}
		files, err := readFiles(entry.Path)
		if err != nil {
			return nil, err
		}
		solutions = append(solutions, Solution{
			Program:  Program{Name: path.Join(name, entry.Name), Files: files},
			Expected: expected,
			SetsTime: expected.Name == acceptedFolder,
		})
	}
	return solutions, nil
}
