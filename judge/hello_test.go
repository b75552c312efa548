package judge_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

func TestATypoIsACompileErrorUnderStrictFlags(t *testing.T) {
	testenv.Need(t, "gcc", "g++", "javac", "rustc")
	e := open(t, judge.Options{LanguageFile: languageFile(t, `
  - {id: c, compile: [gcc, -Wall, -Wextra, -Werror, -ansi, -pedantic, -o, main.out, "{sources}"]}
  - {id: cpp, speedup: none, compile: [g++, -Wall, -Wextra, -Werror, -ansi, -pedantic, -o, main.out, "{sources}"]}
  - {id: java, speedup: none, compile: [javac, -J-Xmx512m, "-Xlint:all", -Werror, -d, ., "{sources}"]}
  - {id: rust, compile: [rustc, -Dwarnings, -Dmissing-docs, -o, main.out, "{main}"]}`)})
	for _, name := range []string{"a.c", "a.cpp", "a.java", "a.rs"} {
		expect(t, e, hello(file(name, unseen("typo"))), problems.CE)
	}
}

func TestTheCompilersWordsComeBeforeTheAdviceToInstallIt(t *testing.T) {
	testenv.Need(t, "gcc")
	e := open(t, judge.Options{LanguageFile: languageFile(t, `  - {id: c, compile: [gcc, -fmisspelt, "{sources}"]}`)})
	message := expectFailure(t, e, hello(file("a.c", "int main(void) { return 0; }"))).Error()
	_, after, _ := strings.Cut(message, "-fmisspelt")
	contains(t, after, "apt install gcc")
}
