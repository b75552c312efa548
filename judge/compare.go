package judge

import (
	"cmp"
	"io"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/textenc"
	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
)

// difference applies a built-in checker. An answer that is not UTF-8 is also
// tried decoded, since sources are, and the reading that matches furthest counts.
func (t *trial) difference(checker problems.Checker, answer, output *io.SectionReader) (*compare.Difference, error) {
	d, err := compare.Compare(checker, answer, output)
	if d == nil {
		return nil, err
	}
	encodings := []string{t.builder.Encoding}
	if t.submission != nil && t.submission.Encoding() != "" {
		encodings = slices.Insert(encodings, 0, t.submission.Encoding())
	}
	for _, encoding := range encodings {
		if d, err = t.differenceIn(encoding, checker, answer, output, d); d == nil {
			break
		}
	}
	return d, err
}

// differenceIn returns known unless the answer, read in the encoding, matches at least as far.
func (t *trial) differenceIn(encoding string, checker problems.Checker, answer, output *io.SectionReader, known *compare.Difference) (*compare.Difference, error) {
	decoded := spool.New(t.cache.WorkDir())
	defer decoded.Close()
	isText, err := textenc.Recode(decoded, answer, encoding)
	if err != nil {
		return nil, err
	}
	if !isText {
		return known, nil
	}
	d, err := compare.Compare(checker, decoded.Reader(), output)
	if d != nil && cmp.Or(d.Line-known.Line, d.Token-known.Token) < 0 {
		return known, nil
	}
	return d, err
}
