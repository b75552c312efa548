package textenc

import (
	"bytes"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/wlynxg/chardet/probe"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
)

const (
	// sampleSize bounds how much text the detector is given.
	sampleSize = 4 << 10
	// sampleRepeats lifts a single word over the detector's minimum of four frequent characters.
	sampleRepeats = 4
	// noEvidence is the confidence that a probe for Chinese, Japanese or Korean gives when it knows no character.
	noEvidence = 0.11
)

// candidate is an encoding that a file may be guessed to have, with chardet's probe for its language.
type candidate struct {
	charset
	newProbe func() probe.Probe
	// probed is the encoding that the probe reads.
	probed encoding.Encoding
	// weight scales the probe's confidence, and minimum is the confidence below which the candidate is out.
	weight, minimum float64
	// unfamiliar is the confidence in valid text of which the probe knows no character.
	unfamiliar float64
}

// candidates are in order of preference. chardet.Detect would try some thirty, and on the few words that
// a source or a roster holds it often picks a rare one. Its probe for Shift-JIS passes over hiragana, so
// Japanese goes to its probe for EUC-JP.
var candidates = []candidate{
	// The Korean probe expects far more frequent characters than the Chinese one, which would win on names.
	{charset: cp949, newProbe: newKoreanProbe, probed: cp949.codec, weight: 2, unfamiliar: 0.01},
	{charset: gbk, newProbe: newChineseProbe, probed: gbk.codec, weight: 1, unfamiliar: 0.02},
	{charset: shiftJIS, newProbe: newJapaneseProbe, probed: japanese.EUCJP, weight: 1, unfamiliar: 0.03},
	{charset: windows1251, newProbe: newRussianProbe, probed: windows1251.codec, weight: 1, minimum: 0.7},
	{charset: cp866, newProbe: newRussianProbe, probed: windows1251.codec, weight: 1, minimum: 0.7},
	{charset: koi8R, newProbe: newRussianProbe, probed: windows1251.codec, weight: 1, minimum: 0.7},
}

// guessable lists the older encodings that a guess can give.
func guessable() []charset {
	sets := []charset{windows1252}
	for _, c := range candidates {
		sets = append(sets, c.charset)
	}
	return sets
}

var russianModel = sync.OnceValue(probe.NewWindows1251RussianModel)

func newKoreanProbe() probe.Probe   { return probe.NewCP949Probe() }
func newChineseProbe() probe.Probe  { return probe.NewGB2312Probe() }
func newJapaneseProbe() probe.Probe { return probe.NewEUCJPProbe() }

func newRussianProbe() probe.Probe {
	return probe.NewSingleByteCharSetProbe(russianModel(), false, nil)
}

// guess returns the likeliest encoding of data, which is not valid UTF-8.
func guess(data []byte) charset {
	sample := foreignWords(data)
	switch {
	case isDamagedUTF8(sample):
		return brokenUTF8
	case len(sample) == 0 || looksWestern(sample): // The probes panic on empty input.
		return windows1252
	}
	best, highest := windows1252, 0.0
	if hasOnlyShortRuns(sample) {
		highest = 0.05 // above any candidate that is merely valid
	}
	for _, c := range candidates {
		if confidence := c.confidence(sample); confidence > max(highest, c.minimum) {
			best, highest = c.charset, confidence
		}
	}
	return best
}

// confidence is 0 for a sample that is not valid in the encoding.
func (c candidate) confidence(sample []byte) float64 {
	text := string(c.decode(sample))
	if strings.ContainsRune(text, utf8.RuneError) {
		return 0
	}
	if text == strings.ToUpper(text) { // The Russian model knows few pairs of capitals.
		text = strings.ToLower(text)
	}
	input, _ := encoding.ReplaceUnsupported(c.probed.NewEncoder()).String(text)
	p := c.newProbe()
	p.Reset() // The Japanese probe panics if it is fed as constructed.
	p.Feed([]byte(strings.Repeat(input, sampleRepeats)))
	switch confidence := p.GetConfidence(); {
	case confidence != noEvidence:
		return min(c.weight*confidence, 1)
	case strings.ContainsFunc(text, isHalfWidthKana): // Shift-JIS makes these of most stray bytes.
		return 0
	}
	return c.unfamiliar
}

func isHalfWidthKana(r rune) bool { return r >= '\uff61' && r <= '\uff9f' }

// foreignWords returns the words that are not ASCII, so that the code around them does not drown them.
func foreignWords(data []byte) (words []byte) {
	// No candidate has a byte below '@' within a character.
	for word := range bytes.FieldsFuncSeq(data, func(r rune) bool { return r < '@' }) {
		if len(words) >= sampleSize {
			break
		}
		if countASCII(word) < len(word) {
			words = append(append(words, word[:min(len(word), sampleSize)]...), ' ')
		}
	}
	return words
}

func countASCII(data []byte) (n int) {
	for _, b := range data {
		if b < utf8.RuneSelf {
			n++
		}
	}
	return n
}

// isDamagedUTF8 reports UTF-8 with a stray byte, which chardet rules out at that byte.
func isDamagedUTF8(sample []byte) bool {
	valid := bytes.ToValidUTF8(sample, nil)
	return utf8.RuneCount(valid)-countASCII(valid) > 3*(len(sample)-len(valid))
}

// hasOnlyShortRuns reports that at most two bytes in a row are not ASCII, as in words with accents.
func hasOnlyShortRuns(sample []byte) bool {
	for run := range bytes.FieldsFuncSeq(sample, func(r rune) bool { return r < utf8.RuneSelf }) {
		if len(run) > 2 {
			return false
		}
	}
	return true
}

// looksWestern reports words that are mostly ASCII, with accents. It stands in for chardet's
// Western probe, which accepts much Korean and refuses "Größe".
func looksWestern(sample []byte) bool {
	ascii := countASCII(sample)
	return hasOnlyShortRuns(sample) && ascii-bytes.Count(sample, []byte(" ")) > len(sample)-ascii
}
