package archive

import (
	"errors"
	"io"

	"github.com/nwaples/rardecode/v2"
)

// maxDictionary bounds the memory that an archive may ask for to decompress it.
const maxDictionary = 256 << 20

func (u *unpacker) rar(r *io.SectionReader) error {
	reader, err := rardecode.NewReader(r, rardecode.MaxDictionarySize(maxDictionary))
	for err == nil {
		var h *rardecode.FileHeader
		if h, err = reader.Next(); errors.Is(err, io.EOF) {
			return nil
		}
		if err == nil {
			err = u.addRAR(h, reader)
		}
	}
	if errors.Is(err, rardecode.ErrArchiveEncrypted) || errors.Is(err, rardecode.ErrArchivedFileEncrypted) {
		return errEncrypted
	}
	return err
}

func (u *unpacker) addRAR(h *rardecode.FileHeader, content io.Reader) error {
	switch {
	case h.Encrypted:
		return errEncrypted
	case h.LinkType == rardecode.LinkTypeHardLink || h.LinkType == rardecode.LinkTypeFileCopy:
		return u.addCopy(h.Name, h.LinkTarget)
	case h.LinkType != rardecode.LinkTypeNone:
		return u.addLink(h.Name, h.LinkTarget)
	case h.IsDir:
		return u.add(entry{name: h.Name + "/"}, io.LimitReader(content, 0))
	}
	return u.add(entry{name: h.Name, mode: h.Mode(), size: uint64(h.UnPackedSize), modified: h.ModificationTime}, content)
}
