package repair

import (
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestOnlyAFileThatStandsInForTheInputIsLeftOut(t *testing.T) {
	for _, tt := range []struct {
		data, code string
		isKept     bool
	}{
		{"mine.txt", `freopen("../mine.txt", "r", stdin);`, false},
		{"mine.txt", `try { System.setIn(new FileInputStream("mine.txt")); } catch (Exception e) {}`, false},
		{"mine.txt", "try:\n  s = open('mine.txt').read()\nexcept OSError:\n  s = sys.stdin.read()", false},
		{"mine.txt", "f = open('mine.txt') if exists('mine.txt') else sys.stdin", false},
		{"mine.txt", `try { s = new Scanner(new File("mine.txt")); } catch (E e) { s = new Scanner(System.in); }`, false},
		{"mine.txt", "FILE *f = fopen(\"mine.txt\", \"r\");\nif (!f) f = stdin;", false},
		{"mine.txt", `ifstream f("mine.txt"); istream &in = f.is_open()?f:cin;`, false},
		{"input.txt", `ifstream f("input.txt"); if (f.is_open()) f >> n; else cin >> n;`, false},
		{"sum.inp", `if (fopen(TASK ".inp", "r")) freopen(TASK ".inp", "r", stdin);`, false},

		{"input.txt", `ifstream f("input.txt"); if (!f.is_open()) return 1; cin >> n;`, true},
		{"input.txt", "try: s = open('input.txt').read()\nexcept OSError: exit('it never exists')\nn = input()", true},
		{"words.txt", "try: f = open('words.txt')\nexcept OSError: f = open(input('Which file?'))", true},
		{"words.txt", "words = open('words.txt')\nf = sys.stdin", true},
		{"words.txt", `f = fopen("words.txt", "r"); if (n) n--; else fgets(line, 9, stdin);`, true},
		{"log.txt", `freopen("log.txt", "a", stderr);`, true},
	} {
		kept, notes := WithoutTrialInputs([]problems.File{{Name: tt.data}}, []problems.File{{Data: []byte(tt.code)}})
		if (len(kept) == 1) != tt.isKept || (len(notes) == 0) != tt.isKept {
			t.Errorf("%s\nkeeps %d files, with the notes %q", tt.code, len(kept), notes)
		}
	}
}
