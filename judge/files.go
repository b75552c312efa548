package judge

// This file gives a run the files of its test, and collects those that it writes.

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"slices"

	"github.com/onlinejudge/onlinejudge/judge/internal/workfiles"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// runSetup is how a program is run on a test, apart from its arguments. The zero value uses the standard
// streams and no files, and expects the exit code 0.
type runSetup struct {
	IO    problems.IO
	Files []problems.TestFile
	// Written names the files that the program must write.
	Written []string
	// Stale names those of them that must not be there at the start. A submission may hold one from a trial run.
	Stale    []string
	ExitCode int
}

func setupOf(job Job, procedure problems.Procedure) runSetup {
	setup := runSetup{IO: job.IO, Files: procedure.Files, ExitCode: procedure.ExitCode}
	for _, file := range procedure.ExpectFiles {
		setup.Written = append(setup.Written, file.Name)
	}
	if job.IO.Output != "" {
		setup.Written = append(setup.Written, job.IO.Output)
	}
	setup.Stale = slices.Clone(setup.Written)
	for _, included := range job.Include {
		for _, file := range included {
			setup.Stale = slices.DeleteFunc(setup.Stale, func(name string) bool { return name == file.Name })
		}
	}
	return setup
}

func (s runSetup) usesFiles() bool { return s.IO.Input != "" || len(s.Files)+len(s.Written) > 0 }

// key is a part of a cache key. It is empty for the zero value.
func (s runSetup) key() string {
	if !s.usesFiles() && s.ExitCode == 0 {
		return ""
	}
	data, _ := json.Marshal(s) // It holds only strings, bytes and integers.
	return NewBlob(data).Hash
}

// stageFiles makes spec start with the setup's files, and keep what it writes. The caller must remove the folder.
func (e *Engine) stageFiles(spec *sandbox.Spec, setup runSetup, input Blob) (*workfiles.Folder, error) {
	var files []workfiles.File
	for _, file := range setup.Files {
		files = append(files, workfiles.FileOf(file.Name, file.Data))
	}
	if setup.IO.Input != "" {
		data, err := e.blobs.open(input)
		if err != nil {
			return nil, err
		}
		files = append(files, workfiles.File{Name: setup.IO.Input, Data: data})
	}
	folder, err := workfiles.Stage(e.cache.WorkDir(), spec, files, setup.Stale)
	if err == nil && len(setup.Written) > 0 {
		spec.CopyOut = folder.Out
	}
	return folder, err
}

// executeWith is [Engine.execute] with the setup's files.
func (e *Engine) executeWith(ctx context.Context, spec sandbox.Spec, setup runSetup, input Blob, run *execution) error {
	if !setup.usesFiles() {
		return e.execute(ctx, spec, input, run)
	}
	if setup.IO.Output != "" {
		spec.Limits.Disk += max(spec.Limits.Output-scratchSize/2, 0) // Half of the folder is left for other files.
	}
	folder, err := e.stageFiles(&spec, setup, input)
	if err != nil {
		return err
	}
	if setup.IO.Input != "" {
		input = Blob{}
	}
	err = e.execute(ctx, spec, input, run)
	run.files = folder
	run.outputFile = setup.IO.Output
	if err != nil || run.outputFile == "" {
		return err
	}
	output, err := run.output()
	if run.Exceeded == sandbox.DiskLimit || err == nil && output.Size() > spec.Limits.Output {
		run.Exceeded = sandbox.OutputLimit
	}
	return err
}

// output returns what is compared with the answer: the standard output, or the problem's output file. That is
// empty if the run did not write it.
func (x *execution) output() (*io.SectionReader, error) {
	if x.outputFile == "" {
		return x.stdout.Reader(), nil
	}
	data, err := x.files.Open(x.outputFile)
	if errors.Is(err, fs.ErrNotExist) {
		return workfiles.FileOf(x.outputFile, nil).Data, nil
	}
	return data, err
}

// missingOutput says that the run did not write the problem's output file, or returns "". A program that is
// meant to exit with an error need not write it.
func (x *execution) missingOutput(wantedCode int) string {
	if x.outputFile == "" || wantedCode != 0 {
		return ""
	}
	message := x.files.Missing(x.outputFile)
	if message != "" && x.stdout.Reader().Size() > 0 {
		message += x.adviceOnEmptyOutput()
	}
	return message
}

// adviceOnEmptyOutput returns text to append to the message of a run that put nothing in the output file.
func (x *execution) adviceOnEmptyOutput() string {
	if x.stdout.Reader().Size() == 0 {
		return "; the file is empty: close or flush it before the program ends"
	}
	return "; it printed to standard output, but this problem's output goes to " + x.outputFile
}
