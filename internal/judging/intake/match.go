package intake

import (
	"slices"
	"strings"
	"unicode"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// keyFunc lists what a person can be found by.
type keyFunc func(Person) []string

// Pair returns the place on the roster of each student from a download in that layout, or -1. It goes by id, by
// other ids, by ids as they get retyped, and then by name. A key counts only
// if it leads from one student to one person.
func Pair(layout string, students, roster []Person) []int {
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
			isFree := at >= 0 && places[i] < 0 && !taken[at] && MayOwn(layout, students[i], roster[at])
			if isFree && (byName[i] < 0 || byName[i] == at || mayBeSamePerson(students[i], roster[at])) {
				places[i] = at
				taken[at] = true
			}
		}
	}
	return places
}

// MayOwn reports whether work from a download in that layout may be the person's, given that an id or a name
// matches. Moodle's and Brightspace's numbers are on a class list only by chance, and a Moodle group's number may
// be some participant's, so there the name or the group must agree.
func MayOwn(layout string, student, person Person) bool {
	switch {
	case layout == sheet.Moodle && person.Site == sheet.Moodle:
		return agreesWithWorksheet(student, person)
	case layout == sheet.Moodle || layout == brightspace:
		return person.Name == "" || hasName(student, person)
	case layout != plain && person.Site != "" && person.Site != layout:
		return mayBeSamePerson(student, person)
	}
	return true
}

func agreesWithWorksheet(student, row Person) bool {
	// An anonymous upload is named by the word that the row has before its number, as in "Participant 11".
	isAnonymous := student.ID == row.ID && sheet.Fold(student.Name+student.ID) == sheet.Fold(row.Identifier)
	if row.Group == "" {
		return isAnonymous || hasName(student, row)
	}
	if student.Group != "" {
		return student.Group == row.Group && (student.ID == row.ID || sameName(student, row))
	}
	name, hasGroup := cutGroup(student.Name, row.Group)
	member := Person{ID: student.ID, Name: name}
	return isAnonymous || sameName(student, row) ||
		hasGroup && (sameName(member, row) || sheet.Fold(name+student.ID) == sheet.Fold(row.Identifier))
}

// sameName reports whether the names match.
func sameName(student, person Person) bool {
	keys := nameKeys(person)
	return slices.ContainsFunc(nameKeys(student), func(key string) bool {
		return key != "" && slices.Contains(keys, key)
	})
}

// hasName reports whether the student's name is the person's, perhaps after a login or a group's name.
func hasName(student, person Person) bool {
	for i, r := range student.Name {
		if (r == ' ' || r == '-') && len(nameWords(person)) > 1 && sameName(Person{Name: student.Name[i+1:]}, person) {
			return true
		}
	}
	return sameName(student, person)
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
