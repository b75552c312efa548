package contest

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// A problem's groups form a tree, and its subtasks are the parts whose scores add up to the problem's. They are
// found from the root: a group that sums its subgroups is split into them, and any other group is one subtask.
// Tests that lie directly in a split group are together one more subtask.

// subtaskTree maps the groups of a problem to its subtasks.
type subtaskTree struct {
	// nodes are in the order of the problem's groups: the root first, and each parent before its children.
	nodes    []groupNode
	byName   map[string]int
	subtasks []subtask
}

type groupNode struct {
	*problems.Group
	// children are the indexes of the subgroups that count in its score.
	children []int
	// hasTests is about the tests directly in the group, and hasPoints about those of its subgroups too.
	hasTests, hasPoints bool
	split               bool
	// firstTest is the index of the first test in the group or below it.
	firstTest int
	// subtask is the index of the subtask that the group is, or that its own tests are if it is split; or else -1.
	subtask int
}

type subtask struct {
	name     string
	maxScore float64
	// worthless marks a part, such as the samples, that is not meant to earn points.
	worthless bool
}

// subtaskTree is shared by all callers, which must not change it. Building it reads every test.
func (p *Problem) subtaskTree() *subtaskTree {
	p.subtasksOnce.Do(func() { p.subtasks = newSubtaskTree(p.Source) })
	return p.subtasks
}

func newSubtaskTree(p *problems.Problem) *subtaskTree {
	t := &subtaskTree{byName: map[string]int{}}
	if p == nil || len(p.Groups) == 0 {
		return t
	}
	for i := range p.Groups {
		group := &p.Groups[i]
		t.byName[group.Name] = i
		t.nodes = append(t.nodes, groupNode{Group: group, subtask: -1, firstTest: len(p.Tests)})
		if i > 0 && !group.Ignored {
			parent := &t.nodes[t.byName[group.Parent]]
			parent.children = append(parent.children, i)
		}
	}
	for i := range p.Tests {
		node := &t.nodes[t.byName[p.Tests[i].Group]]
		node.hasTests = true
		node.firstTest = min(node.firstTest, i)
		node.hasPoints = node.hasPoints || p.Tests[i].Points > 0
	}
	for _, node := range slices.Backward(t.nodes) {
		if !node.Ignored {
			parent := &t.nodes[t.byName[node.Parent]]
			parent.hasPoints = parent.hasPoints || node.hasPoints
			parent.firstTest = min(parent.firstTest, node.firstTest)
		}
		if node.StopAtFailure { // It matters then which subgroup is judged first.
			slices.SortFunc(node.children, func(a, b int) int { return t.nodes[a].firstTest - t.nodes[b].firstTest })
		}
	}
	t.addSubtasks(&t.nodes[0])
	return t
}

// sumsSubgroups reports whether the group has subgroups, and its score is the sum of its members' scores.
func (n *groupNode) sumsSubgroups() bool {
	if n.StopAtFailure && n.hasTests { // A report's groups do not tell which subgroups a failed test has cut off.
		return false
	}
	onlyMember := len(n.children) == 1 && !n.hasTests
	isSum := cmp.Or(n.Combine, problems.Sum) == problems.Sum || onlyMember
	return len(n.children) > 0 && isSum && n.Grader == nil && n.FailScore == nil
}

func (t *subtaskTree) addSubtasks(node *groupNode) {
	bounded := t.nodes[0].MaxScore > 0
	own := subtask{name: subtaskName(node.Name), maxScore: node.MaxScore}
	own.worthless = !node.hasPoints && (node.Name == "sample" || bounded && node.MaxScore == 0)
	if node.split = node.sumsSubgroups(); node.split {
		for _, child := range node.children {
			t.addSubtasks(&t.nodes[child])
			own.maxScore -= t.nodes[child].MaxScore
		}
		if !node.hasTests {
			return
		}
		own.name = "other tests"
		if node.Name != "" && node.Name != "secret" {
			own.name += " of " + subtaskName(node.Name)
		}
		own.maxScore = withoutNoise(max(own.maxScore, 0), node.MaxScore)
		own.worthless = own.maxScore == 0
	}
	node.subtask = len(t.subtasks)
	t.subtasks = append(t.subtasks, own)
}

// subtaskName leaves out the folder that holds all subtasks of an ICPC package.
func subtaskName(group string) string { return strings.TrimPrefix(group, "secret/") }

// withoutNoise returns 0 for a difference that is only the error of rounding scores of about the size of total.
func withoutNoise(difference, total float64) float64 {
	if math.Abs(difference) <= 1e-9*math.Abs(total) {
		return 0
	}
	return difference
}

// results divides a submission's score among the subtasks. It returns nil if the groups do not account for the
// score: the jury has set it, a part of it is negative, or the problem's groups have changed since. The rows have
// no names. If the root is among the groups, its score is the one that is divided.
func (t *subtaskTree) results(score float64, groups []judge.GroupResult) []judge.GroupResult {
	if len(t.subtasks) < 2 || len(groups) == 0 {
		return nil
	}
	byNode := make([]judge.GroupResult, len(t.nodes))
	byNode[0].Score = score
	for _, group := range groups {
		i, known := t.byName[group.Name]
		if !known || group.MaxScore != t.nodes[i].MaxScore {
			return nil
		}
		byNode[i] = group
	}
	results := make([]judge.GroupResult, len(t.subtasks))
	if !t.divide(0, byNode, results) {
		return nil
	}
	return results
}

// divide puts the result of one group into those of its subtasks, and reports whether they add up to it. A subgroup
// whose points did not count in the group gets none.
func (t *subtaskTree) divide(index int, byNode, results []judge.GroupResult) bool {
	node := &t.nodes[index]
	total := byNode[index]
	if !node.split {
		results[node.subtask] = judge.GroupResult{Verdict: total.Verdict, Score: total.Score, BlockedBy: total.BlockedBy}
		return total.Score >= 0
	}
	rest := total.Score
	counts := total.Score != 0
	for _, i := range node.children {
		child := &byNode[i]
		child.BlockedBy = cmp.Or(child.BlockedBy, total.BlockedBy)
		if !counts {
			child.Score = 0
		}
		if !t.divide(i, byNode, results) {
			return false
		}
		rest -= child.Score
		if node.StopAtFailure && child.Verdict != "" && child.Verdict != problems.AC {
			counts = false
		}
	}
	rest = withoutNoise(rest, total.Score)
	if !node.hasTests {
		return rest == 0
	}
	results[node.subtask] = judge.GroupResult{Score: rest, BlockedBy: total.BlockedBy}
	return rest >= 0
}

// scores is [subtaskTree.results] with the scores alone.
func (t *subtaskTree) scores(score float64, groups []judge.GroupResult) []float64 {
	results := t.results(score, groups)
	if results == nil {
		return nil
	}
	scores := make([]float64, len(results))
	for i, result := range results {
		scores[i] = result.Score
	}
	return scores
}

// shown names a result for each subtask, and leaves out those that are worth nothing. It returns nil if that leaves
// only one, which is the whole problem.
func (t *subtaskTree) shown(results []judge.GroupResult) (rows []judge.GroupResult) {
	for i, row := range results {
		if part := t.subtasks[i]; !part.worthless || row.Score > 0 {
			row.Name = part.name
			row.MaxScore = part.maxScore
			row.BlockedBy = subtaskName(row.BlockedBy)
			rows = append(rows, row)
		}
	}
	if len(rows) < 2 {
		return nil
	}
	return rows
}

// Subtasks picks the rows that a team should see out of a report's score and groups. Their scores add up to the
// report's, and their names are for display. A row has no verdict if it was not judged, or holds the tests that are
// in no subgroup. There are no rows if the problem has no subtasks, or if the score counts only as a whole.
func (p *Problem) Subtasks(score float64, groups []judge.GroupResult) []judge.GroupResult {
	tree := p.subtaskTree()
	return tree.shown(tree.results(score, groups))
}
