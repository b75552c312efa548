package problems

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/icpc"
)

// readProcedure returns a test's arguments and the files of its .files folder.
func (l *icpcLoader) readProcedure(c *icpc.Case) (Procedure, error) {
	procedure := Procedure{Args: c.Settings.Args}
	if c.Files == nil {
		return procedure, nil
	}
	err := filetree.Walker{Visit: func(entry filetree.Entry) error {
		file, err := readTestFile(entry.Name, entry.Path, false, l.p.Checker)
		l.testFileBytes += len(file.Data)
		if l.testFileBytes > maxTestFileBytes {
			return fmt.Errorf("%s: the .files folders are past the limit of %s for a problem: "+
				"put what all tests share in include/default, and large inputs in the .in files",
				entry, units.FormatSize(maxTestFileBytes))
		}
		procedure.Files = append(procedure.Files, file)
		return err
	}}.Walk(*c.Files)
	return procedure, err
}
