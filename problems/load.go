package problems

import (
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
	"github.com/onlinejudge/onlinejudge/problems/internal/polygon"
	"github.com/onlinejudge/onlinejudge/problems/internal/testfolder"
)

var defaultLimits = Limits{Time: 2 * time.Second, Memory: 256 << 20}

// Load reads the one problem at path, in place. That is a problems.yaml of
// exactly one problem, or a folder or a .zip that holds such a file, an ICPC or
// Polygon package, or plain test files such as NAME.in with NAME.ans.
func Load(path string) (*Problem, error) {
	root, err := filetree.OnDisk(path)
	if err != nil {
		return nil, err
	}
	info, err := root.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return loadFolder(root)
	case filetree.HasExtension(root.Base(), ".yaml", ".yml"):
		return loadOnlyProblem(root)
	case filetree.HasExtension(root.Base(), ".zip", ".kpp"):
		return loadZip(root)
	}
	return nil, fmt.Errorf("%s is not a problem: name a package, a folder of tests, a zip of either, or a %s",
		root, catalogueName)
}

func loadZip(file filetree.Path) (*Problem, error) {
	root, err := topOfZip(file)
	if err != nil {
		return nil, err
	}
	return loadFolder(root)
}

// topOfZip returns the folder of a zip that holds the problem.
func topOfZip(file filetree.Path) (filetree.Path, error) {
	root, err := file.OpenZip()
	if err != nil {
		return root, err
	}
	top, err := root.List()
	if len(top) == 1 && top[0].IsDir && !icpc.IsPackage(root) {
		root = top[0].Path
	}
	return root, err
}

func loadFolder(root filetree.Path) (*Problem, error) {
	confined, err := root.Confined()
	if err != nil {
		return nil, err
	}
	_, hasCatalogue := catalogueIn(root)
	switch {
	// A catalogue may name files anywhere, so it does not count inside a package.
	case hasCatalogue && !root.Join("problem.yaml").Present() && !root.Join(polygon.FileName).Present():
		return loadOnlyProblem(root)
	case icpc.IsPackage(confined):
		return loadICPC(confined)
	case root.Join(polygon.FileName).Present():
		return loadPolygon(confined)
	}
	return loadPlainFolder(root)
}

func loadOnlyProblem(root filetree.Path) (*Problem, error) {
	entries, err := listCatalogue(root)
	if err != nil {
		return nil, err
	}
	if len(entries) != 1 {
		var ids []string
		for _, entry := range entries {
			ids = append(ids, entry.ID)
		}
		return nil, fmt.Errorf("%s describes %d problems (%s): pass it as --problems and name one by its id",
			root, len(entries), message.List(ids))
	}
	return entries[0].Load()
}

func loadPlainFolder(root filetree.Path) (*Problem, error) {
	tests, warnings, err := readTestFolder(root, false)
	if err != nil {
		return nil, err
	}
	name := filetree.Printable(root.Base())
	return &Problem{
		ID: name, Title: name, Dir: root.Disk(),
		Limits: defaultLimits, Checker: Checker{Kind: Tokens},
		Tests: tests, Warnings: warnings,
	}, nil
}

// readTestFolder returns the tests in and beneath root, in natural order.
func readTestFolder(root filetree.Path, answersOptional bool) (tests []Test, warnings []string, err error) {
	found, warnings, err := testfolder.Read(root, answersOptional)
	for _, t := range found {
		test := Test{Name: t.Name, Sample: t.Sample, Input: fileData{t.Input}, Answer: optionalFile(t.Answer)}
		tests = append(tests, test)
	}
	return tests, warnings, err
}
