package pycall

import (
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/pyvalue"
	"github.com/onlinejudge/onlinejudge/judge/internal/compare"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	// The tolerances of a problem without the floats checker. They excuse only rounding errors.
	defaultRelative, defaultAbsolute = 1e-9, 1e-12
	// maxUnmatched bounds the items of a set, or the keys of a dict, that are paired up within the tolerance.
	maxUnmatched = 300
	// maxQuoted and maxShown are how many characters of a value a message and a difference have.
	maxQuoted, maxShown = 80, 1000
)

// Difference says how a returned value differs from the expected one.
type Difference struct {
	Message, Hint string
	// Answer and Output are the two values, shortened.
	Answer, Output string
}

// Compare returns nil if the value in the report equals the expected one.
func Compare(checker problems.Checker, want pyvalue.Value, report Report) *Difference {
	d := &Difference{Answer: shorten(want.String(), maxShown) + "\n"}
	got, err := pyvalue.Parse(report.Text)
	if report.Kind == Unfit || err != nil {
		what := report.Text
		if report.Kind != Unfit {
			what = "a value that cannot be compared"
		}
		d.Message = fmt.Sprintf("returned %s, but %s was expected", what, quote(want))
		d.Output = "<" + what + ">\n"
		d.Hint = hintOnObject(what, want)
		return d
	}
	c := comparer{checker}
	if checker.Kind != problems.Floats {
		c.Absolute, c.Relative = defaultAbsolute, defaultRelative
	}
	m := c.compare(want, got)
	if m == nil {
		return nil
	}
	d.Output = shorten(got.String(), maxShown) + "\n"
	d.Message = fmt.Sprintf("returned %s, but %s was expected", quote(got), quote(want))
	if detail := m.String(); detail != "" {
		d.Message += "; " + detail
	}
	d.Hint = hintOnValue(m, report.Printed)
	if want.Kind == got.Kind && (want.Kind == pyvalue.List || want.Kind == pyvalue.Tuple) && sameItems(want, got) {
		d.Hint = "the items are right, but their order is not"
	}
	return d
}

func quote(v pyvalue.Value) string { return shorten(v.String(), maxQuoted) }

// mismatch is the first place where two values differ.
type mismatch struct {
	// path is a chain of subscripts, such as [0]['a'].
	path      string
	want, got pyvalue.Value
	// item, if set, is an item or a key that only one of the two has. extra says that got has it.
	item  *pyvalue.Value
	extra bool
}

// String adds to a message that has quoted both whole values. It is "" if there is nothing to add.
func (m *mismatch) String() string {
	subject := "the result"
	if m.path != "" {
		subject = "result" + m.path
	}
	switch {
	case m.item != nil && m.extra:
		return fmt.Sprintf("%s should not have %s", subject, quote(*m.item))
	case m.item != nil:
		return fmt.Sprintf("%s lacks %s", subject, quote(*m.item))
	case m.want.Kind == m.got.Kind && len(m.want.Items) != len(m.got.Items):
		return fmt.Sprintf("the length of %s is %d, not %d", subject, len(m.got.Items), len(m.want.Items))
	case m.path != "":
		return fmt.Sprintf("%s is %s, not %s", subject, quote(m.got), quote(m.want))
	}
	return ""
}

type comparer struct{ problems.Checker }

func (c comparer) compare(want, got pyvalue.Value) *mismatch {
	switch {
	case want.IsNumber() && got.IsNumber():
		if c.sameNumber(want, got) {
			return nil
		}
	case want.Kind != got.Kind:
	case want.Kind == pyvalue.Set || want.Kind == pyvalue.Dict:
		return c.compareUnordered(want, got)
	case want.Kind == pyvalue.Str && c.IgnoreCase && strings.EqualFold(want.Text, got.Text):
		return nil
	case want.Text == got.Text && len(want.Items) == len(got.Items):
		for i := range want.Items {
			if m := c.compare(want.Items[i], got.Items[i]); m != nil {
				m.path = fmt.Sprintf("[%d]%s", i, m.path)
				return m
			}
		}
		return nil
	}
	return &mismatch{want: want, got: got}
}

func (c comparer) sameNumber(want, got pyvalue.Value) bool {
	if want.Kind != pyvalue.Float && got.Kind != pyvalue.Float {
		return want.Int.Cmp(got.Int) == 0
	}
	return want.Key() == got.Key() || compare.Near(want.String(), got.String(), c.Absolute, c.Relative)
}

// compareUnordered compares two sets or two dicts. It pairs equal keys first, and then those within the tolerance.
func (c comparer) compareUnordered(want, got pyvalue.Value) *mismatch {
	keyOf := func(item pyvalue.Value) *pyvalue.Value {
		if want.Kind == pyvalue.Dict {
			return &item.Items[0]
		}
		return &item
	}
	unpaired := map[string]pyvalue.Value{}
	for _, item := range got.Items {
		unpaired[keyOf(item).Key()] = item
	}
	var missing []pyvalue.Value
	for _, item := range want.Items {
		key := keyOf(item).Key()
		other, found := unpaired[key]
		delete(unpaired, key)
		if !found {
			missing = append(missing, item)
		} else if want.Kind == pyvalue.Dict {
			if m := c.compare(item.Items[1], other.Items[1]); m != nil {
				m.path = "[" + quote(item.Items[0]) + "]" + m.path
				return m
			}
		}
	}
	extra := slices.DeleteFunc(slices.Clone(got.Items), func(item pyvalue.Value) bool {
		_, isLeft := unpaired[keyOf(item).Key()]
		return !isLeft
	})
	for _, item := range missing {
		at := slices.IndexFunc(extra, func(other pyvalue.Value) bool { return c.compare(item, other) == nil })
		if at < 0 || len(missing) > maxUnmatched {
			return &mismatch{want: want, got: got, item: keyOf(item)}
		}
		extra = slices.Delete(extra, at, at+1)
	}
	if len(extra) > 0 {
		return &mismatch{want: want, got: got, item: keyOf(extra[0]), extra: true}
	}
	return nil
}
