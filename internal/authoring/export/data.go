package export

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
)

// member is a test or a folder under data/.
type member struct {
	name string
	// test is nil for a folder.
	test *scoredTest
	// grading is a folder's own part of testdata.yaml.
	grading string
	members []member
	// keepsTests lets a folder hold several scored tests itself. Otherwise each gets a folder.
	keepsTests bool
}

// scoredTest is a test, by its index, with what it scores in one place.
type scoredTest struct {
	index              int
	points, failPoints float64
	// fixed keeps a checker from changing the points.
	fixed bool
	// inSamples is set for the place in data/sample.
	inSamples bool
}

func (p *plan) testMember(index int) member {
	test := p.job.Tests[index]
	return member{name: test.Name, test: &scoredTest{index: index, points: test.Points, failPoints: test.FailPoints}}
}

func (p *plan) addData() error {
	var samples, others []member
	reordered := false
	for i, test := range p.job.Tests {
		if test.Sample {
			sample := p.testMember(i)
			sample.test.inSamples = true
			samples = append(samples, sample)
			reordered = reordered || len(others) > 0
		} else {
			others = append(others, p.testMember(i))
		}
	}
	if p.isScored() {
		return p.addScoredData(samples)
	}
	if reordered {
		p.note("the samples come first, so a submission that fails in two ways may get the other of its verdicts")
	}
	if len(others) == 0 { // the format needs a secret test
		others = samples
	}
	return cmp.Or(p.addFolder("data/sample", member{members: samples}),
		p.addFolder("data/secret", member{members: others}))
}

// settingsOf returns a test's part of testdata.yaml. It has every key that any
// test needs, so that none is inherited.
func (p *plan) settingsOf(t scoredTest) (string, error) {
	var b strings.Builder
	args := p.job.Tests[t.index].CheckerArgs
	if p.flagsDiffer { // Kattis adds these flags to those in problem.yaml, and DOMjudge replaces those.
		args = slices.Concat(p.flags, args)
	}
	if p.takesPointsFlag {
		points := number(t.points)
		if t.fixed {
			points = "=" + points
		}
		args = append([]string{points}, args...)
	}
	flags, err := joinFlags(args)
	if p.isScored() {
		fmt.Fprintf(&b, "accept_score: %s\nreject_score: %s\n", number(t.points), number(t.failPoints))
	}
	if p.isScored() || flags != "" {
		fmt.Fprintf(&b, "output_validator_flags: %s\n", quote(flags))
	}
	inputFlags := p.inputFlags[t.index]
	if t.inSamples && p.flagsAreOptional { // Kattis shows no sample that needs a subfolder for its flags.
		inputFlags = ""
	}
	if p.isScored() || inputFlags != "" {
		fmt.Fprintf(&b, "input_validator_flags: %s\n", quote(inputFlags))
	}
	return b.String(), err
}

// addFolder numbers the members, so that they keep their order. Settings belong
// to folders, so tests that differ in them get a folder each.
func (p *plan) addFolder(dir string, folder member) error {
	var settings []string
	for _, m := range folder.members {
		if m.test != nil {
			text, err := p.settingsOf(*m.test)
			if err != nil {
				return err
			}
			settings = append(settings, text)
		}
	}
	text := folder.grading
	// DOMjudge passes over the tests of a scored folder that also has subfolders.
	shared := len(settings) == len(folder.members) && (folder.keepsTests || len(settings) == 1) || !p.isScored()
	shared = shared && len(slices.Compact(settings)) == 1
	if shared {
		text += settings[0]
	}
	if text != "" && len(folder.members) > 0 {
		p.addText(dir+"/testdata.yaml", text)
	}
	width := max(len(strconv.Itoa(len(folder.members))), 2)
	for i, m := range folder.members {
		name := fmt.Sprintf("%s/%0*d-%s", dir, width, i+1, testStem(m.name))
		if m.test != nil && shared {
			p.addBlob(name+".in", p.job.Tests[m.test.index].Input)
			p.addBlob(name+".ans", p.job.Tests[m.test.index].Answer)
			continue
		}
		if m.test != nil {
			m = member{grading: p.plainGrading("sum", p.rangeOfTest(*m.test)), members: []member{m}}
		}
		if err := p.addFolder(name, m); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) addBlob(name string, blob judge.Blob) {
	p.files = append(p.files, file{name: name, open: func() (io.ReadCloser, error) {
		data, err := p.engine.Open(blob)
		return io.NopCloser(data), err
	}})
}
