package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// Person is someone on a roster. Where it has no ids, the name is the ID.
type Person struct {
	ID, Name string
	// OtherIDs are the login, the school's own id, the e-mail address and the like.
	OtherIDs []string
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
		people[i] = Person{person.ID, person.Name, person.OtherIDs}
	}
	return people
}

// Enrol adds those on the roster who sent nothing, gives the roster's names to
// those found, and warns of submitters who are not on it. A submitter keeps
// the id that the download gives.
func (d *Download) Enrol(roster []Person) {
	submitters := make([]Person, len(d.Students))
	taken := map[string]bool{}
	for i, student := range d.Students {
		submitters[i] = Person{ID: student.ID, Name: student.Name}
		taken[student.ID] = true
	}
	found := make([]bool, len(roster))
	for i, at := range Pair(submitters, roster) {
		student := &d.Students[i]
		// Moodle's numbers belong to one assignment, so on a class list they match only by chance.
		if at < 0 || d.Layout == sheet.Moodle && !sameName(submitters[i], roster[at]) {
			if len(student.Files) > 0 || student.Err != nil {
				d.Warnings = append(d.Warnings, fmt.Sprintf(
					"%s (%s) is not on the roster, or cannot be told from another on it: "+
						"if they are also listed as missing, put that id in their row", student.Name, student.ID))
			}
			continue
		}
		person := roster[at]
		if !slices.Contains(person.OtherIDs, student.ID) && person.ID != student.ID {
			student.Notes = append(student.Notes, fmt.Sprintf("%s was taken to be %s (%s) on the roster",
				student.Name, person.Name, person.ID))
		}
		found[at] = true
		student.Name = cmp.Or(person.Name, student.Name)
	}
	for i, person := range roster {
		if found[i] {
			continue
		}
		student := Student{ID: person.ID, Name: cmp.Or(person.Name, person.ID)}
		for taken[student.ID] {
			student.ID += " (roster)"
		}
		taken[student.ID] = true
		d.Students = append(d.Students, student)
	}
	d.sort()
}

// keyFunc lists what a person can be found by.
type keyFunc func(Person) []string

// Pair returns each student's place on the roster, or -1. It goes by id, by
// other ids, by ids as they get retyped, and then by name. A key counts only
// if it leads from one student to one person.
func Pair(students, roster []Person) []int {
	id := func(p Person) []string { return []string{p.ID} }
	looseID := func(p Person) []string { return looseIDs(p)[:1] }
	others := func(p Person) []string { return p.OtherIDs }
	byName := uniqueMatches(students, roster, nameKeys, nameKeys)
	places := slices.Repeat([]int{-1}, len(students))
	taken := make([]bool, len(roster))
	for _, matches := range [][]int{
		uniqueMatches(students, roster, id, id), uniqueMatches(students, roster, id, others),
		uniqueMatches(students, roster, looseID, looseIDs), byName,
	} {
		for i, at := range matches {
			// A site's numbers can by chance be other people's on the roster, which the name then shows.
			isFree := at >= 0 && places[i] < 0 && !taken[at]
			if isFree && (byName[i] < 0 || byName[i] == at || mayBeSamePerson(students[i], roster[at])) {
				places[i] = at
				taken[at] = true
			}
		}
	}
	return places
}

// sameName reports whether the names match. It is true if the person has no name, as under anonymous marking.
func sameName(student, person Person) bool {
	keys := nameKeys(person)
	return len(keys) == 0 ||
		slices.ContainsFunc(nameKeys(student), func(key string) bool { return slices.Contains(keys, key) })
}

// mayBeSamePerson reports whether the two names could belong to the same person.
func mayBeSamePerson(student, person Person) bool {
	name := sheet.Fold(student.Name)
	return student.Name == student.ID || person.Name == "" ||
		slices.ContainsFunc(nameWords(person), func(word string) bool {
			return len(word) > 1 && strings.Contains(name, sheet.Fold(word))
		})
}

// uniqueMatches returns each student's place on the roster, or -1 unless the keys match one to one.
func uniqueMatches(students, roster []Person, ofStudent, ofPerson keyFunc) []int {
	index := map[string][]int{}
	for at, person := range roster {
		for _, key := range ofPerson(person) {
			if key != "" && len(index[key]) < 2 && !slices.Contains(index[key], at) {
				index[key] = append(index[key], at)
			}
		}
	}
	matches := slices.Repeat([]int{-1}, len(students))
	claims := make([]int, len(roster))
	for i, student := range students {
		var candidates []int
		for _, key := range ofStudent(student) {
			candidates = append(candidates, index[key]...)
		}
		slices.Sort(candidates)
		candidates = slices.Compact(candidates)
		if len(candidates) == 1 {
			matches[i] = candidates[0]
			claims[candidates[0]]++
		}
	}
	for i, at := range matches {
		if at >= 0 && claims[at] > 1 {
			matches[i] = -1
		}
	}
	return matches
}

// looseIDs ignores letter case and lost leading zeros, and finds a login in an e-mail address.
func looseIDs(p Person) (ids []string) {
	for _, id := range append([]string{p.ID}, p.OtherIDs...) {
		id = strings.TrimLeft(strings.ToLower(id), "0")
		login, _, _ := strings.Cut(id, "@")
		ids = append(ids, id, login)
	}
	return ids
}

// nameKeys returns each rotation of a name's words, joined without spaces, as
// Canvas runs the last name and the first together.
func nameKeys(p Person) (names []string) {
	const maxWords = 8
	words := nameWords(p)
	for i := range min(len(words), maxWords) {
		names = append(names, sheet.Fold(strings.Join(slices.Concat(words[i:], words[:i]), "")))
	}
	return names
}

func nameWords(p Person) []string {
	return strings.FieldsFunc(p.Name, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",_.", r) })
}
