package pages

import (
	"cmp"
	"net/url"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/similar"
)

const maxListed = 100

type indexView struct {
	Title, MaxTotal   string
	Students, Graded  int
	Attention, Noted  capped[remarks]
	Missing, Unmarked capped[person]
	// MarksFile is empty unless there is a rubric.
	MarksFile    string
	Warnings     capped[string]
	Distribution distribution
	Grid         grid
	HardTests    capped[hardTest]
	Clusters     capped[cluster]
	Leads        pairsView
}

type person struct{ Name, ID, Link string }

func personOf(s marks.Student) person {
	return person{nameOf(s), line(s.ID), "students/" + url.PathEscape(s.Page)}
}

// remarks are what the teacher should know of one student.
type remarks struct {
	Who   person
	Texts capped[string]
}

func remarksOn(s marks.Student, texts []string) remarks {
	r := remarks{personOf(s), capList(10, slices.Clone(texts))}
	for i, text := range r.Texts.Items {
		r.Texts.Items[i] = block(text)
	}
	return r
}

func viewIndex(class *marks.Class, pairs []similar.Pair) (indexView, error) {
	view := indexView{
		Title: classTitle(class), MaxTotal: marks.Format(class.MaxTotal), Students: len(class.Students),
		Warnings: capList(maxListed, lines(class.Warnings)), Grid: viewGrid(class), MarksFile: line(class.MarksFile),
	}
	var attention, noted []remarks
	var missing, unmarked []person
	var totals, soFar []float64
	for _, s := range class.Students {
		switch {
		case s.Status == marks.NeedsAttention:
			attention = append(attention, remarksOn(s, append(reasons(class, s), s.Notes...)))
		case len(s.Notes) > 0:
			noted = append(noted, remarksOn(s, s.Notes))
		}
		if s.Status == marks.Missing {
			missing = append(missing, personOf(s))
		}
		if s.Status == marks.Unmarked {
			unmarked = append(unmarked, personOf(s))
			soFar = append(soFar, s.SoFar())
		}
		if s.Total != nil {
			totals = append(totals, *s.Total)
		}
	}
	view.Attention = capList(maxListed, attention)
	view.Noted = capList(maxListed, noted)
	view.Missing = capList(maxListed, missing)
	view.Unmarked = capList(maxListed, unmarked)
	view.Graded = len(totals)
	if len(totals) == 0 {
		totals = soFar
	}
	view.Distribution = distribute(totals, class.MaxTotal)
	view.HardTests, view.Clusters = viewFailures(class)
	var err error
	view.Leads, err = viewPairs(class, pairs)
	return view, err
}

func reasons(class *marks.Class, s marks.Student) []string {
	var found []string
	for i, work := range s.Work {
		if work.Status != marks.NeedsAttention {
			continue
		}
		reason := work.Reason
		if reason == "" && work.Report != nil {
			reason = work.Report.Message
		}
		if len(s.Work) > 1 {
			reason = titleOf(class.Problems[i]) + ": " + reason
		}
		found = append(found, reason)
	}
	return found
}

type distribution struct {
	Median, Mean string
	Bars         []bar
}

type bar struct {
	Label       string
	Count, Most int
}

// distribute has a bar for each tenth of the maximum, and one for full marks.
func distribute(totals []float64, maximum float64) distribution {
	const tenths = 10
	n := len(totals)
	if n == 0 || maximum <= 0 {
		return distribution{}
	}
	slices.Sort(totals)
	counts := make([]int, tenths+1)
	sum := 0.0
	for _, total := range totals {
		// Adding 1e-9 keeps 0.3 of 1 from falling just short of three tenths.
		counts[int(min(max(total/maximum*tenths+1e-9, 0), tenths))]++
		sum += total
	}
	d := distribution{
		Median: marks.Format((totals[(n-1)/2] + totals[n/2]) / 2),
		Mean:   marks.Format(sum / float64(n)),
	}
	for i, c := range slices.Backward(counts) {
		label := marks.Format(maximum)
		if i < tenths {
			label = marks.Format(maximum*float64(i)/tenths) + " to <" + marks.Format(maximum*float64(i+1)/tenths)
		}
		d.Bars = append(d.Bars, bar{label, c, slices.Max(counts)})
	}
	return d
}

// sortDescending sorts by a count, and keeps the order of ties.
func sortDescending[T any](items []T, size func(T) int) []T {
	slices.SortStableFunc(items, func(a, b T) int { return cmp.Compare(size(b), size(a)) })
	return items
}
