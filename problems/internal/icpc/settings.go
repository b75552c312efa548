package icpc

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

// Settings are what testdata.yaml, test_group.yaml or a test's own file says.
type Settings struct {
	InputArgs, OutputArgs Args
	// Args are the submission's.
	Args Words

	// The legacy way of scoring.
	StopAtFailure            bool
	CustomGrader             bool
	GraderFlags              strictyaml.At[Words]
	AcceptScore, RejectScore float64
	Bounds                   Range

	// Own is not inherited.
	Own OwnSettings
}

// OwnSettings are the settings that a folder does not pass on to those beneath it.
type OwnSettings struct {
	// UsesLegacy and usesNew say which way of scoring the file has keys for.
	UsesLegacy, UsesNew bool
	// IsDraft says that the settings are under the key "scoring", as in drafts of the format.
	IsDraft     bool
	MaxScore    strictyaml.At[string]
	Aggregation strictyaml.At[string]
	Requires    strictyaml.At[Words]
}

// Defaults are the settings of a package that states none.
var Defaults = Settings{StopAtFailure: true, AcceptScore: 1, Bounds: Range{math.Inf(-1), math.Inf(1)}}

// Range bounds a score. Either end may be infinite.
type Range struct{ Low, High float64 }

// UnmarshalNode accepts one number or two.
func (r *Range) UnmarshalNode(node strictyaml.Node) error {
	var ends Words
	if err := strictyaml.Decode(node, &ends); err != nil {
		return err
	}
	if len(ends) == 1 || len(ends) == 2 {
		low, lowErr := strconv.ParseFloat(ends[0], 64)
		high, highErr := strconv.ParseFloat(ends[len(ends)-1], 64)
		if lowErr == nil && highErr == nil && low <= high {
			*r = Range{low, high}
			return nil
		}
	}
	return fmt.Errorf("%.40q is not a range of scores: give the lowest and then the highest", strings.Join(ends, " "))
}

// readSettings returns the inherited settings s with those of file, which need not exist, applied. It accepts the
// keys of every version, as packages mix them.
func (p *Package) readSettings(file filetree.Path, s Settings) (Settings, error) {
	k := p.ReadKeys(file)
	for _, suffix := range []string{"flags", "args"} {
		Take(k, "input_validator_"+suffix, &s.InputArgs)
		Take(k, "output_validator_"+suffix, &s.OutputArgs)
	}
	s.Own = OwnSettings{}
	for _, given := range []bool{
		takeSwitch(k, "on_reject", "break", "continue", &s.StopAtFailure),
		takeSwitch(k, "grading", "custom", "default", &s.CustomGrader),
		Take(k, "grader_flags", &s.GraderFlags), Take(k, "range", &s.Bounds),
		Take(k, "accept_score", &s.AcceptScore), Take(k, "reject_score", &s.RejectScore),
	} {
		s.Own.UsesLegacy = s.Own.UsesLegacy || given
	}
	for _, given := range []bool{
		Take(k, "max_score", &s.Own.MaxScore), Take(k, "score_aggregation", &s.Own.Aggregation),
		Take(k, "require_pass", &s.Own.Requires),
	} {
		s.Own.UsesNew = s.Own.UsesNew || given
	}
	var args strictyaml.At[Words]
	if Take(k, "args", &args) {
		s.Args = args.Value
	}
	if strings.Contains(strings.Join(args.Value, ""), "\x00") {
		k.Fail(args.Pos.Errorf("an argument holds a NUL character, which no program can be given: remove it"))
	}
	if node, given := k.node("static_validation_score"); given {
		k.Fail(message.Unsupported(node.Pos(), "a static validator"))
	}
	if node, given := k.node("scoring"); given {
		draft := KeysOf(node)
		Take(draft, "score", &s.Own.MaxScore)
		Take(draft, "aggregation", &s.Own.Aggregation)
		Take(draft, "require_pass", &s.Own.Requires)
		s.Own.UsesNew, s.Own.IsDraft = true, true
		k.Fail(p.Finish(draft))
	}
	return s, p.Finish(k, "full_feedback", "hint", "description", "input_visualizer_args", "output_visualizer_args",
		"static_validator_args", "answer_validator_args")
}

// takeSwitch reads a key whose value must be the word on or the word off.
func takeSwitch(k *Keys, key, on, off string, into *bool) (given bool) {
	var word strictyaml.At[string]
	if !Take(k, key, &word) {
		return false
	}
	*into = word.Value == on
	if word.Value != on && word.Value != off {
		k.Fail(word.Pos.Errorf("%s is %.40q: write %s or %s", key, word.Value, on, off))
	}
	return true
}
