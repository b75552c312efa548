package problems

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Limits on one program. The size leaves room for a ready executable.
const (
	maxProgramSize  = 64 << 20
	maxProgramFiles = 1000
)

// ReadProgram reads one file, or a folder of sources, of at most 64 MiB and
// 1,000 files. In a folder it skips hidden files, editors' backups and the
// output of build tools, and refuses a link that leads outside.
func ReadProgram(path string) (Program, error) {
	root, err := filetree.OnDisk(path)
	if err != nil {
		return Program{}, err
	}
	files, err := readFiles(root)
	if err != nil {
		return Program{}, err
	}
	return Program{Name: path, Files: files}, nil
}

// ReadTool is [ReadProgram] for a setter's own program. A C or C++ source
// brings along the headers beside it, and testlib.h decides the protocol.
func ReadTool(path string) (Tool, error) {
	root, err := filetree.OnDisk(path)
	if err != nil {
		return Tool{}, err
	}
	files, err := readWithHeaders(root)
	tool := Tool{Command: Command{Program: Program{Name: path, Files: files}.withScripts()}, Protocol: ICPC}
	if usesTestlib(files) {
		tool.Protocol = Testlib
	}
	if err == nil {
		err = checkCTD(root.String(), tool.Program)
	}
	return tool, err
}

// checkCTD returns an error if the program is a Checktestdata script that does not parse. name is for the message.
func checkCTD(name string, program Program) (err error) {
	if len(program.Files) == 1 && inputformat.IsCTD(program.Files[0].Name) {
		_, err = inputformat.ParseCTD(name, program.Files[0].Data)
	}
	return err
}

func readFiles(root filetree.Path) ([]File, error) {
	entries, err := listSources(root)
	if err != nil {
		return nil, err
	}
	tooLarge := fmt.Errorf("%s is over the limit of %s for a program: leave out data and build output",
		root, units.FormatSize(maxProgramSize))
	files := make([]File, len(entries))
	left := int64(maxProgramSize)
	for i, entry := range entries {
		if info, err := entry.Stat(); err == nil && info.Size() > left {
			return nil, tooLarge
		}
		data, err := entry.ReadAtMost(left + 1)
		if err != nil {
			return nil, err
		}
		left -= int64(len(data))
		if left < 0 {
			return nil, tooLarge
		}
		files[i] = File{Name: entry.Name, Data: data}
	}
	slices.SortFunc(files, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return files, nil
}

func listSources(root filetree.Path) ([]filetree.Entry, error) {
	info, err := root.Stat()
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []filetree.Entry{{Path: root, Name: root.Base()}}, nil
	}
	var entries []filetree.Entry
	err = filetree.Walker{
		Confined: true,
		SkipDirs: []string{"node_modules", "target"},
		Visit: func(entry filetree.Entry) error {
			if len(entries) == maxProgramFiles {
				return fmt.Errorf("%s holds more than the limit of %d files for a program: keep only its sources there",
					root, maxProgramFiles)
			}
			entries = append(entries, entry)
			return nil
		},
	}.Walk(root)
	if err == nil && len(entries) == 0 {
		err = fmt.Errorf("%s holds no source files: name a file, or a folder that has some", root)
	}
	return entries, err
}
