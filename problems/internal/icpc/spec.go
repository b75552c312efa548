package icpc

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/problems/internal/message"
)

// Spec is what problem.yaml and DOMjudge's files say.
type Spec struct {
	Legacy      bool
	Scoring     bool
	Interactive bool
	MultiPass   bool
	OutputOnly  bool
	// Is2025 says that the rules on names, output and files that version 2025-09 brought apply.
	Is2025 bool
	// ReadOnly says that submissions may not write files.
	ReadOnly bool
	// validation is "default" or "custom", or empty when it is not stated.
	validation string
	// ValidatorScores says that a legacy validator gives the scores.
	ValidatorScores bool
	LowerIsBetter   bool
	Flags           strictyaml.At[Words]
	// grading holds settings of groups, which the oldest packages keep in problem.yaml.
	grading   Settings
	Limits    Limits
	Constants Constants
}

// ReadSpec reads problem.yaml into p.Spec and p.Title.
func (p *Package) ReadSpec() error {
	k := p.ReadKeys(p.Root.Join("problem.yaml"))
	s := &p.Spec
	var version strictyaml.At[string]
	Take(k, "problem_format_version", &version)
	switch version.Value {
	case "", "legacy", "legacy-icpc":
		s.Legacy = true
	case "2025-09", "2025-09-draft":
		s.Is2025 = true
		p.ignoreInvalidNames()
	case "2023-07-draft", "2023-07":
	default:
		return version.Pos.Errorf("the format version %.40q is not supported: "+
			"the versions are legacy, legacy-icpc, 2023-07-draft and 2025-09", version.Value)
	}
	for _, key := range []string{"type", "validation"} {
		if node, given := k.node(key); given {
			k.Fail(s.readKind(node))
		}
	}
	mayWrite := !s.Is2025
	if !s.Legacy {
		Take(k, "allow_file_writing", &mayWrite)
	}
	s.ReadOnly = !mayWrite
	Take(k, "validator_flags", &s.Flags)
	Take(k, "constants", &s.Constants)
	limits, _ := k.node("limits")
	k.Fail(p.readLimits(KeysOf(limits)))
	s.grading = Defaults
	for _, key := range []string{"grading", "scoring"} {
		grading, _ := k.node(key)
		k.Fail(p.readGrading(KeysOf(grading)))
	}
	p.readMetadata(&Keys{Entries: k.Entries})
	for _, key := range []string{"validator", "libraries"} {
		if node, given := k.node(key); given {
			k.Fail(message.Unsupported(node.Pos(), "the obsolete key "+key))
		}
	}
	misplaced := []string{
		"time_limit", "timelimit", "memory", "memory_limit", "time_multiplier",
		"output_validator_flags", "output_validator_args",
	}
	for _, key := range misplaced {
		if node, given := k.node(key); given {
			k.Fail(node.Pos().Errorf("%s has no place here, and verdicts may depend on it: "+
				"limits go under limits, and a validator's flags in validator_flags", key))
		}
	}
	return p.Finish(k, "name", "uuid", "version", "author", "credits", "source", "source_url", "license",
		"rights_owner", "keywords", "embargo_until", "embargo-until", "languages", "allow_file_writing")
}

// readMetadata reads the keys that no verdict depends on. The caller ignores errors in them.
func (p *Package) readMetadata(k *Keys) {
	name, _ := k.node("name")
	title := name.Text()
	var names map[string]string
	if name.IsMapping() && Take(k, "name", &names) && len(names) > 0 {
		p.Names = names
		title = cmp.Or(names["en"], names[slices.Min(slices.Collect(maps.Keys(names)))])
	}
	p.Title = strings.Join(strings.Fields(title), " ")
	p.Credits = readCredits(k)
	if node, given := k.node("languages"); given && node.Text() != "all" {
		p.Warn("%s: the list of languages is not enforced", node.Pos())
	}
}

// readKind reads the key "type" or "validation". Tools put the same words in either.
func (s *Spec) readKind(node strictyaml.Node) error {
	words, err := kindWords(node)
	if err != nil {
		return err
	}
	known := []string{"pass-fail", "scoring", "interactive", "multi-pass", "submit-answer", "default", "custom", "score"}
	for _, word := range words {
		switch word {
		case "pass-fail":
		case "scoring":
			s.Scoring = true
		case "interactive":
			s.Interactive = true
			s.validation = "custom"
		case "default", "custom":
			s.validation = word
		case "score":
			s.ValidatorScores = true
		case "multi-pass", "multipass":
			s.MultiPass = true
		case "submit-answer":
			s.OutputOnly = true
		default:
			return node.Pos().Errorf("unknown word %.40q%s: the words are %s",
				word, suggest.Hint(word, known), message.List(known))
		}
	}
	if s.OutputOnly && (s.Interactive || s.MultiPass) {
		return node.Pos().Errorf("a submit-answer problem runs no program, and so cannot be interactive or multi-pass: " +
			"remove one of the words")
	}
	return nil
}

// kindWords returns the words of "type" or "validation". Early drafts wrote them as a mapping to booleans.
func kindWords(node strictyaml.Node) (words Words, err error) {
	if !node.IsMapping() {
		err = strictyaml.Decode(node, &words)
		return words, err
	}
	var switches map[string]bool
	err = strictyaml.Decode(node, &switches)
	for _, word := range slices.Sorted(maps.Keys(switches)) {
		if switches[word] {
			words = append(words, word, "custom")
		}
	}
	return words, err
}

func (p *Package) readGrading(k *Keys) error {
	var objective, onReject strictyaml.At[string]
	if Take(k, "objective", &objective) && objective.Value == "min" {
		p.Spec.LowerIsBetter = true
		p.Warn("%s: a lower score is better here, though reports show scores as they are", objective.Pos)
	}
	Take(k, "accept_score", &p.Spec.grading.AcceptScore)
	Take(k, "reject_score", &p.Spec.grading.RejectScore)
	Take(k, "range", &p.Spec.grading.Bounds)
	if Take(k, "on_reject", &onReject) {
		p.Spec.grading.StopAtFailure = onReject.Value != "grade"
	}
	if node, given := k.node("custom_scoring"); given && strings.EqualFold(node.Text(), "true") {
		p.Spec.ValidatorScores = true
	}
	return p.Finish(k, "show_test_data_groups")
}
