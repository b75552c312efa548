package problems

import (
	"fmt"
	"time"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

var defaultLimits = Limits{Time: 2 * time.Second, Memory: 256 << 20}

// Load reads the one problem at path. That is a problems.yaml of exactly one
// problem, a folder that holds such a file, or a plain folder of NAME.in files
// with NAME.ans or NAME.out.
func Load(path string) (*Problem, error) {
	root, err := filetree.OnDisk(path)
	if err != nil {
		return nil, err
	}
	info, err := root.Stat()
	if err != nil {
		return nil, err
	}
	_, hasCatalogue := catalogueIn(root)
	switch {
	case hasCatalogue || !info.IsDir() && hasExtension(root.Base(), ".yaml", ".yml"):
		return loadOnlyProblem(root)
	case !info.IsDir():
		return nil, fmt.Errorf("%s is not a problem: name a folder of tests, or a %s", root, catalogueName)
	case root.Join("problem.yaml").Exists() || root.Join("problem.xml").Exists():
		// Taking its tests alone would drop its limits and checker, and so change verdicts.
		return nil, fmt.Errorf("%s holds problem.yaml or problem.xml, and ICPC and Polygon packages are not supported: "+
			"name its folder of tests, or describe it in a %s", root, catalogueName)
	}
	return loadPlainFolder(root)
}

func loadOnlyProblem(root filetree.Path) (*Problem, error) {
	catalogue, err := loadCatalogue(root)
	if err != nil {
		return nil, err
	}
	if len(catalogue.Problems) != 1 {
		return nil, fmt.Errorf("%s describes %d problems (%s): pass it as --problems and name one by its id",
			root, len(catalogue.Problems), listed(catalogue.ids()))
	}
	return catalogue.Problems[0], nil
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
