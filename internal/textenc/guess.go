package textenc

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// What one character adds to the score of a reading. The same bytes are often
// valid in several encodings, so only how usual the characters are can decide.
const (
	invalid  = -8
	rare     = -2
	ordinary = 2
	frequent = 6
)

// sampleSize bounds how much of a file is scored.
const sampleSize = 16 << 10

// Characters that are frequent in prose and in comments on programs.
const (
	frequentHangul = "이다는을를의에가하고한지로기서은사도리자수시대어나인아들그게해일정있없것면만으부전상라제주보과와" +
		"구여적소장우요니습합입력출값배열문함변개번째최단거경탐색방향좌표위치크작같때경확초화선언반복종료결계산" +
		"저현재음행칸물불벽범체큐넣빼찾안녕세된되할까않모두각중간내스트드프루래및더후말답케테동너비깊우길점노연순호글름학"
	frequentHanzi = "的一是不了在有人这中大为上个我以要他时来用们生到作地于出就分对成会可主发年动同工也能下过子说产种面而方后" +
		"多定行学法所得经十三之进着等部度家里如水化高自二理起小现实加量都两体制机当使点从本去把性好应开合还因由其" +
		"然前外天四日那义事平形相全表间样与关各重新线内数正心反你明看原又么利比或但第向道此变条只没结解问意建无系" +
		"输入读取组算计果值最短路径搜索队列初始判断否边界返回函循环遍历记录位置坐标步图节答案题代码字符串排序求和世文注释测试"
	frequentKanji = "日本人大年出入力中一二三数値最小短時間行列配計算結果場合探索初期化関変文字読込表示回答問題解処理判定" +
		"位置方向上下左右前後次現在終了開始使用確認距離経路幅優先深世界語"
	frequentLatin = "àáâãäåæçèéêëìíîïñòóôõöøùúûüßœšžÀÁÄÅÇÉÈÍÑÓÖØÚÜ¡¿‘’“”„–—…€£°±²³×÷«»©·µ§ºª½•\u00a0"
)

// guess picks the encoding in which data, which is not valid UTF-8, reads best.
func guess(data []byte) charset {
	start := slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
	sample := data[max(start-1, 0):min(start+sampleSize, len(data))]
	if mostlyUTF8(sample) {
		return brokenUTF8
	}
	best, most := windows1252, scoreLatin(sample)
	for _, s := range scripts {
		if score := s.score(sample); score > most {
			best, most = s.charset, score
		}
	}
	return best
}

// mostlyUTF8 spots UTF-8 that a stray byte has spoiled.
func mostlyUTF8(data []byte) bool {
	good, bad := 0, 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			bad++
		} else if r >= utf8.RuneSelf {
			good++
		}
	}
	return good > 3*bad
}

// script is an encoding of two bytes a character. Its standard puts the
// characters in everyday use in one range of codes.
type script struct {
	charset
	frequent string
	everyday func(lead, trail byte) bool
}

var scripts = []script{
	{cp949, frequentHangul, func(lead, trail byte) bool {
		return trail >= 0xa1 && (lead >= 0xb0 && lead <= 0xc8 || lead >= 0xa1 && lead <= 0xa4)
	}},
	{gbk, frequentHanzi, func(lead, trail byte) bool {
		return trail >= 0xa1 && (lead >= 0xb0 && lead <= 0xd7 || lead >= 0xa1 && lead <= 0xa3)
	}},
	{shiftJIS, frequentKanji, func(lead, _ byte) bool {
		return lead >= 0x81 && lead <= 0x83 || lead >= 0x88 && lead <= 0x98
	}},
}

func (s script) score(data []byte) int {
	total, encoder := 0, s.codec.NewEncoder()
	for _, r := range string(s.decode(data)) {
		if r < utf8.RuneSelf {
			continue
		}
		code, err := encoder.String(string(r))
		switch {
		case r == utf8.RuneError || err != nil:
			total += invalid
		case len(code) != 2 || !s.everyday(code[0], code[1]):
			total += rare
		case strings.ContainsRune(s.frequent, r) || unicode.In(r, unicode.Hiragana, unicode.Katakana):
			total += frequent
		default:
			total += ordinary
		}
	}
	return total
}

// scoreLatin rewards accents and punctuation that stand among ASCII, alone or
// as a pair within a word. Longer runs are what other scripts look like.
func scoreLatin(data []byte) int {
	total := 0
	for word := range bytes.FieldsSeq(windows1252.decode(data)) {
		runs := bytes.FieldsFunc(word, func(r rune) bool { return r < utf8.RuneSelf })
		inWord := bytes.ContainsFunc(word, func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) })
		for _, run := range runs {
			length := utf8.RuneCount(run)
			usual := len(bytes.Trim(run, frequentLatin)) == 0
			switch {
			case usual && length == 1:
				total += ordinary + 1
			case usual && length == 2 && inWord:
				total += 2 * ordinary
			default:
				total += rare * length
			}
		}
	}
	return total
}

// IsGuess reports whether a from that [Decode] returned, when given no
// encoding, rests on a guess and so may be wrong.
func IsGuess(from string) bool {
	return from == windows1252.name || from == brokenUTF8.name ||
		slices.ContainsFunc(scripts, func(s script) bool { return s.name == from })
}
