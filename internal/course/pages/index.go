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
	Title             string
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

func (l Links) person(s marks.Student) person { return person{nameOf(s), line(s.ID), l.Student(s)} }

// fileLinks lead to the files beside the teacher's page.
var fileLinks = Links{Student: func(s marks.Student) string { return "students/" + url.PathEscape(s.Page) }}

func personOf(s marks.Student) person { return fileLinks.person(s) }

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
		Title: classTitle(class), Students: len(class.Students),
		Warnings: capList(maxListed, lines(class.Warnings)), Grid: viewGrid(class), MarksFile: line(class.MarksFile),
	}
	var attention, noted []remarks
	var missing, unmarked []person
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
		}
		if s.Total != nil {
			view.Graded++
		}
	}
	view.Attention = capList(maxListed, attention)
	view.Noted = capList(maxListed, noted)
	view.Missing = capList(maxListed, missing)
	view.Unmarked = capList(maxListed, unmarked)
	view.Distribution = viewDistribution(class)
	view.HardTests = viewHardTests(class)
	view.Clusters = viewClusters(class)
	var err error
	view.Leads, err = viewPairs(class, pairs, fileLinks, pairBudget)
	return view, err
}

func reasons(class *marks.Class, s marks.Student) []string {
	var found []string
	for i, work := range s.Work {
		if work.Status != marks.NeedsAttention {
			continue
		}
		reason := reasonOf(work)
		if len(s.Work) > 1 {
			reason = titleOf(class.Problems[i]) + ": " + reason
		}
		found = append(found, reason)
	}
	return found
}

// reasonOf says why work needs attention.
func reasonOf(work marks.Work) string {
	if work.Reason == "" && work.Report != nil {
		return work.Report.Message
	}
	return work.Reason
}

type distribution struct {
	Median, Mean, MaxTotal string
	Bars                   []bar
	// IsSoFar says that nobody has a total yet, so that the bars show the points so far.
	IsSoFar bool
}

func viewDistribution(class *marks.Class) distribution {
	var totals, soFar []float64
	for _, s := range class.Students {
		if s.Total != nil {
			totals = append(totals, *s.Total)
		}
		if s.Status == marks.Unmarked {
			soFar = append(soFar, s.SoFar())
		}
	}
	if len(totals) > 0 {
		return distribute(totals, class.MaxTotal)
	}
	d := distribute(soFar, class.MaxTotal)
	d.IsSoFar = true
	return d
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
		Median:   marks.Format((totals[(n-1)/2] + totals[n/2]) / 2),
		Mean:     marks.Format(sum / float64(n)),
		MaxTotal: marks.Format(maximum),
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
