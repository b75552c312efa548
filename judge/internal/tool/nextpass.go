package tool

// This file carries a test of a multi-pass problem from one pass to the next.

import (
	"bytes"
	"os"
	"path/filepath"
)

// nextPassFile is the feedback file in which a tool writes the input of the next pass.
const nextPassFile = "nextpass.in"

// HasNextPass reports whether the tool's last run left an input for another pass.
func (d *TestDir) HasNextPass() bool {
	_, err := os.Lstat(filepath.Join(d.path(feedbackCopy), nextPassFile))
	return err == nil
}

// StartNextPass makes the input that the tool wrote the test's, and returns it. Later runs of a tool start with
// the other feedback files. They get copies, so that a run can be repeated.
func (d *TestDir) StartNextPass() ([]byte, error) {
	path := filepath.Join(d.path(feedbackCopy), nextPassFile)
	input, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	for _, done := range []string{path, d.path(earlierFeedback)} {
		if err := os.RemoveAll(done); err != nil {
			return nil, err
		}
	}
	if err := os.Rename(d.path(feedbackCopy), d.path(earlierFeedback)); err != nil {
		return nil, err
	}
	d.isLaterPass = true
	return input, d.write(inputFile, bytes.NewReader(input))
}
