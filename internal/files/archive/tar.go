package archive

import (
	"archive/tar"
	"bufio"
	"bytes"
	"compress/bzip2"
	"compress/gzip"
	"errors"
	"io"
)

const (
	tarBlock      = 512
	tarMark       = "ustar"
	tarMarkOffset = 257
)

var errNotTar = causeError{errors.New("it holds no tar archive with files in it: unpack it, or pack it as a zip")}

func (u *unpacker) plainTar(r *io.SectionReader) error { return u.tar(bufio.NewReader(r)) }

func (u *unpacker) bzip2Tar(r *io.SectionReader) error { return u.tar(bzip2.NewReader(r)) }

func (u *unpacker) gzipTar(r *io.SectionReader) error {
	stream, err := gzip.NewReader(r)
	if err != nil {
		return err
	}
	return u.tar(stream)
}

// tar bounds the whole stream, as headers and padding can be compressed as well as content can.
func (u *unpacker) tar(stream io.Reader) error {
	const perEntry, padding = 8 * tarBlock, 1 << 20
	bounded := &io.LimitedReader{R: stream, N: u.limits.Size + int64(u.limits.Entries)*perEntry + padding}
	buffered := bufio.NewReader(bounded)
	head, err := buffered.Peek(tarBlock)
	if !bytes.Contains(head, []byte(tarMark)) && (err == nil || errors.Is(err, io.EOF)) {
		return errNotTar
	}
	if err == nil {
		err = u.tarEntries(tar.NewReader(buffered))
	}
	if err == nil {
		_, err = io.Copy(io.Discard, buffered) // The checksum of a compressed stream comes last.
	}
	if bounded.N <= 0 {
		return u.limits.tooLarge()
	}
	return err
}

func (u *unpacker) tarEntries(r *tar.Reader) error {
	for {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		switch h.Typeflag {
		case tar.TypeSymlink:
			err = u.addLink(h.Name, h.Linkname)
		case tar.TypeLink:
			err = u.addCopy(h.Name, h.Linkname)
		case tar.TypeReg, tar.TypeDir, tar.TypeGNUSparse:
			err = u.add(entry{name: h.Name, mode: h.FileInfo().Mode(), size: uint64(h.Size), modified: h.ModTime}, r)
		}
		if err != nil {
			return err
		}
	}
}
