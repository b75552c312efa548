package problems_test

import (
	"strings"
	"testing"

	"github.com/onlinejudge/onlinejudge/problems"
)

func TestAlmostRightTestNamesArePointedOut(t *testing.T) {
	for want, tree := range map[string]files{
		"p/a.OUT is close": {"p/A.IN": "", "p/a.OUT": ""},
		"p/t1.in is close": {"p/t1.in": "", "p/t01.out": ""},
		"p/input2.txt has no answer: add one named in the manner of p/output1.txt": {"p/input1.txt": "", "p/output1.txt": "", "p/input2.txt": ""},
		"p/out/2.out has no input: add one named in the manner of p/in/1.in":       {"p/in/1.in": "", "p/out/1.out": "", "p/out/2.out": ""},
		"p/input1.txt is close": {"p/input1.txt": "", "p/output01.txt": ""},
		"p/in1.txt and p/input1.txt are the same file of one test": {"p/input1.txt": "", "p/in1.txt": ""},
	} {
		t.Run(want, func(t *testing.T) {
			tree.enter(t)
			if _, err := problems.Load("p"); err == nil || !strings.Contains(err.Error(), want) {
				t.Errorf("got the error %v", err)
			}
		})
	}
}

func TestOtherNamesOfTestFilesPair(t *testing.T) {
	for _, c := range [][3]string{
		{"input_1.txt", "output_1.txt", "1"},
		{"Input1.TXT", "Output1.TXT", "1"},
		{"in1.txt", "out1.txt", "1"},
		{"in-1.txt", "ans-1.txt", "1"},
		{"1.in.txt", "1.out.txt", "1"},
		{"1.in", "1.ans.txt", "1"},
		{"input1.in", "output1.out", "1"},
		{"test1_input.txt", "test1_expected_output.txt", "test1"},
		{"sample_input_1.txt", "sample_output_1.txt", "sample-1*"},
		{"input.txt", "output.txt", "test"},
		{"case 1/input.txt", "case 1/expected.txt", "case 1"},
		{"input/1.txt", "output/1.txt", "1"},
		{"input/input00.txt", "output/output00.txt", "00"},
		{"inputs/big.in", "outputs/big.out", "big"},
		{"samples/in/inner", "samples/out/inner", "samples/inner*"},
	} {
		t.Run(c[0], func(t *testing.T) {
			files{
				"p/" + c[0]: "a\r\n", "p/" + c[1]: "b", "p/README.txt": "", "p/main.c": "", "p/a.out": "\x00",
			}.enter(t)
			p, err := problems.Load("p")
			must(t, err)
			equal(t, describeTests(t, p), []string{c[2] + "|a\n|b\n"})
		})
	}
}

func TestOtherNamesDoNotCountBesideInFiles(t *testing.T) {
	files{"p/1.in": "a", "p/1.ans": "b", "p/input.txt": "", "p/output.txt": "", "p/out7.txt": ""}.enter(t)
	p, err := problems.Load("p")
	must(t, err)
	equal(t, describeTests(t, p), []string{"1|a\n|b\n"})
	equal(t, p.Warnings, []string{
		"p/input.txt and the files named like it are ignored, as the folder has .in files: name all its tests in one manner",
	})
}
