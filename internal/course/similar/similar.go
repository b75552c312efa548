// Package similar finds submissions that share much of their code.
//
// A program becomes a set of fingerprints: hashes of short runs of tokens, which
// ignore names, layout and comments. Winnowing keeps about two in five. An
// index from fingerprint to programs then gives each program its closest others.
// What it finds is a lead for a person to check: it cannot tell why code is alike.
package similar

import (
	"cmp"
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/text/lexer"
	"github.com/onlinejudge/onlinejudge/problems"
)

// MaxPairs is the most that [Find] returns.
const MaxPairs = 200

// maxCopyPairs keeps one widely copied program from crowding out the rest.
const maxCopyPairs = 20

// Pair is two students' work on one problem.
type Pair struct {
	Problem string `json:"problem"`
	// First and Second are student ids, in the order of the class.
	First  string `json:"first_id"`
	Second string `json:"second_id"`
	// Share is how much of the shorter program the other has too, from 0 to 1.
	// Starter code and what is common in the class count for neither.
	Share float64 `json:"share"`
	// Copies, unless 0, is how many students sent this same program, names and
	// layout aside. Each is paired with the next, for up to 20 pairs.
	Copies int `json:"copies,omitempty"`
	// FirstLines and SecondLines are the lines that match.
	FirstLines  []Span `json:"first_lines"`
	SecondLines []Span `json:"second_lines"`
}

// Span is the lines From to To of a file, both included, counting from 1.
type Span struct {
	File string `json:"file"`
	From int    `json:"from"`
	To   int    `json:"to"`
}

// candidate is a pair whose lines have yet to be found.
type candidate struct {
	problem       int
	first, second int // indexes of students
	share         float64
	copies        int
	a, b          *program
}

// Find returns the most similar pairs, best first. It compares work on the same
// problem in the same language, and reads the first 64 KiB of each submission.
// It calls Source for one work at a time.
func Find(ctx context.Context, class *marks.Class, starter []problems.File) ([]Pair, error) {
	inStarter := map[fingerprint]bool{}
	for _, file := range starter {
		for _, run := range runsOf([]problems.File{file}) {
			inStarter[run.hash] = true
		}
	}
	var candidates []candidate
	for problem := range class.Problems {
		byLanguage, err := readPrograms(ctx, class, problem, inStarter)
		if err != nil {
			return nil, err
		}
		for _, language := range slices.Sorted(maps.Keys(byLanguage)) {
			candidates = append(candidates, findCandidates(problem, byLanguage[language])...)
		}
		slices.SortFunc(candidates, bestFirst)
		candidates = slices.Clone(candidates[:min(len(candidates), MaxPairs)])
	}
	pairs := make([]Pair, len(candidates))
	for i, c := range candidates {
		var err error
		if pairs[i], err = c.pair(ctx, class); err != nil {
			return nil, err
		}
	}
	return pairs, nil
}

func bestFirst(a, b candidate) int {
	return cmp.Or(cmp.Compare(b.share, a.share), a.problem-b.problem, a.first-b.first, a.second-b.second)
}

// readPrograms gives the distinct programs sent for a problem, by language.
func readPrograms(
	ctx context.Context, class *marks.Class, problem int, inStarter map[fingerprint]bool,
) (map[string][]*program, error) {
	type identity struct {
		language string
		digest   uint64
	}
	byLanguage := map[string][]*program{}
	seen := map[identity]*program{}
	groups := map[string]bool{}
	for i, student := range class.Students {
		if student.Group != "" && groups[student.Group] { // its first member stands for a group
			continue
		}
		groups[student.Group] = true
		files, err := read(ctx, student, problem)
		if err != nil {
			return nil, err
		}
		fingerprints := slices.DeleteFunc(winnow(runsOf(files)), func(f fingerprint) bool { return inStarter[f] })
		if len(fingerprints) < minFingerprints {
			continue
		}
		id := identity{languageOf(student.Work[problem], files), digest(fingerprints)}
		if seen[id] == nil {
			seen[id] = &program{fingerprints: slices.Clone(fingerprints)}
			byLanguage[id.language] = append(byLanguage[id.language], seen[id])
		}
		seen[id].students = append(seen[id].students, i)
	}
	return byLanguage, nil
}

// read returns a student's source. It ignores a read error of work that has no mark,
// as the teacher is told of that already.
func read(ctx context.Context, student marks.Student, problem int) ([]problems.File, error) {
	work := student.Work[problem]
	if err := ctx.Err(); err != nil || work.Source == nil {
		return nil, err
	}
	files, err := work.Source()
	if err != nil && work.Status == marks.Graded {
		return nil, fmt.Errorf("reading what student %q sent for %s: %w", student.ID, work.Problem, err)
	}
	return files, nil
}

func languageOf(work marks.Work, files []problems.File) string {
	if work.Report != nil && work.Report.Language != "" {
		return work.Report.Language
	}
	return lexer.ForFile(files[0].Name).ID
}

func digest(fingerprints []fingerprint) uint64 {
	data := make([]byte, 0, 4*len(fingerprints))
	for _, f := range fingerprints {
		data = binary.LittleEndian.AppendUint32(data, uint32(f))
	}
	h := fnv.New64a()
	h.Write(data)
	return h.Sum64()
}

// pair reads both sources again, which costs less than keeping the place of every fingerprint.
func (c candidate) pair(ctx context.Context, class *marks.Class) (Pair, error) {
	first, second := class.Students[c.first], class.Students[c.second]
	pair := Pair{
		Problem: class.Problems[c.problem].ID, First: first.ID, Second: second.ID, Share: c.share, Copies: c.copies,
	}
	shared := func(f fingerprint) bool { return c.a.has(f) && c.b.has(f) }
	files, err := read(ctx, first, c.problem)
	if err != nil {
		return Pair{}, err
	}
	pair.FirstLines = spans(files, shared)
	files, err = read(ctx, second, c.problem)
	pair.SecondLines = spans(files, shared)
	return pair, err
}

func spans(files []problems.File, shared func(fingerprint) bool) []Span {
	var found []Span
	for _, run := range runsOf(files) {
		if !shared(run.hash) {
			continue
		}
		name := files[run.file].Name
		if last := len(found) - 1; last >= 0 && found[last].File == name && int(run.from) <= found[last].To+1 {
			found[last].To = int(run.to)
		} else {
			found = append(found, Span{name, int(run.from), int(run.to)})
		}
	}
	return found
}
