package memcheck

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"path"
	"strings"
)

// valgrindError is an error of Valgrind's XML protocol, version 4.
type valgrindError struct {
	Kind   string `xml:"kind"`
	What   string `xml:"what"`
	Leaked int64  `xml:"xwhat>leakedbytes"`
	Stacks []struct {
		Frames []struct {
			Dir  string `xml:"dir"`
			File string `xml:"file"`
			Line int    `xml:"line"`
		} `xml:"frame"`
	} `xml:"stack"`
}

var valgrindKinds = map[string]string{
	"UninitCondition": "it uses a value that was never initialised",
	"UninitValue":     "it uses a value that was never initialised",
	"SyscallParam":    "it gives the system a value that was never initialised, or an invalid pointer",
	"InvalidRead":     "it reads memory that is not its own",
	"InvalidWrite":    "it writes to memory that is not its own",
	"InvalidJump":     "it calls an invalid function pointer",
	"InvalidFree":     "it frees memory that was not allocated, or frees it twice",
	"MismatchedFree":  mismatchedFree,
	"Overlap":         overlappingCopy,
}

// readValgrind reads the logs of all processes. They are not whole documents, as Valgrind stops at the first error.
func readValgrind(log string) (*Finding, error) {
	start := strings.Index(log, "<error>")
	if start < 0 {
		gaveUp := strings.Contains(log, "</valgrindoutput>") && !strings.Contains(log, "<state>FINISHED")
		if gaveUp || !strings.Contains(log, "<state>") {
			return nil, errors.New("it could not run the program")
		}
		return nil, nil
	}
	var found valgrindError
	decoder := xml.NewDecoder(strings.NewReader(strings.ToValidUTF8(log[start:], "\uFFFD")))
	if err := decoder.Decode(&found); err != nil {
		return nil, fmt.Errorf("its log cannot be read: %w", err)
	}
	finding := &Finding{What: cmp.Or(valgrindKinds[found.Kind], "it misuses memory ("+cmp.Or(found.What, found.Kind)+")")}
	if strings.HasPrefix(found.Kind, "Leak_") {
		finding.What = fmt.Sprintf("it leaks %d bytes: what is allocated here is never freed", found.Leaked)
	}
	if len(found.Stacks) > 0 {
		for _, frame := range found.Stacks[0].Frames {
			finding.Stack = append(finding.Stack, Frame{path.Join(frame.Dir, frame.File), frame.Line})
		}
	}
	return finding, nil
}
