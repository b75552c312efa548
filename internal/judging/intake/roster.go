package intake

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// Person is someone on a roster. Where it has no ids, the name is the ID.
type Person struct {
	ID, Name string
	// OtherIDs are the login, the school's own id, the e-mail address and the like.
	OtherIDs []string
	Group    string
	// Site is the course site that wrote the roster, if it is recognised.
	Site string
	// Identifier, Status and Modified are the cells of a Moodle worksheet.
	Identifier, Status, Modified string
}

// ReadRoster reads a class list in CSV or xlsx, such as a course site's own export.
func ReadRoster(path string) ([]Person, error) {
	list, err := sheet.ReadList(path)
	if err != nil {
		return nil, err
	}
	return PeopleOf(list), nil
}

// PeopleOf returns a list's people, in its order.
func PeopleOf(list *sheet.List) []Person {
	people := make([]Person, len(list.People))
	for i, person := range list.People {
		people[i] = Person{
			ID: person.ID, Name: person.Name, OtherIDs: person.OtherIDs, Site: list.Site,
			Group: list.Cell(person, sheet.Group), Identifier: list.Cell(person, sheet.MainID),
			Status: list.Cell(person, sheet.Status), Modified: list.Cell(person, sheet.Modified),
		}
	}
	return people
}

// Enrol adds those on the roster who sent nothing, gives the roster's names to those found, and warns of
// submitters who are not on it. A submitter keeps the id that the download gives. An upload that is named after
// a group goes to each of its members, who have the roster's ids.
func (d *Download) Enrol(roster []Person) {
	places := d.placesOn(roster)
	if d.isAnonymous && slices.Max(places) < 0 {
		d.Warnings = append(d.Warnings, "the download is anonymous, so its students are on no roster or gradebook: "+
			"enter the marks in SpeedGrader, or download again once the names are shown")
		return
	}
	groups := d.findGroups(roster, places)
	enrolled := make([]*Student, len(roster))
	var others []Student
	isGroup := make([]bool, len(d.Students))
	for _, i := range groups {
		isGroup[i] = true
	}
	for i, student := range d.Students {
		switch at := places[i]; {
		case at >= 0 && (!isGroup[i] || d.Layout == sheet.Canvas):
			enrolled[at] = d.identify(student, roster[at])
		case !isGroup[i]:
			d.warnOfStranger(student)
			others = append(others, student)
		}
	}
	addAbsent(roster, enrolled, groups, others)
	readsStatus := d.Layout == sheet.Moodle && !d.HasStatus
	for at, student := range enrolled {
		person := roster[at]
		if i, isShared := groups[person.Group]; isShared && (!student.hasWork() || places[i] == at) {
			student.share(d.Students[i], person.Group)
		}
		if readsStatus && person.Site == sheet.Moodle && student.ID == person.ID && student.hasWork() {
			d.readStatus(student, person)
			d.HasStatus = true
		}
		others = append(others, *student)
	}
	d.Students = others
	d.sort()
}

// placesOn returns each student's place on the roster, or -1.
func (d *Download) placesOn(roster []Person) []int {
	submitters := make([]Person, len(d.Students))
	for i, student := range d.Students {
		submitters[i] = Person{ID: student.ID, Name: student.Name, Group: student.Group}
	}
	places := Pair(d.Layout, submitters, roster)
	for i, at := range places {
		// An anonymous id that is like someone's login is so by chance.
		if at >= 0 && d.isAnonymous && roster[at].ID != submitters[i].ID {
			places[i] = -1
		}
	}
	return places
}

// identify returns the student with what the roster knows of them.
func (d *Download) identify(student Student, person Person) *Student {
	if !slices.Contains(person.OtherIDs, student.ID) && person.ID != student.ID {
		student.Notes = append(student.Notes, fmt.Sprintf("%s was taken to be %s (%s) on the roster",
			student.Name, person.Name, person.ID))
	}
	sender := Person{Name: student.sentAs}
	_, isMembersCopy := cutGroup(student.sentAs, person.Group)
	switch {
	case d.Layout == sheet.Moodle && isMembersCopy:
		student.Group = person.Group
	case d.Layout != sheet.Canvas || d.isAnonymous || sheet.Fold(sender.Name) == "":
	case person.Site == sheet.Canvas && !sameName(sender, person), !mayBeSamePerson(sender, person):
		student.mayBeGroup = true
	}
	student.Name = cmp.Or(person.Name, student.Name)
	return &student
}

func (d *Download) warnOfStranger(student Student) {
	if !student.hasWork() {
		return
	}
	remedy := "if they are also listed as missing, put that id in their row"
	if d.Layout == sheet.Moodle {
		remedy = `if they are also listed as missing, spell the name in their row as here, ` +
			`and if it is a group, give a list with a "Group" column`
	}
	d.Warnings = append(d.Warnings, fmt.Sprintf(
		"%s (%s) is not on the roster, or cannot be told from another on it: %s", student.Name, student.ID, remedy))
}

// addAbsent fills the gaps in enrolled with students who have no work, and keeps all ids distinct. Where a
// stranger has the id of a group's member, the member gets it, as it leads to their row in the gradebook.
func addAbsent(roster []Person, enrolled []*Student, groups map[string]int, strangers []Student) {
	taken := map[string]*Student{}
	for i := range strangers {
		taken[strangers[i].ID] = &strangers[i]
	}
	isStranger := func(s *Student) bool { return s != nil && !slices.Contains(enrolled, s) }
	for _, student := range enrolled {
		if student != nil {
			taken[student.ID] = student
		}
	}
	add := func(student *Student, suffix string) {
		for taken[student.ID] != nil {
			student.ID += suffix
		}
		taken[student.ID] = student
	}
	for at, person := range roster {
		if enrolled[at] != nil {
			continue
		}
		if _, isMember := groups[person.Group]; isMember && isStranger(taken[person.ID]) {
			add(taken[person.ID], " (download)")
			delete(taken, person.ID)
		}
		enrolled[at] = &Student{ID: person.ID, Name: cmp.Or(person.Name, person.ID)}
		add(enrolled[at], " (roster)")
	}
}
