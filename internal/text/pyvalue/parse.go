package pyvalue

import (
	"errors"
	"fmt"
	"math"
	"math/big"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

const (
	// MaxSize is the length in bytes of the longest literal.
	MaxSize = 2 << 20
	// MaxDepth is how many containers may lie one within another.
	MaxDepth = 100
	// maxDigits bounds a decimal integer. A hexadecimal one may be longer.
	maxDigits = 100_000
)

var (
	numberStart = lazyregexp.New(`^(?:0[xXoObB][\da-fA-F_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][+-]?\d+)?)`)
	nameStart   = lazyregexp.New(`^[\pL_][\pL\pM\pN_]*`)
	constants   = map[string]Value{
		"None": {Kind: None}, "True": {Kind: Bool, Int: big.NewInt(1)}, "False": {Kind: Bool, Int: big.NewInt(0)},
		"inf": {Kind: Float, Float: math.Inf(1)}, "nan": {Kind: Float, Float: math.NaN()},
	}
	// respellings are what other languages write for Python's constants.
	respellings = map[string]string{"true": "True", "false": "False", "none": "None", "null": "None"}
)

// Parse reads a literal. It also accepts set(), frozenset(...), inf, nan and float('inf').
func Parse(text string) (Value, error) {
	if len(text) > MaxSize {
		return Value{}, fmt.Errorf("it is longer than %d MiB", MaxSize>>20)
	}
	if !utf8.ValidString(text) {
		return Value{}, errors.New("it is not UTF-8")
	}
	p := parser{rest: text}
	v, err := p.value()
	if err == nil && p.take(",") { // a tuple without parentheses
		v = Value{Kind: Tuple, Items: []Value{v}}
		for more := true; more && err == nil && !p.atEnd(); more = p.take(",") {
			var item Value
			item, err = p.value()
			v.Items = append(v.Items, item)
		}
	}
	if err == nil && !p.atEnd() {
		err = p.expected("the end of the value")
	}
	return v, err
}

type parser struct {
	rest  string
	depth int
}

// atEnd skips white space and comments, and reports whether nothing follows.
func (p *parser) atEnd() bool {
	for {
		p.rest = strings.TrimLeft(p.rest, " \t\r\n")
		if !strings.HasPrefix(p.rest, "#") {
			return p.rest == ""
		}
		_, p.rest, _ = strings.Cut(p.rest, "\n")
	}
}

// take skips the token if it comes next.
func (p *parser) take(token string) (found bool) {
	p.atEnd()
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

func (p *parser) expected(what string) error {
	if p.atEnd() {
		return fmt.Errorf("it ends where %s should be", what)
	}
	return fmt.Errorf("it has %.20q where %s should be", p.rest, what)
}

func (p *parser) value() (Value, error) {
	switch {
	case p.take("["):
		return p.container(List)
	case p.take("("):
		return p.container(Tuple)
	case p.take("{"):
		return p.container(Dict)
	case p.take("-"):
		v, err := p.number()
		return negate(v), err
	case p.take("+"), p.rest != "" && strings.IndexByte("0123456789.", p.rest[0]) >= 0:
		return p.number()
	case p.atString():
		return p.text()
	}
	return p.named()
}

func negate(v Value) Value {
	if v.Kind == Int {
		return Value{Kind: Int, Int: new(big.Int).Neg(v.Int)}
	}
	return Value{Kind: Float, Float: -v.Float}
}

func (p *parser) number() (Value, error) {
	if p.take("inf") {
		return constants["inf"], nil
	}
	word := numberStart.FindString(p.rest)
	if word == "" {
		return Value{}, p.expected("a number")
	}
	p.rest = p.rest[len(word):]
	isDecimal := !strings.ContainsAny(word[:min(len(word), 2)], "xXoObB")
	if len(word) > maxDigits && !strings.HasPrefix(word, "0x") {
		return Value{}, fmt.Errorf("a number has more than %d digits", maxDigits)
	}
	if isDecimal && strings.ContainsAny(word, ".eE") {
		if f, err := strconv.ParseFloat(word, 64); err == nil || errors.Is(err, strconv.ErrRange) {
			return Value{Kind: Float, Float: f}, nil
		}
	} else if n, ok := new(big.Int).SetString(word, 0); ok && (!isDecimal || word[0] != '0' || n.Sign() == 0) {
		return Value{Kind: Int, Int: n}, nil
	}
	return Value{}, fmt.Errorf("%.20s is not a number as Python writes one", word)
}

// named reads a value that starts with a name.
func (p *parser) named() (Value, error) {
	name := nameStart.FindString(p.rest)
	if name == "" {
		return Value{}, p.expected("a value")
	}
	p.rest = p.rest[len(name):]
	if v, ok := constants[name]; ok {
		return v, nil
	}
	if right, ok := respellings[strings.ToLower(name)]; ok {
		return Value{}, fmt.Errorf("%s is spelt %s in Python", name, right)
	}
	if !p.take("(") {
		return Value{}, fmt.Errorf(`%.40s is a name; a string needs quotes of its own, as in "'%.40s'"`, name, name)
	}
	if name == "set" || name == "frozenset" || name == "float" {
		args, err := p.container(Tuple)
		switch {
		case err != nil:
			return Value{}, err
		case name != "float" && args.Kind == Set:
			return args, nil
		case name != "float" && (args.Kind == List || args.Kind == Tuple),
			name != "float" && args.Kind == Dict && len(args.Items) == 0:
			return withoutRepeats(Value{Kind: Set, Items: args.Items})
		case name == "float" && args.Kind == Str:
			if f, err := strconv.ParseFloat(args.Text, 64); err == nil {
				return Value{Kind: Float, Float: f}, nil
			}
		}
	}
	return Value{}, fmt.Errorf("%.40s(...) would have to be computed; write its result", name)
}

// container reads what follows an opening bracket. A Dict may turn out to be a Set, and a Tuple to be one
// value in parentheses.
func (p *parser) container(kind Kind) (Value, error) {
	p.depth++
	defer func() { p.depth-- }()
	if p.depth > 2*MaxDepth+2 { // frozenset({...}) has two brackets for one container
		return Value{}, fmt.Errorf("it is nested more than %d deep", MaxDepth)
	}
	v, closer := Value{Kind: kind}, brackets[kind][1:]
	for !p.take(closer) {
		item, err := p.item(&v)
		if err != nil {
			return v, err
		}
		v.Items = append(v.Items, item)
		if p.take(",") {
			continue
		}
		if !p.take(closer) {
			return v, p.expected("a comma or " + closer)
		}
		if kind == Tuple && len(v.Items) == 1 {
			return item, nil
		}
		break
	}
	if kind == Dict {
		return withoutRepeats(v)
	}
	return v, nil
}

// item reads the next item of a container. It makes a Dict a Set if the first item has no colon.
func (p *parser) item(container *Value) (Value, error) {
	item, err := p.value()
	switch {
	case err != nil || container.Kind != Dict:
	case p.take(":"):
		value, err := p.value()
		return Value{Kind: Tuple, Items: []Value{item, value}}, err
	case len(container.Items) == 0:
		container.Kind = Set
	default:
		err = p.expected("a colon")
	}
	return item, err
}

// withoutRepeats keeps the last of a Set's equal items, or of a Dict's items with equal keys.
func withoutRepeats(v Value) (Value, error) {
	unique, places := Value{Kind: v.Kind}, map[string]int{}
	for _, item := range v.Items {
		hashed := item
		if v.Kind == Dict {
			hashed = item.Items[0]
		}
		if !isHashable(hashed) {
			return v, errors.New("a list or a dict cannot be in a set, or be a key")
		}
		key := hashed.Key()
		if at, seen := places[key]; seen {
			unique.Items[at] = item
			continue
		}
		places[key] = len(unique.Items)
		unique.Items = append(unique.Items, item)
	}
	if v.Kind == Set {
		unique.key = unique.Key()
	}
	return unique, nil
}

func isHashable(v Value) bool {
	if v.Kind == Tuple {
		return !slices.ContainsFunc(v.Items, func(item Value) bool { return !isHashable(item) })
	}
	return v.Kind != List && v.Kind != Dict
}
