package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

// servedFlagsFile is beside the database, and holds a [servedFlags].
const servedFlagsFile = "served-with.json"

// servedFlags are the flags of the last "judge serve" that change how problems are found and judged. Only the commands
// that read a served folder use them. The paths are absolute.
type servedFlags struct {
	Version   int    `json:"version"`
	Problems  string `json:"problems,omitempty"`
	Languages string `json:"languages,omitempty"`
	Python    string `json:"python,omitempty"`
	Encoding  string `json:"encoding,omitempty"`
}

// recordServedFlags only warns of a failure, so that a server starts on a full disk. The caller must have opened the
// contest in dir.
func recordServedFlags(c *cli.Context, dir string) {
	data, err := json.Marshal(servedFlags{
		Version:   1,
		Problems:  absolute(c.String("problems")),
		Languages: absolute(cmp.Or(c.String("languages"), system.UserLanguageFile())),
		Python:    c.String("python"),
		Encoding:  c.String("encoding"),
	})
	if err == nil {
		err = atomicfile.File{Path: filepath.Join(folder.DataIn(dir), servedFlagsFile), Mode: 0o600}.WriteBytes(data)
	}
	if err != nil {
		warn("a backup will not know of --problems and --languages: " + err.Error())
	}
}

// readServedFlags returns no flags for a contest that has no record of them.
func readServedFlags(dir string) (flags servedFlags, err error) {
	path := filepath.Join(folder.DataIn(dir), servedFlagsFile)
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return flags, nil
	}
	if err == nil && (json.Unmarshal(data, &flags) != nil || flags.Version != 1) {
		err = invalidf("%s is damaged, or from a newer judge; delete it, or serve the folder again", path)
	}
	return flags, err
}

// absolute returns a path from the root that leads where path does, or "" for "".
func absolute(path string) string {
	if path == "" || filepath.IsAbs(path) {
		return path
	}
	// The links of the working folder are resolved first, as ".." leads to its real parent.
	here, _ := os.Getwd() // Without a working folder no relative path opens, and that error is reported.
	here, _ = filepath.EvalSymlinks(here)
	return filepath.Join(here, path)
}
