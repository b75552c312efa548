package inputformat

import (
	"bytes"
	"encoding/hex"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// pythonDriver prints 1 or 0 for each line of a format's name and an input, so that one process checks them all.
const pythonDriver = `import sys, validator
for line in sys.stdin:
    name, data = line.split(":")
    print(int(validator.violation(validator.FORMATS[name], bytes.fromhex(data)) is None), end="")
`

// pythonConditions are each tried on random values of operandsFormat. Many overflow or have no value on some.
var pythonConditions = []string{
	"a + b > 0", "a - b > 0", "a * b > 0", "a / b >= -1", "a % b == -1 or a % b == 0", "a ^ b > 1", "abs(a) > 1", "-a < 2",
	"gcd(a, b) != 1", "prime(a)", "min(a, b, 2) == b", "max(a, x) == b", "a == b * 1.0", "if(a < b, a, x) > 0",
	"if(a < b, 1 / a, 2) > 0", "(a < b) == (x < y)", "a < b <= 3", "not a < b", "x + y == 0.3", "x / y > 1", "x % y > 0.1",
	"x ^ b > 1", "x ^ 5 == x * x * x * x * x", "x ^ -2 == 1 / x / x", "x ^ 0.5 > y", "abs(x - y) <= 0.1", "10.0 ^ 300 * a > 0",
	"l[b] > 0", "sum(l) > 0", "min(l) < max(l)", "count(l, a) > 0", "len(l) == len(s)", "s < w", `s[b] == "\"`,
	`count(s, w) == 1`, `w == "é"`, "all(i, 0..len(l)-1, any(j, 0..i, l[j] > l[i]))", "any(i, a..min(b, a+3), i == 2)",
}

const operandsFormat = `
- line: {a: -9223372036854775807-1..9223372036854775807, b: -9223372036854775807-1..9223372036854775807}
- line: {x: {values: -9..9, places: 0..2}, y: {values: -9..9, places: 0..2}, w: [a, ab, é]}
- line: {l: {values: -9223372036854775807-1..9223372036854775807, count: 0..3}}
- line: {s: {chars: 'ab\]^', length: 0..3}}
`

func randomOperands(random *rand.Rand) []byte {
	pick := func(words string) string {
		all := strings.Fields(words)
		return all[random.IntN(len(all))]
	}
	integer := func() string {
		return pick("0 1 1 -1 2 2 -2 3 -7 37 62 63 64 3215031751 4294967296 9007199254740993 9007199254740992 " +
			"2305843009213693951 9223372036854775807 -9223372036854775808")
	}
	const decimals = "0 -0.0 0.1 0.2 0.3 -0.3 0.07 1 -1 1.1 2.25 -8.99"
	list := []string{integer(), integer(), integer()}[:random.IntN(4)]
	return fmt.Appendf(nil, "%s %s\n%s %s %s\n%s\n%s\n", integer(), integer(), pick(decimals), pick(decimals),
		pick("a ab é"), strings.Join(list, " "), strings.Trim(pick(`_ a ab b \ a\] ^`), "_"))
}

// pythonFormats are small, so that a random edit often gives another valid input or breaks just one rule.
// Each may have constraints.
var pythonFormats = [][]string{
	{"- line: {n: 3..7}\n- polygon: {points: n, values: 0..3, collinear: true}"},
	{"- line: {n: 6..14}\n- polygon: {points: n, values: 0..7}"},
	{"- line: {n: 3..6, p: {points: n, values: 0..3, convex: true, collinear: true, orientation: clockwise}}"},
	{"- line: {n: 0..4, m: 0..4}\n- graph: {nodes: n, edges: m, connected: true, multi_edges: true, loops: true}"},
	{"- line: {m: 0..5}\n- graph: {nodes: 4, edges: m, directed: true, acyclic: true}"},
	{"- line: {m: 0..3}\n- graph: {name: g, nodes: 4, edges: m, ordered: true}\n- require: not reaches(g, 3, 1)"},
	{"- graph: {name: g, nodes: 3, edges: 3, directed: true}\n- require: reaches(g, 1, 2)"},
	{"- tree: {nodes: 4, rooted: true, with: {w: 1..3}}", "w <= 2", "sum(w) != 4"},
	{"- line: {p: {parents: 1..4}}"},
	{"- line: {p: {parents: 1..4, ordered: true}}"},
	{"- line: {n: 0..4, p: {parents: 1..n, root: -1}}"},
	{"- lines: {p: {parents: 0..3, root: -1, first_is_root: true}}"},
	{"- line: {x: {values: 0..1, places: 2}, y: {values: x/3..x*0.7+0.07, places: 1..2}}", "y < 0.5"},
	{"- line: {a: {values: 0..1, places: 1, count: 0..3}}\n- require: sum(a) <= 1.2 or max(a) == 1 or min(a) > 0.3"},
	{"- line: {a: {values: 1..4, count: 0..3}, b: 1..4, c: 1..4}\n- line: {d: {values: 1..4, count: 1..3}}", "a <= d"},
	{"- grid: {name: g, rows: 2, cols: 2, values: 0..3}\n- line: {r: -1..2, c: -1..2}\n- require: g[r][c] > 0", "g < 3"},
	{"- line: {s: {chars: 'a ', length: 2}, t: {chars: 'b ', length: 0..3}}", `t != "b"`},
	{"- {repeat: 1..3, until: '0', distinct: true, of: [line: {a: 0..3}, require: sum(a) != 4]}\n- require: len(a) != 2"},
	{"- {repeat: 1..3, until: eof, of: [line: {n: 1..4, a: {values: 1..5, count: n}}]}", "n <= 3 and max(a) <= 4", "sum(n) <= 5"},
}

var tokenPattern = regexp.MustCompile(`\S+`)

// mutated returns the input with one edit: of a value, a byte or a line.
func mutated(random *rand.Rand, input []byte) []byte {
	tokens := tokenPattern.FindAllIndex(input, -1)
	at := random.IntN(len(input) + 1)
	const alphabet = " \n\n  0019-.ab#+\t\r\x00\xff"
	if len(tokens) == 0 || random.IntN(4) == 0 {
		added := []byte{alphabet[random.IntN(len(alphabet))]}[:random.IntN(2)]
		return slices.Concat(input[:at], added, input[min(at+random.IntN(2), len(input)):])
	}
	token, other := tokens[random.IntN(len(tokens))], tokens[random.IntN(len(tokens))]
	replace := func(text string) []byte { return slices.Concat(input[:token[0]], []byte(text), input[token[1]:]) }
	text := string(input[token[0]:token[1]])
	lines := bytes.SplitAfter(input, []byte("\n"))
	i, j := random.IntN(len(lines)), random.IntN(len(lines))
	switch n, err := strconv.ParseInt(text, 10, 64); random.IntN(10) {
	case 0:
		lines[i] = lines[j]
	case 1:
		lines[i], lines[j] = lines[j], lines[i]
	case 2:
		lines = slices.Insert(lines, i, lines[j])
	case 3:
		return replace([]string{"", text + " " + text, "0" + text, "-" + text, text + "0", "-0"}[random.IntN(6)])
	case 4, 5:
		return replace(string(input[other[0]:other[1]]))
	default:
		if err == nil {
			return replace(fmt.Sprint(n + []int64{-2, -1, -1, 1, 1, 2}[random.IntN(6)]))
		}
		changed := []byte(text)
		changed[random.IntN(len(changed))] = input[other[1]-1]
		return replace(string(changed))
	}
	return bytes.Join(lines, nil)
}

// pythonTrial is a format with the inputs to try on it.
type pythonTrial struct {
	name   string
	format *Format
	inputs [][]byte
}

func pythonTrials(t *testing.T, rounds int) (trials []pythonTrial) {
	random := rand.New(rand.NewPCG(1, 2))
	add := func(name string, f *Format, size float64, constraints ...string) {
		trial := pythonTrial{name: name, format: mustConstrain(t, f, constraints...)}
		for seed := range uint64(rounds) {
			// Every other input is drawn without the constraints.
			input := mustGenerate(t, []*Format{f, trial.format}[seed%2], seed, size*random.Float64())
			trial.inputs = append(trial.inputs, input)
			for range 12 {
				trial.inputs = append(trial.inputs, mutated(random, input))
			}
			trial.inputs = append(trial.inputs, mutated(random, mutated(random, input)))
		}
		trials = append(trials, trial)
	}
	for _, file := range examples(t) {
		add(file.Name, mustParse(t, string(file.Data)), 0.25)
	}
	for _, texts := range pythonFormats {
		add(strings.Join(texts, "; "), mustParse(t, texts[0]), 1, texts[1:]...)
	}
	for _, condition := range pythonConditions {
		// A condition without a value fails both ways.
		for _, text := range []string{condition, "not (" + condition + ")"} {
			trial := pythonTrial{name: text, format: mustParse(t, operandsFormat+"- require: |-\n    "+text)}
			for range 5 * rounds {
				trial.inputs = append(trial.inputs, randomOperands(random))
			}
			trials = append(trials, trial)
		}
	}
	return trials
}

// JUDGE_TEST_ROUNDS sets how many inputs are generated for each format.
func TestThePythonValidatorAgreesOnEveryInput(t *testing.T) {
	testenv.Need(t, "python3")
	rounds, err := strconv.Atoi(os.Getenv("JUDGE_TEST_ROUNDS"))
	if err != nil {
		rounds = 40
	}
	trials := pythonTrials(t, rounds)
	variants := map[string]*Format{}
	var lines bytes.Buffer
	for i, trial := range trials {
		variants[strconv.Itoa(i)] = trial.format
		for _, input := range trial.inputs {
			fmt.Fprintf(&lines, "%d:%s\n", i, hex.EncodeToString(input))
		}
	}
	source, caveats, err := trials[0].format.Python(variants)
	if err != nil || caveats != nil {
		t.Fatal(err, caveats)
	}
	python := exec.CommandContext(t.Context(), "python3", "-c", pythonDriver)
	python.Dir = t.TempDir()
	python.Stdin = &lines
	if err := os.WriteFile(filepath.Join(python.Dir, "validator.py"), []byte(source), 0o644); err != nil {
		t.Fatal(err)
	}
	answers, err := python.CombinedOutput()
	if err != nil {
		t.Fatalf("%v: %s", err, bytes.TrimLeft(answers, "01"))
	}
	t.Logf("%d formats, %d inputs, %d valid", len(trials), len(answers), bytes.Count(answers, []byte("1")))
	for _, trial := range trials {
		own := answers[:len(trial.inputs)]
		answers = answers[len(own):]
		if !bytes.Contains(own, []byte("0")) {
			t.Errorf("%s: no input is refused", trial.name)
		}
		for i, input := range trial.inputs {
			if err := trial.format.Validate(bytes.NewReader(input)); (err == nil) != (own[i] == '1') {
				t.Errorf("%s: Python says %c, and the judge %v, on %.400q", trial.name, own[i], err, input)
				break
			}
		}
	}
}

func TestWhatPythonCannotMatchIsNamed(t *testing.T) {
	_, caveats, err := mustParse(t, "- line: {n: 1..9}\n- require: n^0.3 < 1.5").Python(nil)
	if err != nil || len(caveats) != 1 || !strings.Contains(caveats[0], `f.yaml:3:12: "n^0.3" is a fractional power`) {
		t.Errorf("got %q, %v", caveats, err)
	}
	_, _, err = mustParse(t, "- line: {n: 1..9}\n- require: n"+strings.Repeat("+n", 50)+" > 0").Python(nil)
	if err == nil || !strings.Contains(err.Error(), "f.yaml:3:12: ") || !strings.Contains(err.Error(), "operators deep") {
		t.Errorf("got %v", err)
	}
}
