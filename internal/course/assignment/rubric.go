package assignment

import (
	"cmp"
	"errors"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/marksheet"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// rubricItem is a part of the mark that the teacher gives by hand.
type rubricItem struct {
	ID     string  `yaml:"id,required"`
	Title  string  `yaml:"title"`
	Points float64 `yaml:"points,required"`
}

// Items lists the rubric's items.
func (a *Assignment) Items() (items []marks.Item) {
	for _, entry := range a.Rubric {
		item := entry.Value
		items = append(items, marks.Item{ID: item.ID, Title: cmp.Or(item.Title, item.ID), Points: marks.Round(item.Points)})
	}
	return items
}

// checkRubric refuses an item that cannot have a column of its own beside those of the problems.
func (a *Assignment) checkRubric(problemIDs []string) error {
	var taken []string
	for _, id := range problemIDs {
		taken = append(taken, sheet.Fold(id))
	}
	var errs []error
	for _, entry := range a.Rubric {
		item := entry.Value
		switch key := sheet.Fold(item.ID); {
		case key == "" || item.ID[0] == '#':
			errs = append(errs, entry.Pos.Errorf("bad id %.40q: start it with a letter or a digit", item.ID))
		case marksheet.Reserved(item.ID) || slices.Contains(taken, key):
			errs = append(errs, entry.Pos.Errorf(
				"the id %.40q is that of a problem, another item or a column of the sheets: choose another", item.ID))
		case item.Points < 0:
			errs = append(errs, entry.Pos.Errorf("points cannot be negative"))
		default:
			taken = append(taken, key)
		}
	}
	return errors.Join(errs...)
}

func (a *Assignment) isItem(id string) bool {
	return slices.ContainsFunc(a.Items(), func(item marks.Item) bool { return item.ID == id })
}
