package problems_test

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/onlinejudge/onlinejudge/problems"
)

const polygonXML = `<?xml version="1.0" encoding="windows-1251"?>
<problem short-name="add">
  <names><name language="korean" value="더하기"/><name language="english" value="Add up"/></names>
  <judging input-file="" output-file="stdout">
    <testset name="pretests"><tests><test/></tests></testset>
    <testset name="tests">
      <time-limit>1500</time-limit><memory-limit>67108864</memory-limit><test-count>5</test-count>
      <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
      <tests>
        <test sample="true" points="0"/>
        <test group="a" points="30"/><test group="a" points="10" cmd="gen 1"/>
        <test group="b" points="20" cmd="gen -n &quot;2 3&quot;"/><test group="b" points="40" cmd="gen"/>
      </tests>
      <groups>
        <group name="a" points-policy="complete-group"/><group name="unused"/>
        <group name="b" points-policy="each-test"><dependencies><dependency group="a"/><dependency group="unused"/></dependencies></group>
      </groups>
    </testset>
  </judging>
  <files>
    <resources>
      <file path="files/testlib.h"/><file path="files/words.py"/>
      <file path="files/grader.cpp" for-types="cpp.*"><stages><stage name="compile"/></stages><assets><asset name="solution"/></assets></file>
    </resources>
    <executables><executable><source path="files/gen.py" type="python.3"/></executable></executables>
  </files>
  <assets>
    <checker type="testlib"><source path="check.cpp" type="cpp.g++17"/></checker>
    <validators><validator><source path="files/valid.cpp" type="cpp.g++17"/></validator></validators>
    <solutions>
      <solution tag="main"><source path="solutions/right.cpp" type="cpp.g++17"/></solution>
      <solution tag="wrong-answer"><source path="solutions/old.py" type="python.2"/>
        <extra-tags><extra-tag group="b" tag="time-limit-exceeded"/></extra-tags></solution>
      <solution tag="do-not-run"><source path="solutions/absent.py"/></solution>
    </solutions>
  </assets>
</problem>`

// polygonFiles is a standard package, with pairs of old and new text replaced in its problem.xml.
func polygonFiles(edits ...string) files {
	return files{
		"problem.xml": strings.NewReplacer(edits...).Replace(polygonXML),
		"check.cpp":   `#include "testlib.h"`, "files/valid.cpp": "#include <testlib.h>\nvalidator.group()", "files/testlib.h": "",
		"files/gen.py": "import words", "files/words.py": "", "files/grader.cpp": `#include "lib.h"`, "files/lib.h": "",
		"solutions/right.cpp": "", "solutions/old.py": "", "tests/01": "1\r\n", "tests/01.a": "one", "tests/02": "2", "tests/03": "3",
		"statement-sections/english/legend.tex": "Add.\r\n", "statement-sections/english/input.tex": "$n$",
	}
}

func TestAPolygonPackageLoads(t *testing.T) {
	polygonFiles().enter(t)
	p, err := problems.Load(".")
	must(t, err)
	equal(t, []string{p.ID, p.Title, p.Statement}, []string{"add", "Add up", "Add.\n\n\\section*{Input}\n\n$n$\n"})
	equal(t, p.Limits, problems.Limits{Time: 1500 * time.Millisecond, Memory: 64 << 20})
	equal(t, p.Warnings, []string{`problem.xml: the testset "pretests" is ignored: only "tests" is judged`})
	equal(t, describeTests(t, p), []string{
		"01*|1\n|one\n", "02|2\n|none", "03|3\n|none", `04|files/gen.py["-n" "2 3"]|none`, "05|files/gen.py[]|none",
	})
	equal(t, namesOf(p.Tests[3].Generator.Program.Files), []string{"gen.py", "words.py"})
	equal(t, namesOf(p.Checker.Tools[0].Program.Files), []string{"check.cpp", "testlib.h"})
	equal(t, p.Checker.Tools[0].Protocol, problems.Testlib)
	equal(t, []int{len(p.Include), len(p.Tests[1].CheckerArgs)}, []int{1, 0})
	equal(t, namesOf(p.Include["cpp"]), []string{"grader.cpp", "lib.h"})
	equal(t, fmt.Sprint(p.Validators[0].Args, p.Tests[1].Validators[0].Args), "[--testset tests] [--testset tests --group a]")
	equal(t, pointsOf(p), []string{":0", "a:40", "a:40", "b:20", "b:40"})
	equal(t, p.Groups, []problems.Group{
		{MaxScore: 100, Combine: problems.Sum},
		{Name: "a", MaxScore: 40, Combine: problems.Min, StopAtFailure: true},
		{Name: "b", MaxScore: 60, Combine: problems.Sum, Requires: []string{"a"}},
	})
	var solutions []string
	for _, s := range p.Solutions {
		solutions = append(solutions, fmt.Sprint(s.Program.Language, s.Expected.Permitted, s.Expected.Required, s.SetsTime))
	}
	equal(t, solutions, []string{"cpp[AC] [] true", "python2[AC WA TLE] [WA] false"})
	equal(t, p.Solutions[1].Also[0].Tests, []string{"04", "05"})
	equal(t, p.Reference.Name, "solutions/right.cpp")
}

func TestPolygonGroupsWithoutPointsReachOnlyTheTools(t *testing.T) {
	f := polygonFiles(" points=", " description=", "<judging ", `<judging treat-points-from-checker-as-percent="true" `)
	f["check.cpp"] += "\nchecker.group()"
	f.enter(t)
	p, err := problems.Load(".")
	must(t, err)
	equal(t, p.Groups, nil)
	equal(t, fmt.Sprint(pointsOf(p)[1], p.Tests[1].CheckerArgs, p.Checker.Tools[0].Percent), ":0[--testset tests --group a] true")
}

func TestAPolygonPackageThatCannotMakeItsTestsIsIncomplete(t *testing.T) {
	for _, c := range []struct {
		edits         []string
		without, want string
	}{
		{nil, "tests/02", `lacks "tests/02";`},
		{nil, "solutions/right.cpp", `lacks "tests/02.a", "tests/03.a"`},
		{nil, "files/testlib.h", "check.cpp includes testlib.h"},
		{nil, "check.cpp", "check.cpp does not exist"},
		{nil, "files/gen.py", "gen.py does not exist"},
		{[]string{`cmd="gen"`, `cmd="gen" from-file="5"`}, "", `lacks "tests/05";`},
		{[]string{`cmd="gen"`, `cmd="other"`}, "", `lacks "tests/05";`},
		{[]string{"<assets>\n", `<assets><interactor><source path="check.cpp"/></interactor>`}, "", `lacks "tests/02.a"`},
	} {
		f := polygonFiles(c.edits...)
		delete(f, c.without)
		f.enter(t)
		if _, err := problems.Load("."); !errors.Is(err, problems.ErrIncomplete) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestPolygonFeaturesAndFaultsAreNamed(t *testing.T) {
	for _, c := range [][3]string{
		{`"stdout"`, `"../out.txt"`, `bad file name "../out.txt"`},
		{"<judging ", `<judging run-count="2" `, "running a solution twice"},
		{"<validators>", "<scorer/><validators>", "a scorer is not supported"},
		{`type="testlib"`, `type="ejudge"`, `a checker of the type "ejudge"`},
		{`"compile"`, `"run"`, "a file that a program reads as it runs"},
		{"each-test", "best-test", `the points policy "best-test"`},
		{">1500<", ">0<", "the time limit is 0s"},
		{">5<", ">6<", "test-count is 6, but 5 tests are listed"},
		{"%02d.a", "%s.a", `the path pattern "tests/%s.a"`},
		{`points="30"`, `points="NaN"`, "test 02 has NaN points"},
		{`<dependency group="a"/>`, `<dependency group="z"/>`, `group "b" depends on the unknown group "z"`},
		{`<dependency group="a"/>`, `<dependency group="b"/>`, "the groups require each other (b → b)"},
		{`<group name="unused"/>`, `<group name="a"/>`, `the group name "a" is empty or given twice`},
	} {
		polygonFiles(c[0], c[1]).enter(t)
		_, err := problems.Load(".")
		wantError(t, err, "problem.xml: "+c[2])
	}
	polygonFiles("</names>", "</name>").enter(t)
	_, err := problems.Load(".")
	wantError(t, err, "problem.xml:3:")
}

func TestNothingLeadsOutOfAPolygonPackage(t *testing.T) {
	for name, f := range map[string]files{
		"checker":  polygonFiles(`"check.cpp"`, `"../secret.cpp"`),
		"slashes":  polygonFiles(`"check.cpp"`, `"..\secret.cpp"`),
		"absolute": polygonFiles(`"solutions/old.py"`, `"/secret.cpp"`),
		"pattern":  polygonFiles("tests/%02d.a", "../%d"),
		"test":     {"tests/02": "-> ../../secret.cpp"},
		"header":   {"files/lib.h": "-> ../../secret.cpp"},
	} {
		whole, nested := polygonFiles(), files{"secret.cpp": "", "1": ""}
		maps.Copy(whole, f)
		for path, text := range whole {
			nested["p/"+path] = text
		}
		nested.enter(t)
		if _, err := problems.Load("p"); err == nil || !strings.Contains(err.Error(), " the package") || errors.Is(err, problems.ErrIncomplete) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzPolygonPackageIsValidOrRefused(f *testing.F) {
	f.Add(polygonXML)
	f.Add(strings.ReplaceAll(polygonXML, "checker", "interactor"))
	dir, fsys := f.TempDir(), fstest.MapFS{}
	for name, text := range polygonFiles() {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	if err := os.CopyFS(dir, fsys); err != nil {
		f.Fatal(err)
	}
	f.Fuzz(func(t *testing.T, text string) {
		must(t, os.WriteFile(dir+"/problem.xml", []byte(text), 0o644))
		p, err := problems.Load(dir)
		if err != nil {
			if strings.ContainsAny(err.Error(), "\x1b\r\n") {
				t.Fatalf("bad error %q", err)
			}
			return
		}
		must(t, p.Limits.Validate())
		groups := map[string]bool{"": true}
		for _, group := range p.Groups {
			groups[group.Name] = group.MaxScore >= 0
		}
		for _, test := range p.Tests {
			if !groups[test.Group] || (test.Input == nil) == (test.Generator == nil) || test.Answer == nil && p.Reference == nil {
				t.Fatalf("invalid test %+v", test)
			}
		}
		if len(describeTests(t, p)) == 0 {
			t.Fatal("there are no tests")
		}
	})
}
