package pages

// This file offers the parts of the pages to a server. Each function is safe for concurrent use.

import (
	"html/template"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
)

// CSS styles the fragments, and nothing outside them. The page also needs style.CSS and markup.CSS.
var CSS = nest(".student-part, .class-part", "parts.css") + nest(".student-part", "student_parts.css") +
	nest(".class-part", "index_parts.css")

func nest(selector, sheet string) string { return selector + " {\n" + asset(sheet) + "}\n" }

// ResultsOptions choose what [Results] shows. The zero value is what a student sees.
type ResultsOptions struct {
	// ForStaff shows every test with all that the report has of it, and why the work needs attention.
	ForStaff bool
	// Untitled leaves out the h2 with the problem's title and points. The other headings start at h3.
	Untitled bool
}

// Results shows one problem's tests, hints and counterexample. [Source] shows the program.
func Results(problem marks.Problem, work marks.Work, options ResultsOptions) template.HTML {
	name := "work"
	if options.Untitled {
		name = "results"
	}
	if options.ForStaff {
		return studentPart(name, viewWorkForStaff(problem, work))
	}
	return studentPart(name, viewWork(problem, work))
}

// MarkOptions choose how [Mark] reads.
type MarkOptions struct {
	// ForStaff does not address the student.
	ForStaff bool
	// Link, unless nil, returns the address of a problem's results.
	Link func(marks.Problem) string
}

// Mark shows how a mark adds up: the problems, the rubric, the changes and the total. It has no heading.
func Mark(class *marks.Class, student marks.Student, options MarkOptions) template.HTML {
	view := viewMark(class, student)
	view.ForStaff = options.ForStaff
	if options.Link != nil {
		for i := range view.Work {
			view.Work[i].Link = options.Link(class.Problems[i])
		}
	}
	return studentPart("sum", view)
}

// Distribution shows the class's totals as bars. It has no heading.
func Distribution(class *marks.Class) template.HTML {
	return classPart("distribution", viewDistribution(class))
}

// HardTests shows the tests that fail most. It names hidden tests, and has no heading.
func HardTests(class *marks.Class) template.HTML {
	return classPart("hard tests", viewHardTests(class))
}

// Faults shows how a group's programs fail. It may quote hidden tests.
func Faults(class *marks.Class, group Group) template.HTML {
	return classPart("faults", viewCluster(class, group))
}

// Links make the addresses in a fragment.
type Links struct {
	Student func(marks.Student) string
	// Pair may be nil, if pairs have no pages of their own.
	Pair func(similar.Pair) string
}

// Pairs shows the closest pairs side by side, and lists the others. Its headings are h3.
func Pairs(class *marks.Class, pairs []similar.Pair, links Links) (template.HTML, error) {
	view, err := viewPairs(class, pairs, links, pairBudget)
	if err != nil {
		return "", err
	}
	return classPart("pairs", view), nil
}

// Pair shows one pair side by side under an h2, with more of each program than [Pairs] has room for.
func Pair(class *marks.Class, pair similar.Pair, links Links) (template.HTML, error) {
	view, err := viewPairs(class, []similar.Pair{pair}, links, sourceBudget)
	if err != nil {
		return "", err
	}
	return classPart("one pair", view.SideBySide[0]), nil
}

func studentPart[View studentView | workView | sourceView](name string, view View) template.HTML {
	return `<div class="student-part">` + execute(studentLayout(), name, view) + "</div>"
}

func classPart[View distribution | capped[hardTest] | cluster | pairsView | *pairView](
	name string, view View,
) template.HTML {
	return `<div class="class-part">` + execute(indexLayout(), name, view) + "</div>"
}

// execute panics on an error, which only a mistake in a template can cause.
func execute[View any](l layout, name string, view View) template.HTML {
	var html strings.Builder
	if err := l.template.ExecuteTemplate(&html, name, view); err != nil {
		panic(err)
	}
	return template.HTML(html.String())
}
