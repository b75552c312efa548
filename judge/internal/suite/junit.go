package suite

import (
	"bytes"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// junitVersion is one major version of JUnit, as Debian installs it.
type junitVersion struct {
	name, harness, debianPackage string
	// The jars are in jarDir. Some releases lack the optional ones.
	jars, optional string
}

const jarDir = "/usr/share/java/"

var (
	junit4 = junitVersion{"JUnit 4", "RunJUnit4", "junit4", "junit4", "hamcrest hamcrest-core hamcrest-library"}
	junit5 = junitVersion{"JUnit 5", "RunJUnit5", "junit5",
		"junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons junit-platform-engine " +
			"junit-platform-launcher opentest4j", "apiguardian-api univocity-parsers junit4 hamcrest"}

	javacError = lazyregexp.New(`(?m)^\S+:\d+: error: (.*)(?:\n.*\n *\^(?:\n +symbol: +(.*))?)?`)
	// needsSubmission matches the errors that a missing class causes, and isLibraryName those among them that no
	// submission could answer.
	needsSubmission = lazyregexp.New(`^(?:cannot find symbol|package \S+ does not exist|static import only|` +
		`method does not override|no interface expected|interface expected|incompatible types: \S+ cannot be converted to Throwable)`)
	isLibraryName = lazyregexp.New(`package (?:org\.)?(?:junit|hamcrest|mockito|assertj)\b|method (?:assert[A-Z]|fail\()|` +
		`(?:class|variable) (?:Test|ParameterizedTest|Before\w*|After\w*|Assert|Assertions|Arrays)$`)
)

// junit runs JUnit 4 or 5, whichever the test file imports.
type junit struct{ *Runner }

func (junit) language() string { return "java" }

func (j junit) version() junitVersion {
	if bytes.Contains(j.source(), []byte("org.junit.jupiter")) {
		return junit5
	}
	return junit4
}

func (j junit) compile(ctx context.Context, l *language.Language, program problems.Program) (*build.Built, error) {
	version := j.version()
	files := slices.Concat(j.Suite.Files, []problems.File{harness("Report.java"), harness(version.harness + ".java")})
	for i := len(j.Suite.Files); i < len(files); i++ {
		files[i].Name = "judgeharness/" + files[i].Name
	}
	layout, err := l.ArrangeJUnit(program, files, "judgeharness."+version.harness, j.Builder.Encoding)
	if err != nil {
		return nil, err
	}
	var jars []string
	for _, file := range layout.Files { // Only the problem's jars are left.
		if path.Ext(file.Name) == ".jar" {
			jars = append(jars, file.Name)
		}
	}
	if !slices.ContainsFunc(jars, func(name string) bool { return strings.Contains(path.Base(name), "junit") }) {
		host, err := version.hostJars()
		if err != nil {
			return nil, err
		}
		jars = append(host, jars...)
	}
	return j.Builder.BuildArranged(ctx, program, build.Arranged{Language: l, Layout: layout, Jars: jars})
}

func (v junitVersion) hostJars() ([]string, error) {
	paths := func(names string) (list []string) {
		for name := range strings.FieldsSeq(names) {
			list = append(list, jarDir+name+".jar")
		}
		return list
	}
	jars := paths(v.jars)
	if len(system.Existing(jars)) < len(jars) {
		return nil, fault.NoToolchainf("these tests need %s, which is not in %s. Install it; on Debian or Ubuntu: "+
			`sudo apt install %s, or elsewhere list its jars under the problem's "include"`, v.name, jarDir, v.debianPackage)
	}
	return append(jars, system.Existing(paths(v.optional))...), nil
}

func (j junit) args(mode string, cases ...string) []string {
	classes := scanJUnit(j.source(), j.version() == junit5).classes
	return append([]string{mode, strings.Join(classes, " ")}, cases...)
}

func (j junit) run(ctx context.Context, built *build.Built, cases []string, limits sandbox.Limits) (batch, error) {
	run, err := j.start(ctx, built, limits, len(cases), j.args("run", cases...)...)
	if err != nil {
		return batch{}, err
	}
	return run.read(built), run.checkReady(j.version().name, j.Limits)
}

func (j junit) list(ctx context.Context, reference problems.Program) (listing Listing, err error) {
	file := scanJUnit(j.source(), j.version() == junit5)
	switch {
	case file.fault != "":
		return listing, fault.Invalidf("%s: %s", j.title(), file.fault)
	case len(file.classes) == 0:
		return listing, nil
	case len(reference.Files) > 0:
		err = j.withReference(ctx, reference, func(built *build.Built) error {
			run, err := j.startListing(ctx, built, j.args("list")...)
			if err == nil {
				err = run.checkReady(j.version().name, j.Limits)
			}
			if err == nil {
				listing.Cases, err = j.listed(run, "mend the file or the reference")
			}
			return err
		})
	case file.inherits:
		err = fault.Invalidf(`%s has tests in an abstract class; give the problem a "reference", so that they can be listed`,
			j.title())
	default:
		listing.Cases = slices.Clone(file.cases)
		err = j.checkAlone(ctx, emptyProgram(reference, "java", "JudgeEmpty.java", ""), ownJavaErrors)
	}
	listing.Skipped = file.countSkipped(listing.Cases)
	file.sortAndName(listing.Cases)
	return listing, err
}

func ownJavaErrors(log string) (own []string) {
	for _, match := range javacError.FindAllStringSubmatch(log, -1) {
		if !needsSubmission.MatchString(match[1]) || isLibraryName.MatchString(match[1]+" "+match[2]) {
			own = append(own, match[0])
		}
	}
	return own
}
