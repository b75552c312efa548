package pages

import (
	"slices"
	"strings"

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
	Cause   string
	// Message is that of the first student's first failed test.
	Message  string
	Students capped[person]
}

// fault is the tests that got one verdict.
type fault struct {
	Verdict verdict
	Tests   capped[string]
}

// problemLabel names a problem only when there are several.
func problemLabel(class *marks.Class, index int) string {
	if len(class.Problems) == 1 {
		return ""
	}
	return titleOf(class.Problems[index])
}

// viewHardTests counts only work that has a mark.
func viewHardTests(class *marks.Class) capped[hardTest] {
	var tests []hardTest
	for i := range class.Problems {
		tests = append(tests, hardTests(class, i, problemLabel(class, i))...)
	}
	return capList(maxHardTests, sortDescending(tests, func(t hardTest) int { return t.Failed }))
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

// viewClusters groups by the verdicts alone, which suits an explanation to the whole class.
func viewClusters(class *marks.Class) capped[cluster] {
	var clusters []cluster
	for _, group := range groupsBy(class, func(marks.Work) string { return "" }) {
		clusters = append(clusters, viewCluster(class, group))
	}
	return capList(maxClusters, clusters)
}

func viewCluster(class *marks.Class, group Group) cluster {
	var people []person
	for _, s := range group.Members {
		people = append(people, personOf(*s))
	}
	faults, message := faultsOf(group.Members[0].Work[group.Problem].Report)
	if group.Cause != "" && strings.HasSuffix(message, ": "+group.Cause) && !strings.Contains(message, "\n") {
		message = "" // It would say the same again.
	}
	return cluster{
		Problem: problemLabel(class, group.Problem), Faults: faults, Cause: line(group.Cause),
		Message: block(shorten(message, lineBudget, "\n…")), Students: capList(maxClusterNames, people),
	}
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
