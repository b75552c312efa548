package compare

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

var withPrompts = problems.Checker{Kind: problems.Tokens, IgnorePrompts: true}

type program struct{ name, source string }

func (p program) compare(t *testing.T, c problems.Checker, input, answer, output string) *Difference {
	t.Helper()
	origin := Origin{Input: section(input), Literals: func() *Literals {
		return ReadLiterals([]problems.File{{Name: p.name, Data: []byte(p.source)}})
	}}
	d, err := origin.Compare(c, section(answer+"\n"), section(output))
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestAnswersAmongOtherText(t *testing.T) {
	const (
		largest = `input("Numbers "); print(f"You entered {a}"); print(f"The largest of {a}, {b} and {c} is {m}")`
		parity  = "print('Even or odd checker')\nn = input('Is it even or odd ')\nif n:\n print(n, 'is an even number')\n" +
			"else:\n print(n, 'is an odd number')\nprint('Thanks for playing')"
		prime = "input('n ')\nif p:\n print(n, 'is prime')\nelse:\n print(n, '%s')"
	)
	for _, c := range []struct {
		source, input, answer, output string
		accepted                      bool
	}{
		{largest, "3 9 5", "9", "Numbers The largest of 3, 9 and 5 is 9\n", true},
		{largest, "3 5 9", "9", "Numbers The largest of 3, 5 and 9 is 9\n", true},
		{largest, "3 9 5", "9", "Numbers The largest of 3, 9 and 5 is 5\n", false},
		{largest, "3 5 9", "9", "Numbers You entered 3 5 9\n", false},
		{largest, "9 3 5", "9", "Numbers You entered 9\n5\n", false},
		{largest, "3 5 9", "9", "Numbers 5 9\n", false},
		{largest, "3 5 9", "9", "Numbers 3\n9\n", false},
		{`print(f"{s} is the sum of {a} and {b}")`, "2 3", "5", "5 is the sum of 2 and 3\n", true},
		{`print(f"{a}+{b}={s}")`, "2 3", "5", "2+3=5\n", true},
		{`print(f"{a}+{b}={s}")`, "2 0", "2", "2+0=2\n", true},
		{`print(f"{a} + {b} = {s}")`, "1 1", "2", "1 + 1 = 2\n", true},
		{`print(f"Sum is {s}")`, "2 3", "5", "Sum is 2\nSum is 5\n", false},
		{`print(f"Maybe {a} or {b} or: {s}")`, "2 3", "5", "Maybe 4 or 6 or: 5\n", false},
		{`print(f"Sum is {s}")`, "2 3", "5", "Sum is 5\nNone\n", false},
		{`input("Default: 5\n")`, "2 3", "5", "Default: 5\n", false},
		{`print("Welcome to lab 5"); input("a "); print(a)`, "2 3", "5", "Welcome to lab 5\na 2\n", false},
		{`input("n "); print("The factorial is 1")`, "0", "1", "n The factorial is 1\n", true},
		{`print("It is 4"); print("It is 5")`, "2 3", "5", "It is 4\nIt is 5\n", false},
		{`print("You gave", n); print("Result 0")`, "9", "9", "You gave 9\nResult 0\n", false},
		{`input(f"Enter number {i} ")`, "1 1", "2", "Enter number 1 Enter number 2 ", false},
		{`input("Number:-"); print("Sum is:-", s, sep="")`, "2 3", "5", "Number:-Sum is:-5", true},
		{`print("\033[1m", s, "\033[0m")`, "2 3", "5", "\x1b[1m5\x1b[0m", true},
		{`print("Min", a, "and max", b)`, "2 7 4", "2 7", "Min 2 and max 7\n", true},
		{`print(f"min: {a}, max: {b}")`, "3 7 2", "min: 2, max: 7", "min: 3, max: 7\nmin: 2, max: 7\n", false},
		{`input("1st -> "); input(f"{i}nd -> ")`, "6 1", "6", "1st -> 2nd -> 6\n", true},
		{`print(xs)`, "2 1", "1 2", "[1, 2]\n", false},
		{`input("a word")`, "abc", "cba", "a wordcba\n", true},
		{`input("Rows "); print("*" * i)`, "2", "*\n**", "Rows *\n**\n", true},
		{`input("Rows "); print("*" * i)`, "2", "*\n**", "Rows *\n**\n***\n", false},
		{parity, "4", "even", "Even or odd checker\nIs it even or odd 4 is an even number\nThanks for playing\n", true},
		{parity, "4", "even", "Even or odd checker\nIs it even or odd 4 is an odd number\nThanks for playing\n", false},
		{parity, "4", "even", "4 is an even number\n4 is an odd number\n", false},
		{`print("It is even and odd")`, "4", "even", "It is even and odd\n", false},
		{`print("YES"); print("NO")`, "4", "YES", "YES\nNO\n", false},
		{`print("YES"); print("NO")`, "4", "NO", "YES\nNO\n", false},
		{`input("> "); print("YES"); print("Goodbye!")`, "4", "YES", "> YES\nGoodbye!\n", true},
		{fmt.Sprintf(prime, "is not prime"), "7", "prime", "n 7 is prime\n", true},
		{fmt.Sprintf(prime, "is not prime"), "7", "prime", "n 7 is not prime\n", false},
		{fmt.Sprintf(prime, "is not prime"), "8", "not prime", "n 8 is not prime\n", true},
		{fmt.Sprintf(prime, "ei ole prime"), "7", "prime", "n 7 ei ole prime\n", false},
	} {
		if d := (program{"a.py", c.source}).compare(t, withPrompts, c.input, c.answer, c.output); (d == nil) != c.accepted {
			t.Errorf("%q for %q: got %+v", c.output, c.answer, d)
		}
	}
}

func TestASecondResultIsWrongAndAClosingLineIsNot(t *testing.T) {
	const (
		fizz = "N> = input('N> ')\nfor i in r:\n if a: print('FizzBuzz')\n if b: print('Fizz')\n if c:\n  print('Buzz')\n" +
			"print('Done!')"
		fizzInC = "int main() {\n printf(\"N> \");\n scanf(f, &n);\n if (a)\n {\n  puts(\"Fizz\");\n }\n else\n {\n" +
			"  puts(\"Buzz!\");\n }\n puts(\"Done!\");\n}"
		both   = "input('N> ')\nif a: print(%q)\nprint(%q)"
		either = "input('N> ')\nif a: print(%q)\nelse: print(%q)\nprint(%q)"
	)
	python := func(format string, texts ...any) program { return program{"a.py", fmt.Sprintf(format, texts...)} }
	for _, c := range []struct {
		program
		answer, output string
		accepted       bool
	}{
		{python(fizz), "1\n2\nFizz", "N> 1\n2\nFizz\nDone!\n", true},
		{python(fizz), "1 2 Fizz", "N> 1\n2\nFizz\nDone!\n", true},
		{python(fizz), "14 FizzBuzz", "N> 14\nFizzBuzz\nFizz\nBuzz\n", false},
		{python(fizz), "Fizz 14 FizzBuzz", "N> Fizz 14 FizzBuzz Fizz", false},
		{python(fizz), "1 2 Fizz", "N> FizzBuzz\n1\n2\nFizz\n", false},
		{python(fizz), "1\n2", "N> 1\n2\nFizz\n", false},
		{python("print('FizzBuzz')\n" + fizz), "1\n2\nFizz", "FizzBuzz\nN> 1\n2\nFizz\n", true},
		{program{"a.c", fizzInC}, "Fizz", "N> Fizz\nDone!\n", true},
		{program{"a.c", fizzInC}, "Fizz", "N> Fizz\nBuzz!\n", false},
		{python("if __name__ == m:\n input('N> ')\n print('Yes')\n print('Bye.')"), "Yes", "N> Yes\nBye.\n", true},
		{python(both, "Even", "Odd"), "Even", "N> Even\nOdd\n", false},
		{python(both, "Even!", "Odd!"), "Even", "N> Even!\nOdd!\n", false},
		{python(both, "Yes", "No!"), "Yes", "N> Yes\nNo!\n", false},
		{python(both, "not prime", "prime"), "not prime", "N> not prime\nprime\n", false},
		{python(both, "not prime", "prime"), "prime", "N> not prime\nprime\n", false},
		{python(both, "not prime", "It is a prime number"), "not prime", "N> not prime\nIt is a prime number\n", false},
		{python(both, "ei ole prime", "prime"), "prime", "N> ei ole prime\nprime\n", false},
		{python(both, "不是素数", "是素数"), "不是素数", "N> 不是素数\n是素数\n", false},
		{python(both, "Leap year", "Not a leap year"), "Not a leap year", "N> Leap year\nNot a leap year\n", false},
		{python(both, "Too high", "Too low"), "Too high", "N> Too high\nToo low\n", false},
		{python(either, "not prime", "prime", "A prime checker"), "not prime", "N> not prime\nA prime checker\n", true},
		{python(either, "not prime", "prime", "Prime or not"), "prime", "N> Prime or not\nprime\n", true},
		{python("x = input('N> ')\nif x == 0:\n print(total)\n print('Bye')"), "5", "N> 5\nBye\n", true},
		{python(either, "Too high", "Too low", "Game over"), "Too low", "N> Too low\nGame over\n", true},
		{python(either, "Sum:", "Error", "That was the sum"), "Sum: 5", "N> Sum: 5\nThat was the sum\n", true},
	} {
		if d := c.compare(t, withPrompts, "99", c.answer, c.output); (d == nil) != c.accepted {
			t.Errorf("%q for %q: got %+v", c.output, c.answer, d)
		}
	}
}

func TestIndentationFormatsAndColoursAmongPrompts(t *testing.T) {
	const tip = `print(f"A {b:.0f}% tip on ${a:,.2f} is ${t:>{w}.2f}.")`
	for _, c := range []struct {
		kind                          problems.CheckerKind
		source, input, answer, output string
		accepted                      bool
	}{
		{problems.Lines, `input("Height: ")`, "2", " #\n##", "Height:  #\n##\n", true},
		{problems.Lines, `input("Height: ")`, "2", " #\n##", "Height: #\n##\n", false},
		{problems.Exact, `input("Height: ")`, "2", " 1\n22", "Height: 1\n22\n", false},
		{problems.Lines, `input("Height: ")`, "1", "#", "Height:  #\n", false},
		{problems.Lines, `input("Height ")`, "2", " #\n##", "Height #\n##\n", false},
		{problems.Lines, `input("Height:")`, "2", " #\n##", "Height: #\n##\n", true},
		{problems.Lines, `input("Height:" + " ")`, "2", " #\n##", "Height:  #\n##\n", true},
		{problems.Lines, `print("Height:", end=" "); input()`, "2", " #\n##", "Height:  #\n##\n", true},
		{problems.Lines, `print("Height:", end=" "); input()`, "2", " #\n##", "Height: #\n##\n", false},
		{problems.Lines, `print("Height: "); input()`, "2", " #\n##", "Height: \n #\n##\n", true},
		{problems.Lines, `print("Height: "); input()`, "2", " #\n##", "Height: \n#\n##\n", false},
		{problems.Lines, `print("Row:", row)`, "2", " #", "Row:  #\n", true},
		{problems.Lines, `print("Sign: ", sign)`, "2 3", "<", "Sign:  <\n", true},
		{problems.Lines, `print("Sum: ", s)`, "2 3", "5", "Sum:  5\n", true},
		{problems.Floats, tip, "50 15", "7.50", "A 15% tip on $50.00 is $7.50.\n", true},
		{problems.Floats, tip, "50 15", "7.50", "A 15% tip on $50.00 is $7.00.\n", false},
		{problems.Floats, tip, "10000 20", "2000", "A 20% tip on $10,000.00 is $2,000.00.\n", true},
		{problems.Floats, tip, "10 20", "2", "A 20% tip on $10.00 is $2,000.00.\n", false},
		{problems.Tokens, tip, "10000 20", "2000.00", "A 20% tip on $10,000.00 is $2,000.00.\n", false},
		{problems.Floats, `print(f"Sum of {a},{b} is {s}")`, "100 200", "300", "Sum of 100,200 is 300\n", true},
		{problems.Floats, `print(f"{t} ({b}% of {a})")`, "50 15", "7.5", "7.5 (15% of 50)\n", true},
		{problems.Floats, `print(f"{t} ({b}% of {a})")`, "50 100", "50", "5 (100% of 50)\n", false},
		{problems.Floats, `print(f"{t} ({b} or {a})")`, "50 15", "7.5", "7.5 (15 or 50)\n", false},
		{problems.Floats, `print(f"{t} ({b})")`, "50 15", "7.5", "7.5 (15)\n", false},
		{problems.Floats, `print(f"\033[92m{f:.1f}\033[0m")`, "0", "32", "\x1b[92m32.0\x1b[0m\n", true},
		{problems.Tokens, `input("\33[1mUp to 5\e[0m "); print(s)`, "2 3", "5", "\x1b[1mUp to 5\x1b[0m 5\n", true},
		{problems.Tokens, `print(RED + "It is " + END, s)`, "2 3", "5", "\x1b[1;31mIt is \x1b[m 6\n", false},
		{problems.Numbers, `print(GREEN, f)`, "0", "32", "\x1b[32m\n", false},
		{problems.Matches, `print(GREEN, f)`, "0", "^32$", "\x1b[32m32\x1b[0m\n", true},
		{problems.Matches, `print(GREEN, f)`, "0", `\x1b\[32m`, "\x1b[32m32\n", true},
		{problems.Tokens, `print(GREEN, f)`, "0", "\x1b[32m32", "\x1b[32m32\n", true},
	} {
		checker := problems.Checker{Kind: c.kind, IgnorePrompts: true}
		if d := (program{"a.py", c.source}).compare(t, checker, c.input, c.answer, c.output); (d == nil) != c.accepted {
			t.Errorf("%s: %q for %q from %s: got %+v", c.kind, c.output, c.answer, c.source, d)
		}
	}
}

func TestPromptsLeaveTheCheckersOwnRulesInForce(t *testing.T) {
	p := program{"a.py", `input("Is 5 valid ")`}
	for _, c := range []struct {
		kind           problems.CheckerKind
		answer, output string
		accepted       bool
	}{
		{problems.Lines, "1 2\n 3", "1 2 \n 3\n", true},
		{problems.Lines, "1 2\n 3", "1 2\n3\n", false},
		{problems.Exact, "1 2", "1  2\n", false},
		{problems.Tokens, "7", "7.0\n", false},
		{problems.Numbers, "Sum: 7", "7.0\n", true},
		{problems.Numbers, "5", "", false},
		{problems.Contains, "valid", "invalid\n", false},
		{problems.Contains, "valid", "valid\n", true},
		{problems.Matches, "^7$", "7\n", true},
	} {
		checker := problems.Checker{Kind: c.kind, IgnorePrompts: true}
		if d := p.compare(t, checker, "", c.answer, "Is 5 valid "+c.output); (d == nil) != c.accepted {
			t.Errorf("%s: %q for %q: got %+v", c.kind, c.output, c.answer, d)
		}
	}
}

// adder is a beginner's program that adds two numbers. In its texts, # is the counter, A and B are the input and
// S is the result.
type adder struct{ banner, prompt, echo, result, closing string }

func randomAdder(rng *rand.Rand) adder {
	pick := func(texts ...string) string { return texts[rng.IntN(len(texts))] }
	return adder{
		pick("", "Welcome to my adder!\n", "=== Lab 3: add 2 numbers ===\n", "-----\nCalculator v1.0\n-----\n"),
		pick("", "> ", ">>> ", "--> ", "Enter a number ", "Enter a number\n", "enter number", "Enter number #: ",
			"Enter number # (1-100): ", "Enter number # ", "Value # of 2: ", "#. Zahl: ", "#) ", "x[#] = ", "1st number: ",
			"¿Cuál es el número? ", "请输入第#个数：", "请输入一个数", "#番目の数を入力してください", "#번째 수 입력: ", "Введите число от 1 до 10 ",
			"أدخل رقما ", "Number:-"),
		pick("", "", "You entered A and B\n", "a = A, b = B\n"),
		pick("S\n", "S", "The sum is S\n", "Sum: S.\n", "Sum=S", "A + B = S\n", "The sum of A and B is S!\n", "和是S。\n",
			"合計はSです\n", "합은 S입니다\n", "La suma de los 2 números es S\n", "Result -> S\n"),
		pick("", "", "\nGoodbye\n", "\nThanks for using my program!\n", "\nPress any key to exit...", "\nPress 1 to go on"),
	}
}

func (a adder) source(inC bool) program {
	holes := strings.NewReplacer("Sum", "Sum", "#", "%d", "A", "%d", "B", "%d", "S", "%d")
	format, name := "print(%q)\nfor i in (1, 2):\n  x = input(%q)\nprint(%q)\nprint(%q)\nprint(%q)\n", "a.py"
	if inC {
		format = "printf(%q);\nfor (;;) {\n  printf(%q, i);\n  scanf(\"%%d\", x);\n}\nprintf(%q);\nprintf(%q);\nputs(%q);\n"
		name = "a.c"
	}
	return program{name, fmt.Sprintf(format, a.banner, holes.Replace(a.prompt), holes.Replace(a.echo),
		holes.Replace(a.result), a.closing)}
}

func (a adder) output(x, y int, results ...int) string {
	fill := func(text string, sum int) string {
		return strings.NewReplacer("Sum", "Sum", "A", fmt.Sprint(x), "B", fmt.Sprint(y), "S", fmt.Sprint(sum)).Replace(text)
	}
	text := a.banner + strings.ReplaceAll(a.prompt, "#", "1") + strings.ReplaceAll(a.prompt, "#", "2") + fill(a.echo, 0)
	for i, sum := range results {
		text += strings.Repeat("\n", min(i, 1)) + fill(a.result, sum)
	}
	return text + a.closing
}

func TestRandomAddersPassExactlyWhenTheyAreRight(t *testing.T) {
	rng := rand.New(rand.NewPCG(15, 1))
	failures := 0
	for range 1500 {
		a := randomAdder(rng)
		p := a.source(rng.IntN(2) == 0)
		x, y := rng.IntN(12)-3, rng.IntN(12)-3
		wrong := []int{x, y, x * y, x - y, -x - y, x + y + 1, 10*(x+y) + 1}[rng.IntN(7)]
		check := func(accepted bool, results ...int) {
			output := a.output(x, y, results...)
			if d := p.compare(t, withPrompts, fmt.Sprint(x, y), fmt.Sprint(x+y), output); (d == nil) != accepted {
				t.Errorf("%d + %d: %q: got %v", x, y, output, d == nil)
				failures++
			}
		}
		check(true, x+y)
		if wrong != x+y {
			check(false, wrong)
			check(false, wrong, x+y)
			check(false, x+y, wrong)
		}
		if x != 0 && y != 0 {
			check(false)
		}
		if failures > 40 {
			t.FailNow()
		}
	}
}
