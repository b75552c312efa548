package icpc

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// maxContestDepth is how far above a package the folder of its contest may be.
const maxContestDepth = 3

// contestMarks are the names that show a folder to be that of a contest.
var contestMarks = []string{"contest.yaml", "problems.yaml", "problemset.yaml", ".git"}

// ContestFolder returns the folder on the disk of the contest that the package in root is part of, or "".
// That is the outermost near folder that has one of contestMarks, or else the parent if it holds another package.
// It is never the user's home folder, nor one above it.
func ContestFolder(root filetree.Path) (contest string) {
	own, err := filepath.EvalSymlinks(root.Disk())
	if root.Disk() == "" || err != nil {
		return ""
	}
	home, _ := os.UserHomeDir() // without one, there is none to keep out of
	home, _ = filepath.EvalSymlinks(home)
	dir := own
	for depth := range maxContestDepth {
		dir = filepath.Dir(dir)
		if dir == home || dir == filepath.Dir(dir) {
			break
		}
		folder, _ := filetree.OnDisk(dir) // it fails only for a relative path
		isMarked := slices.ContainsFunc(contestMarks, func(name string) bool { return folder.Join(name).Present() })
		if isMarked || depth == 0 && holdsOtherPackage(folder, filepath.Base(own)) {
			contest = dir
		}
	}
	return contest
}

func holdsOtherPackage(folder filetree.Path, own string) bool {
	entries, _ := folder.List() // a folder that cannot be listed shows no package
	return slices.ContainsFunc(entries, func(entry filetree.Entry) bool {
		return entry.Name != own && entry.Join("problem.yaml").Present()
	})
}
