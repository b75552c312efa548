package pages

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	maxHardTests    = 10
	maxClusters     = 15
	maxClusterNames = 30
	maxClusterTests = 8
)

// hardTest is a test that some students failed. Public is the name that students see.
type hardTest struct {
	Problem, Name, Public string
	Failed, Ran           int
}

// cluster is the students who got the same verdicts on the same tests.
type cluster struct {
	Problem string
	Faults  []fault
	// Message is that of the first student's first failed test.
	Message  string
	Students capped[person]
}

// fault is the tests that got one verdict.
type fault struct {
	Verdict verdict
	Tests   capped[string]
}

// viewFailures counts only work that has a mark. It names the problem only when there are several.
func viewFailures(class *marks.Class) (capped[hardTest], capped[cluster]) {
	var tests []hardTest
	var clusters []cluster
	for i, problem := range class.Problems {
		title := ""
		if len(class.Problems) > 1 {
			title = titleOf(problem)
		}
		tests = append(tests, hardTests(class, i, title)...)
		clusters = append(clusters, clustersOf(class, i, title)...)
	}
	return capList(maxHardTests, sortDescending(tests, func(t hardTest) int { return t.Failed })),
		capList(maxClusters, sortDescending(clusters, func(c cluster) int { return c.Students.Total() }))
}

func hardTests(class *marks.Class, index int, title string) []hardTest {
	problem := class.Problems[index]
	var tests []hardTest
	for i, public := range publicNames(problem) {
		tests = append(tests, hardTest{Problem: title, Name: line(problem.Tests[i].Name), Public: public})
	}
	for _, s := range class.Students {
		if s.Work[index].Status != marks.Graded {
			continue
		}
		for i, result := range resultsOf(problem, s.Work[index].Report) {
			if result.Verdict != "" {
				tests[i].Ran++
			}
			if isFailure(result.Verdict) {
				tests[i].Failed++
			}
		}
	}
	return slices.DeleteFunc(tests, func(t hardTest) bool { return t.Failed == 0 })
}

func clustersOf(class *marks.Class, index int, title string) []cluster {
	problem := class.Problems[index]
	var patterns []string
	members := map[string][]*marks.Student{}
	for i, s := range class.Students {
		if work := s.Work[index]; work.Status == marks.Graded && work.Report != nil && !work.Report.PassedAll() {
			pattern := lettersOf(problem, work)
			if members[pattern] == nil {
				patterns = append(patterns, pattern)
			}
			members[pattern] = append(members[pattern], &class.Students[i])
		}
	}
	var clusters []cluster
	for _, pattern := range patterns {
		if len(members[pattern]) < 2 {
			continue
		}
		var people []person
		for _, s := range members[pattern] {
			people = append(people, personOf(*s))
		}
		faults, message := faultsOf(members[pattern][0].Work[index].Report)
		message = block(shorten(message, lineBudget, "\n…"))
		clusters = append(clusters, cluster{title, faults, message, capList(maxClusterNames, people)})
	}
	return clusters
}

func faultsOf(report *judge.Report) (faults []fault, message string) {
	if report.Verdict == problems.CE {
		return []fault{{Verdict: viewVerdict(problems.CE)}}, report.Message
	}
	var order []problems.Verdict
	names := map[problems.Verdict][]string{}
	for _, result := range report.Tests {
		if !isFailure(result.Verdict) {
			continue
		}
		if len(order) == 0 {
			message = result.Name + ": " + result.Message
		}
		if names[result.Verdict] == nil {
			order = append(order, result.Verdict)
		}
		names[result.Verdict] = append(names[result.Verdict], line(result.Name))
	}
	for _, v := range order {
		faults = append(faults, fault{viewVerdict(v), capList(maxClusterTests, names[v])})
	}
	return faults, message
}
