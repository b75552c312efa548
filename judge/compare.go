package judge

import (
	"cmp"
	"io"

	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/judge/internal/spool"
	"github.com/onlinejudge/onlinejudge/problems"
)

// difference applies a built-in checker. Sources are converted to UTF-8, so an answer that
// is not ASCII is also tried in its other readings, and the one that matches furthest counts.
func (t *judging) difference(checker problems.Checker, answer, output *io.SectionReader) (*compare.Difference, error) {
	d, err := compare.Compare(checker, answer, output)
	if d == nil {
		return nil, err
	}
	var sources []string
	if t.submission != nil {
		sources = t.submission.Encodings()
	}
	readings, err := textenc.Readings(answer, sources, t.builder.Encoding)
	for _, reading := range readings {
		if d, err = t.differenceIn(reading, checker, answer, output, d); d == nil {
			break
		}
	}
	return d, err
}

// differenceIn returns known unless the reading matches at least as far. A fallback must match whole.
func (t *judging) differenceIn(
	reading textenc.Reading, checker problems.Checker, answer, output *io.SectionReader, known *compare.Difference,
) (*compare.Difference, error) {
	decoded := spool.New(t.cache.WorkDir())
	defer decoded.Close()
	isText, err := reading.Write(decoded, answer)
	if err != nil {
		return nil, err
	}
	if !isText {
		return known, nil
	}
	d, err := compare.Compare(checker, decoded.Reader(), output)
	if d != nil && (reading.Fallback || cmp.Or(d.Line-known.Line, d.Token-known.Token) < 0) {
		return known, nil
	}
	return d, err
}
