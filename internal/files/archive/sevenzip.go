package archive

// The 7z library allocates whatever a header asks for, and Go cannot recover from running out of memory. So a copy
// of this program reads the archive under limits of its own, and hands it back as a tar.

import (
	"archive/tar"
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"math"
	"os"
	"os/exec"
	"strings"
	"syscall"

	"github.com/bodgit/sevenzip"
)

const (
	// converterName is the name under which the copy is started.
	converterName    = "judge-7z-to-tar"
	converterMemory  = 1 << 30
	converterSeconds = 60

	// The copy's exit codes. Go itself exits with 2 when it is out of memory.
	exitDamaged   = 3
	exitEncrypted = 4
)

func init() {
	if len(os.Args) != 1 || os.Args[0] != converterName {
		return
	}
	err := convertSevenZip(os.Stdout, os.Stdin)
	if failure, ok := errors.AsType[*sevenzip.ReadError](err); ok && failure.Encrypted {
		os.Exit(exitEncrypted)
	}
	if err != nil {
		fmt.Fprintf(os.Stderr, "%.300s", err)
		os.Exit(exitDamaged)
	}
	os.Exit(0)
}

func (u *unpacker) sevenZip(r *io.SectionReader) error {
	self, err := os.Executable()
	if err != nil {
		return causeError{fmt.Errorf("the judge cannot start its reader of 7z archives: %w", err)}
	}
	var message strings.Builder
	converter := &exec.Cmd{Path: self, Args: []string{converterName}, Stdin: r, Stderr: &message}
	stream, err := converter.StdoutPipe()
	if err == nil {
		err = converter.Start()
	}
	if err != nil {
		return causeError{fmt.Errorf("the judge cannot start its reader of 7z archives: %w", err)}
	}
	err = u.tar(stream)
	stream.Close() // This ends a converter that is still writing.
	exit := converter.Wait()
	switch code := converter.ProcessState.ExitCode(); {
	case exit == nil || errors.As(err, new(LimitError)):
		return err
	case code == exitEncrypted:
		return errEncrypted
	case code == exitDamaged:
		return errors.New(message.String())
	}
	return causeError{errors.New("it is damaged, or takes too much memory or time to unpack: pack it as a zip")}
}

func convertSevenZip(out io.Writer, in io.Reader) error {
	// A limit that cannot be set is already lower, or is one that this system lacks.
	_ = syscall.Setrlimit(syscall.RLIMIT_DATA, &syscall.Rlimit{Cur: converterMemory, Max: converterMemory})
	_ = syscall.Setrlimit(syscall.RLIMIT_CPU, &syscall.Rlimit{Cur: converterSeconds, Max: converterSeconds})
	data, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	reader, err := sevenzip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	buffered := bufio.NewWriter(out)
	w := tar.NewWriter(buffered)
	for _, file := range reader.File {
		if err := convertEntry(w, file); err != nil {
			return err
		}
	}
	return errors.Join(w.Close(), buffered.Flush())
}

func convertEntry(w *tar.Writer, file *sevenzip.File) error {
	opened, err := file.Open()
	if err != nil {
		return err
	}
	defer opened.Close()
	checksum := crc32.NewIEEE()
	content := io.TeeReader(opened, checksum)
	header := &tar.Header{Name: file.Name, Mode: int64(file.Mode().Perm()), Format: tar.FormatGNU}
	if file.Mode()&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, maxLinkSize))
		header.Typeflag = tar.TypeSymlink
		header.Linkname = string(target)
		return errors.Join(err, w.WriteHeader(header))
	}
	header.Size = int64(min(file.UncompressedSize, math.MaxInt64))
	if err := w.WriteHeader(header); err != nil {
		return err
	}
	if _, err := io.Copy(w, content); err != nil {
		return err
	}
	// The library leaves this test to its caller. An archive need not state a checksum.
	if file.CRC32 != 0 && file.CRC32 != checksum.Sum32() {
		// Encrypted data now and then decompresses without an error, and the library then does not say that it is.
		return fmt.Errorf("%.200q has the wrong checksum, or cannot be read without a password", file.Name)
	}
	return nil
}
