// Package pyvalue reads, writes and compares Python's built-in values, written as literals.
package pyvalue

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Kind is the type of a value, named as a message would name it.
type Kind string

// The kinds. A frozenset is a Set.
const (
	None  Kind = "None"
	Bool  Kind = "a bool"
	Int   Kind = "an int"
	Float Kind = "a float"
	Str   Kind = "a string"
	Bytes Kind = "bytes"
	List  Kind = "a list"
	Tuple Kind = "a tuple"
	Set   Kind = "a set"
	Dict  Kind = "a dict"
)

// Value is one Python value. Values share their parts, so none may be changed.
type Value struct {
	Kind Kind
	// Int is the value of an Int, and 0 or 1 for a Bool.
	Int   *big.Int
	Float float64
	// Text is the content of a Str or of Bytes. A lone surrogate is encoded as UTF-8 would encode its number.
	Text string
	// Items are those of a List, a Tuple or a Set. For a Dict, each is a Tuple of a key and its value.
	Items []Value

	// key, unless empty, is the result of Key. Without it, reading sets within sets would take quadratic time.
	key string
}

// IsNumber reports whether v is a Bool, an Int or a Float.
func (v Value) IsNumber() bool { return v.Kind == Bool || v.Kind == Int || v.Kind == Float }

var brackets = map[Kind]string{List: "[]", Tuple: "()", Set: "{}", Dict: "{}"}

// String writes the value as a Python expression on one line.
func (v Value) String() string {
	var b strings.Builder
	v.write(&b, false)
	return b.String()
}

// write writes the value. If hashed is set, it is within a key or a set, where a set must be a frozenset.
func (v Value) write(b *strings.Builder, hashed bool) {
	switch {
	case v.Kind == Set && len(v.Items) == 0 && !hashed:
		b.WriteString("set()")
	case v.Kind == Set && hashed:
		b.WriteString("frozenset(")
		v.write(b, false)
		b.WriteString(")")
	case brackets[v.Kind] != "":
		b.WriteByte(brackets[v.Kind][0])
		v.writeItems(b, hashed || v.Kind == Set)
		b.WriteByte(brackets[v.Kind][1])
	default:
		b.WriteString(v.scalar())
	}
}

func (v Value) writeItems(b *strings.Builder, hashed bool) {
	for i, item := range v.Items {
		if i > 0 {
			b.WriteString(", ")
		}
		if v.Kind != Dict {
			item.write(b, hashed)
			continue
		}
		item.Items[0].write(b, true)
		b.WriteString(": ")
		item.Items[1].write(b, false)
	}
	if v.Kind == Tuple && len(v.Items) == 1 {
		b.WriteByte(',')
	}
}

func (v Value) scalar() string {
	switch {
	case v.Kind == Bool && v.Int.Sign() == 0:
		return "False"
	case v.Kind == Bool:
		return "True"
	case v.Kind == Int && v.Int.BitLen() > 3*maxDigits: // Decimal takes more than linear time.
		return fmt.Sprintf("%#x", v.Int)
	case v.Kind == Int:
		return v.Int.String()
	case v.Kind == Float:
		return formatFloat(v.Float)
	case v.Kind == Str:
		return quote(v.Text, false)
	case v.Kind == Bytes:
		return "b" + quote(v.Text, true)
	}
	return "None"
}

func formatFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "float('nan')"
	case math.IsInf(f, 1):
		return "float('inf')"
	case math.IsInf(f, -1):
		return "float('-inf')"
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

func quote(text string, isBytes bool) string {
	mark := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		mark = '"'
	}
	var b strings.Builder
	b.WriteRune(mark)
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		if isBytes {
			r, size = rune(text[0]), 1
		} else if r == utf8.RuneError && size == 1 && len(text) >= 3 { // a surrogate
			r, size = 0xD000|rune(text[1]&0x3F)<<6|rune(text[2]&0x3F), 3
		}
		text = text[size:]
		switch at := strings.IndexRune("\n\r\t", r); {
		case r == mark || r == '\\':
			b.WriteString(`\` + string(r))
		case at >= 0:
			b.WriteString(`\` + "nrt"[at:at+1])
		case unicode.IsPrint(r) && (!isBytes || r < utf8.RuneSelf):
			b.WriteRune(r)
		case r <= 0xFF:
			fmt.Fprintf(&b, `\x%02x`, r)
		case r <= 0xFFFF:
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			fmt.Fprintf(&b, `\U%08x`, r)
		}
	}
	b.WriteRune(mark)
	return b.String()
}

// Key is the same for two values exactly when Python finds them equal, except that nan equals itself.
func (v Value) Key() string {
	switch {
	case v.key != "":
		return v.key
	case v.Kind == Bool || v.Kind == Int:
		return v.Int.Text(16)
	case v.Kind == Float && v.Float == math.Trunc(v.Float) && !math.IsInf(v.Float, 0):
		whole, _ := big.NewFloat(v.Float).Int(nil)
		return whole.Text(16)
	case v.Kind == Float:
		return "~" + v.scalar()
	case brackets[v.Kind] == "":
		return v.scalar()
	}
	keys := make([]string, len(v.Items))
	for i, item := range v.Items {
		keys[i] = item.Key()
	}
	if v.Kind == Set || v.Kind == Dict {
		slices.Sort(keys)
	}
	hash := sha256.Sum256([]byte(string(v.Kind) + ":" + strings.Join(keys, ",")))
	return "#" + string(hash[:])
}
