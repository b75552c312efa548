package marksheet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
)

// owner is the student or the group that a row is about.
type owner struct {
	id      string
	isGroup bool
}

// owners finds who a row is about.
type owners struct {
	ids []string
	// byID has a student in preference to a group of the same name.
	byID      map[string]owner
	byLooseID map[string][]owner
	byName    map[string][]owner
}

func newOwners(students []marks.Student) owners {
	o := owners{byID: map[string]owner{}, byLooseID: map[string][]owner{}, byName: map[string][]owner{}}
	add := func(who owner) {
		if who.id != "" && !o.has(who.id) {
			o.ids = append(o.ids, who.id)
			o.byID[who.id] = who
			o.byLooseID[looseID(who.id)] = append(o.byLooseID[looseID(who.id)], who)
		}
	}
	for _, student := range students {
		add(owner{id: student.ID})
		if name := sheet.Fold(student.Name); name != "" {
			o.byName[name] = append(o.byName[name], owner{id: student.ID})
		}
	}
	for _, student := range students {
		add(owner{id: student.Group, isGroup: true})
	}
	return o
}

func (o owners) has(id string) bool {
	_, found := o.byID[id]
	return found
}

// looseID ignores letter case, lost leading zeros, and the apostrophe that keeps a cell from being a formula.
func looseID(id string) string {
	return strings.TrimLeft(strings.ToLower(norm.NFC.String(strings.TrimSpace(id))), "'0")
}

// find goes by the id. The name, which may be empty, settles an id that a spreadsheet has changed.
func (o owners) find(id, name string) (owner, error) {
	named := o.byName[sheet.Fold(name)]
	plain, isRounded := sheet.PlainID(id)
	candidates := o.byLooseID[looseID(plain)]
	switch {
	case id == "":
		return owner{}, errors.New("this row has marks and no student_id: add the id, or remove the row")
	case len(named) == 1 && slices.Contains(candidates, named[0]):
		return named[0], nil
	case o.has(id):
		candidates = []owner{o.byID[id]}
	case isRounded && len(named) == 1:
		return named[0], nil
	case isRounded:
		return owner{}, fmt.Errorf("a spreadsheet has rounded the id to %.40q: "+
			"format that column as text, and type the id again", id)
	}
	switch {
	case len(candidates) == 0:
		return owner{}, fmt.Errorf("there is no student with the id %.80q%s: correct it or remove the row; "+
			"--roster adds those who sent nothing", id, suggest.Hint(id, o.ids))
	case len(candidates) > 1:
		return owner{}, fmt.Errorf("the id %.80q could be %q or %q: format that column as text, and type the id again",
			id, candidates[0].id, candidates[1].id)
	case len(named) > 0 && !candidates[0].isGroup && !slices.Contains(named, candidates[0]):
		return owner{}, fmt.Errorf("the id is %.80q, but the name %.80q is that of %q: correct one of them",
			id, name, named[0].id)
	}
	return candidates[0], nil
}
