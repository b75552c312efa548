package problems

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// icpcSettings are what testdata.yaml, test_group.yaml or a test's own file says.
type icpcSettings struct {
	inputArgs, outputArgs icpcArgs

	// The legacy way of scoring.
	stop           bool
	customGrader   bool
	graderFlags    strictyaml.At[icpcWords]
	accept, reject float64
	bounds         icpcRange

	// own is not inherited.
	own icpcOwnSettings
}

type icpcOwnSettings struct {
	// usesLegacy and usesNew say which way of scoring the file has keys for.
	usesLegacy, usesNew bool
	// isDraft says that they are under the key scoring, as drafts had them.
	isDraft     bool
	maxScore    strictyaml.At[string]
	aggregation strictyaml.At[string]
	requires    strictyaml.At[icpcWords]
}

var icpcDefaults = icpcSettings{stop: true, accept: 1, bounds: icpcRange{math.Inf(-1), math.Inf(1)}}

// icpcRange bounds a score. Either end may be infinite.
type icpcRange struct{ low, high float64 }

func (r *icpcRange) UnmarshalNode(node strictyaml.Node) error {
	var ends icpcWords
	if err := strictyaml.Decode(node, &ends); err != nil {
		return err
	}
	if len(ends) == 1 || len(ends) == 2 {
		low, lowErr := strconv.ParseFloat(ends[0], 64)
		high, highErr := strconv.ParseFloat(ends[len(ends)-1], 64)
		if lowErr == nil && highErr == nil && low <= high {
			*r = icpcRange{low, high}
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a range of scores: give the lowest and then the highest", strings.Join(ends, " "))
}

// readSettings lays a file, which need not exist, over the settings that it inherits.
// Each version's keys are read in all, as packages mix them.
func (l *icpcLoader) readSettings(file filetree.Path, s icpcSettings) (icpcSettings, error) {
	k := l.readKeys(file)
	for _, suffix := range []string{"flags", "args"} {
		takeKey(k, "input_validator_"+suffix, &s.inputArgs)
		takeKey(k, "output_validator_"+suffix, &s.outputArgs)
	}
	s.own = icpcOwnSettings{}
	for _, given := range []bool{
		takeSwitch(k, "on_reject", "break", "continue", &s.stop), takeSwitch(k, "grading", "custom", "default", &s.customGrader),
		takeKey(k, "grader_flags", &s.graderFlags), takeKey(k, "range", &s.bounds),
		takeKey(k, "accept_score", &s.accept), takeKey(k, "reject_score", &s.reject),
	} {
		s.own.usesLegacy = s.own.usesLegacy || given
	}
	for _, given := range []bool{
		takeKey(k, "max_score", &s.own.maxScore), takeKey(k, "score_aggregation", &s.own.aggregation),
		takeKey(k, "require_pass", &s.own.requires),
	} {
		s.own.usesNew = s.own.usesNew || given
	}
	var args strictyaml.At[icpcWords]
	if takeKey(k, "args", &args) && len(args.Value) > 0 {
		k.fail(unsupported(args.Pos, "giving args to the submission"))
	}
	if node, given := k.node("static_validation_score"); given {
		k.fail(unsupported(node.Pos(), "a static validator"))
	}
	if node, given := k.node("scoring"); given {
		draft := keysOf(node)
		takeKey(draft, "score", &s.own.maxScore)
		takeKey(draft, "aggregation", &s.own.aggregation)
		takeKey(draft, "require_pass", &s.own.requires)
		s.own.usesNew, s.own.isDraft = true, true
		k.fail(l.finish(draft))
	}
	return s, l.finish(k, "full_feedback", "hint", "description", "input_visualizer_args", "output_visualizer_args",
		"static_validator_args", "answer_validator_args")
}

// takeSwitch reads a key that has one of two words.
func takeSwitch(k *icpcKeys, key, on, off string, into *bool) (given bool) {
	var word strictyaml.At[string]
	if !takeKey(k, key, &word) {
		return false
	}
	if *into = word.Value == on; !*into && word.Value != off {
		k.fail(word.Pos.Errorf("%s is %.40q: write %s or %s", key, word.Value, on, off))
	}
	return true
}
