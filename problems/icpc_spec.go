package problems

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// icpcSpec is what problem.yaml and DOMjudge's files say.
type icpcSpec struct {
	legacy      bool
	scoring     bool
	interactive bool
	// validation is "default" or "custom", or empty when it is not stated.
	validation string
	// validatorScores says that a legacy validator gives the scores.
	validatorScores bool
	lowerIsBetter   bool
	flags           strictyaml.At[icpcWords]
	// grading holds settings of groups, which the oldest packages keep in problem.yaml.
	grading   icpcSettings
	limits    icpcLimits
	constants icpcConstants
}

func (l *icpcLoader) readSpec() error {
	k, s := l.readKeys(l.root.Join("problem.yaml")), &l.spec
	var version strictyaml.At[string]
	takeKey(k, "problem_format_version", &version)
	switch version.Value {
	case "", "legacy", "legacy-icpc":
		s.legacy = true
	case "2025-09", "2025-09-draft", "2023-07-draft", "2023-07":
	default:
		return version.Pos.Errorf("the format version %.40q is not supported: the versions are legacy, legacy-icpc, 2023-07-draft and 2025-09", version.Value)
	}
	for _, key := range []string{"type", "validation"} {
		if node, given := k.node(key); given {
			k.fail(s.readKind(node))
		}
	}
	takeKey(k, "validator_flags", &s.flags)
	takeKey(k, "constants", &s.constants)
	limits, _ := k.node("limits")
	k.fail(l.readLimits(keysOf(limits)))
	s.grading = icpcDefaults
	for _, key := range []string{"grading", "scoring"} {
		grading, _ := k.node(key)
		k.fail(l.readGrading(keysOf(grading)))
	}
	l.readRemarks(&icpcKeys{entries: k.entries})
	for _, key := range []string{"validator", "libraries"} {
		if node, given := k.node(key); given {
			k.fail(unsupported(node.Pos(), "the obsolete key "+key))
		}
	}
	for _, key := range []string{"time_limit", "timelimit", "memory", "memory_limit", "time_multiplier", "output_validator_flags", "output_validator_args"} {
		if node, given := k.node(key); given {
			k.fail(node.Pos().Errorf("%s has no place here, and verdicts may depend on it: limits go under limits, and a validator's flags in validator_flags", key))
		}
	}
	return l.finish(k, "name", "uuid", "version", "author", "credits", "source", "source_url", "license", "rights_owner",
		"keywords", "embargo_until", "embargo-until", "languages", "allow_file_writing")
}

// readRemarks reads the keys that no verdict rests on, so a fault in them is no error.
func (l *icpcLoader) readRemarks(k *icpcKeys) {
	name, _ := k.node("name")
	title := name.Text()
	var names map[string]string
	if name.IsMapping() && takeKey(k, "name", &names) && len(names) > 0 {
		title = cmp.Or(names["en"], names[slices.Min(slices.Collect(maps.Keys(names)))])
	}
	l.p.Title = strings.Join(strings.Fields(title), " ")
	if node, given := k.node("languages"); given && node.Text() != "all" {
		l.warn("%s: the list of languages is not enforced", node.Pos())
	}
}

// readKind reads type or validation. Tools put the same words in either.
func (s *icpcSpec) readKind(node strictyaml.Node) error {
	words, err := kindWords(node)
	if err != nil {
		return err
	}
	known := []string{"pass-fail", "scoring", "interactive", "default", "custom", "score"}
	for _, word := range words {
		switch word {
		case "pass-fail":
		case "scoring":
			s.scoring = true
		case "interactive":
			s.interactive, s.validation = true, "custom"
		case "default", "custom":
			s.validation = word
		case "score":
			s.validatorScores = true
		case "multi-pass", "multipass", "submit-answer":
			return unsupported(node.Pos(), "a "+word+" problem")
		default:
			return node.Pos().Errorf("unknown word %.40q%s: the words are %s", word, suggest.Hint(word, known), listed(known))
		}
	}
	return nil
}

// kindWords also reads the mapping of switches that early drafts had for validation.
func kindWords(node strictyaml.Node) (words icpcWords, err error) {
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

func (l *icpcLoader) readGrading(k *icpcKeys) error {
	var objective, onReject strictyaml.At[string]
	if takeKey(k, "objective", &objective) && objective.Value == "min" {
		l.spec.lowerIsBetter = true
		l.warn("%s: a lower score is better here, though reports show scores as they are", objective.Pos)
	}
	takeKey(k, "accept_score", &l.spec.grading.accept)
	takeKey(k, "reject_score", &l.spec.grading.reject)
	takeKey(k, "range", &l.spec.grading.bounds)
	if takeKey(k, "on_reject", &onReject) {
		l.spec.grading.stop = onReject.Value != "grade"
	}
	if node, given := k.node("custom_scoring"); given && strings.EqualFold(node.Text(), "true") {
		l.spec.validatorScores = true
	}
	return l.finish(k, "show_test_data_groups")
}

// icpcConstants maps "name" and "name.variant" to their text.
type icpcConstants map[string]string

var constantUse = regexp.MustCompile(`\{\{([\w.]+)\}\}|\\constant\{([\w.]+)\}`)

func (c *icpcConstants) UnmarshalNode(node strictyaml.Node) error {
	*c = icpcConstants{}
	entries, err := node.Entries()
	for _, entry := range entries {
		variants := map[string]string{"value": entry.Value.Text()}
		if !entry.Value.IsScalar() {
			err = cmp.Or(err, strictyaml.Decode(entry.Value, &variants))
		}
		for variant, text := range variants {
			(*c)[entry.Key.Text()+"."+variant] = text
		}
		(*c)[entry.Key.Text()] = variants["value"]
	}
	return err
}

// expand leaves the uses of unknown names as they are.
func (c icpcConstants) expand(text []byte) []byte {
	if len(c) == 0 {
		return text
	}
	return constantUse.ReplaceAllFunc(text, func(use []byte) []byte {
		names := constantUse.FindSubmatch(use)
		if value, known := c[string(names[1])+string(names[2])]; known {
			return []byte(value)
		}
		return use
	})
}
