package problems

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

const domjudgeName = "domjudge-problem.ini"

// icpcAmount is a count of seconds or MiB, or a ratio. It is zero when not stated.
type icpcAmount float64

func (a *icpcAmount) UnmarshalText(text []byte) error {
	value, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	if err != nil || !(value >= 1e-3 && value <= 1<<20) {
		return fmt.Errorf("%.40q is not a limit: give a plain number from 0.001 to 1048576, such as 2 or 1.5", strings.TrimSpace(string(text)))
	}
	*a = icpcAmount(value)
	return nil
}

func (a icpcAmount) seconds() time.Duration { return time.Duration(math.Round(float64(a) * 1e9)) }
func (a icpcAmount) mebibytes() int64       { return int64(a * (1 << 20)) }

type icpcLimits struct {
	time, resolution, multiplier, margin icpcAmount
	memory, output, validationTime       icpcAmount
}

func (l *icpcLoader) readLimits(k *icpcKeys) error {
	limits := &l.spec.limits
	takeKey(k, "time_limit", &limits.time)
	takeKey(k, "time_resolution", &limits.resolution)
	takeKey(k, "time_multiplier", &limits.multiplier)
	takeKey(k, "time_safety_margin", &limits.margin)
	takeKey(k, "memory", &limits.memory)
	takeKey(k, "output", &limits.output)
	takeKey(k, "validation_time", &limits.validationTime)
	if node, given := k.node("time_multipliers"); given {
		ratios := keysOf(node)
		takeKey(ratios, "ac_to_time_limit", &limits.multiplier)
		takeKey(ratios, "time_limit_to_tle", &limits.margin)
		k.fail(l.finish(ratios))
	}
	for _, key := range []string{"code", "compilation_time", "compilation_memory", "validation_memory", "validation_output"} {
		if node, given := k.node(key); given {
			l.warn("%s: the judge's own limit takes the place of %s", node.Pos(), key)
		}
	}
	for _, key := range []string{"time", "memory_limit"} {
		if node, given := k.node(key); given {
			k.fail(node.Pos().Errorf("unknown limit %q: write time_limit in seconds, or memory in MiB", key))
		}
	}
	return l.finish(k, "validation_passes")
}

// readDOMjudge reads the two files that DOMjudge adds to the format.
func (l *icpcLoader) readDOMjudge() error {
	if file := l.root.Join(".timelimit"); file.Present() {
		text, err := readICPCText(file)
		if err == nil {
			err = l.offerTime(strictyaml.Position{File: file.String()}, text)
		}
		if err != nil {
			return err
		}
	}
	file := l.root.Join(domjudgeName)
	if !file.Present() {
		return nil
	}
	text, err := readICPCText(file)
	for i, line := range strings.Split(text, "\n") {
		key, value, _ := strings.Cut(line, "=")
		at := strictyaml.Position{File: file.String(), Line: i + 1, Column: 1}
		if value = iniValue(value); value != "" {
			err = cmp.Or(err, l.readDOMjudgeKey(at, strings.TrimSpace(key), value))
		}
	}
	return err
}

// iniValue drops the quotes round a value, and a comment after it.
func iniValue(written string) string {
	written = strings.TrimSpace(written)
	end := ";"
	if strings.HasPrefix(written, `"`) || strings.HasPrefix(written, "'") {
		written, end = written[1:], written[:1]
	}
	value, _, _ := strings.Cut(written, end)
	return strings.TrimSpace(value)
}

func (l *icpcLoader) readDOMjudgeKey(at strictyaml.Position, key, value string) error {
	switch key {
	case "name":
		l.p.Title = cmp.Or(l.p.Title, value)
	case "timelimit":
		return l.offerTime(at, value)
	case "special_compare_args":
		if !l.spec.flags.IsSet() {
			l.spec.flags = strictyaml.At[icpcWords]{Value: strings.Fields(value), Pos: at}
		}
	case "special_compare", "special_run":
		// In a package that brings its validator, this is only the server's name for it.
		if key != "special_"+value && !l.hasCustomValidator() {
			return unsupported(at, key+", which names a program on a DOMjudge server,")
		}
	}
	return nil
}

// offerTime keeps the first time limit that the package states.
func (l *icpcLoader) offerTime(at strictyaml.Position, text string) error {
	var offered icpcAmount
	if err := offered.UnmarshalText([]byte(text)); err != nil {
		return at.Wrap(err)
	}
	if l.spec.limits.time = cmp.Or(l.spec.limits.time, offered); l.spec.limits.time != offered {
		l.warn("%s: the time limit of %g s is ignored, as the package also states %g s", at, offered, l.spec.limits.time)
	}
	return nil
}

func (l *icpcLoader) setLimits() error {
	stated, multiplier, margin := l.spec.limits, icpcAmount(2), icpcAmount(1.5)
	if l.spec.legacy {
		multiplier, margin = 5, 2
	}
	l.p.Timing = Timing{
		Multiplier: float64(cmp.Or(stated.multiplier, multiplier)),
		Margin:     float64(cmp.Or(stated.margin, margin)),
		Resolution: cmp.Or(stated.resolution, 1).seconds(),
	}
	l.p.Limits = Limits{Time: stated.time.seconds(), Memory: cmp.Or(stated.memory, 2048).mebibytes(), Output: stated.output.mebibytes()}
	if largest := l.data.largestAnswer(); l.p.Limits.Output <= largest {
		l.p.Limits.Output = max(2*largest, 8<<20)
		if stated.output != 0 {
			l.warn("%s: an answer does not fit the output limit, which is raised to %s", l.root, units.FormatSize(l.p.Limits.Output))
		}
	}
	isBare := !l.root.Join("problem.yaml").Present() && !slices.ContainsFunc(l.p.Solutions, func(s Solution) bool { return s.SetsTime })
	if stated.time == 0 && isBare {
		l.p.Limits.Time = defaultLimits.Time
	}
	checked := l.p.Limits
	checked.Time = cmp.Or(checked.Time, time.Second)
	return strictyaml.Position{File: l.root.String()}.Wrap(checked.Validate())
}
