package pages

import (
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
)

const maxSideBySide = 25

var pairBudget = budget{bytes: 16 << 10, lines: 400}

type pairsView struct {
	SideBySide, Listed []*pairView
	// StoppedAt, unless 0, is the cap that the pairs have reached.
	StoppedAt int

	links Links
	// room is for the source of each side.
	room budget
}

type pairView struct {
	// Link, unless empty, leads to the pair's own page.
	Problem, Link string
	Percent       int
	Sides         [2]sideView
	// Others sent the same program as the two sides.
	Others capped[person]
}

type sideView struct {
	Who   person
	Files capped[fileView]
}

// viewPairs shows a group of identical programs as one pair, and lists the other students under it.
func viewPairs(class *marks.Class, pairs []similar.Pair, links Links, room budget) (pairsView, error) {
	byID := make(map[string]*marks.Student, len(class.Students))
	for i := range class.Students {
		byID[class.Students[i].ID] = &class.Students[i]
	}
	all := pairsView{links: links, room: room}
	if len(pairs) >= similar.MaxPairs {
		all.StoppedAt = similar.MaxPairs
		pairs = pairs[:similar.MaxPairs]
	}
	type link struct{ problem, student string }
	chainEnds := map[link]*pairView{}
	for _, pair := range pairs {
		problem := slices.IndexFunc(class.Problems, func(p marks.Problem) bool { return p.ID == pair.Problem })
		students := [2]*marks.Student{byID[pair.First], byID[pair.Second]}
		if problem < 0 || slices.Contains(students[:], nil) {
			return pairsView{}, fmt.Errorf("the similar pair %q and %q on %q is not of this class",
				pair.First, pair.Second, pair.Problem)
		}
		view := chainEnds[link{pair.Problem, pair.First}]
		if view != nil && pair.Copies > 0 {
			view.Others.Items = append(view.Others.Items, links.person(*students[1]))
			view.Others.More--
		} else {
			view = &pairView{Problem: titleOf(class.Problems[problem]), Percent: int(pair.Share*100 + 1e-9)}
			view.Others.More = max(pair.Copies-2, 0)
			if err := all.add(view, pair, students, problem); err != nil {
				return pairsView{}, err
			}
		}
		if pair.Copies > 0 {
			chainEnds[link{pair.Problem, pair.Second}] = view
		}
	}
	return all, nil
}

// add fills in the sides, with their sources while there is room.
func (all *pairsView) add(view *pairView, pair similar.Pair, students [2]*marks.Student, problem int) (err error) {
	view.Sides[0].Who = all.links.person(*students[0])
	view.Sides[1].Who = all.links.person(*students[1])
	if all.links.Pair != nil {
		view.Link = all.links.Pair(pair)
	}
	if len(all.SideBySide) == maxSideBySide {
		all.Listed = append(all.Listed, view)
		return nil
	}
	all.SideBySide = append(all.SideBySide, view)
	for i, spans := range [2][]similar.Span{pair.FirstLines, pair.SecondLines} {
		view.Sides[i].Files, err = viewFiles(*students[i], students[i].Work[problem], all.room, spans)
		if err != nil {
			return err
		}
	}
	return nil
}
