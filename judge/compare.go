package judge

import (
	"cmp"
	"io"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
)

// difference applies a built-in checker. An output that does not match the answer's bytes is compared
// with the answer decoded. A source that was converted to UTF-8 prints converted literals, so the answer
// is read in the source's encoding. With no such source, it is read like any other file.
func (t *judging) difference(
	checker problems.Checker, origin compare.Origin, answer, output *io.SectionReader,
) (*compare.Difference, error) {
	furthest, err := origin.Compare(checker, answer, output)
	if furthest == nil {
		return nil, err
	}
	own, err := textenc.EncodingOf(io.NewSectionReader(answer, 0, answer.Size()), t.builder.Encoding)
	if err != nil {
		return nil, err
	}
	var encodings []string
	if t.submission != nil {
		encodings = t.submission.Encodings()
	}
	converted := len(encodings) > 0
	if !converted && own != "" {
		encodings = []string{own}
	}
	for _, encoding := range encodings {
		d, found, err := t.decodedDifference(encoding, checker, origin, answer, output)
		switch {
		case err != nil:
			return nil, err
		case found.Binary, found.Lossy && !converted: // a converted literal has lost the same bytes
			continue
		case d == nil:
			return nil, nil
		case own != "" && cmp.Or(d.Line-furthest.Line, d.Token-furthest.Token) >= 0:
			furthest = d // an answer in UTF-8 is always quoted as it is
		}
	}
	return furthest, nil
}

// decodedDifference compares the output with the answer read in an encoding.
func (t *judging) decodedDifference(
	encoding string, checker problems.Checker, origin compare.Origin, answer, output *io.SectionReader,
) (*compare.Difference, textenc.Conversion, error) {
	decoded := spool.New(t.cache.WorkDir())
	defer decoded.Close()
	found, err := textenc.Convert(decoded, io.NewSectionReader(answer, 0, answer.Size()), encoding)
	if err != nil {
		return nil, found, err
	}
	d, err := origin.Compare(checker, decoded.Reader(), output)
	return d, found, err
}
