package intake

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/onlinejudge/onlinejudge/internal/files/sheet"
)

// groupKey is a group's name without what a site may drop when it names a file after it. Canvas keeps only
// letters and digits. Moodle keeps most punctuation, which tells "Team 1.1" from "Team 11".
func groupKey(layout, name string) string {
	if layout == sheet.Canvas {
		return sheet.Fold(name)
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || strings.ContainsRune("_&<>\"`|':\\/*?", r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFC.String(htmlEntities.Replace(name)))
}

// htmlEntities removes the entities that Moodle leaves in a group's name. In a file's name they lack the &.
var htmlEntities = strings.NewReplacer("amp;", "", "lt;", "", "gt;", "", "quot;", "")

// findGroups returns, by the name of a group on the roster, the index of the upload that is named after it.
// places has each upload's place on the roster as one person's.
func (d *Download) findGroups(roster []Person, places []int) map[string]int {
	names := map[string][]string{}
	for _, person := range roster {
		key := groupKey(d.Layout, person.Group)
		if key != "" && !slices.Contains(names[key], person.Group) {
			names[key] = append(names[key], person.Group)
		}
	}
	found := map[string]int{}
	unclear := map[string]bool{}
	for i, student := range d.Students {
		groups := names[groupKey(d.Layout, student.sentAs)]
		if at := places[i]; at >= 0 {
			groups = filter(groups, func(group string) bool { return d.standsFor(group, student, roster[at]) })
		}
		for _, group := range groups {
			_, isTaken := found[group]
			unclear[group] = isTaken || len(groups) > 1
			found[group] = i
		}
	}
	for _, group := range sortedKeys(found) {
		var remedy string
		switch {
		case unclear[group]:
			remedy = "its name is too like another's: rename the groups, and download again"
		case d.Layout != sheet.Canvas && d.Layout != sheet.Moodle && d.hasOwnUpload(group, roster, places):
			remedy = "a member has an upload too: remove that, or rename the one that is not the group's"
		default:
			continue
		}
		d.Warnings = append(d.Warnings, fmt.Sprintf("the group %s was not given the upload %s, as %s",
			group, d.Students[found[group]].sentAs, remedy))
		delete(found, group)
	}
	return found
}

// standsFor reports whether an upload that is named after a group, and also matches a person, is the group's.
func (d *Download) standsFor(group string, student Student, person Person) bool {
	if d.Layout == sheet.Canvas { // it puts the id of one member after the group's name
		return person.Group == group && !sameName(Person{Name: student.sentAs}, person)
	}
	// A worksheet has groups only in a group assignment, where no upload is named after a person.
	return d.Layout == sheet.Moodle && person.Site == sheet.Moodle
}

// hasOwnUpload reports whether a member of the group sent work under their own name.
func (d *Download) hasOwnUpload(group string, roster []Person, places []int) bool {
	for i, at := range places {
		if at >= 0 && roster[at].Group == group && d.Students[i].hasWork() {
			return true
		}
	}
	return false
}

// cutGroup returns the member's part of GROUP-NAME, by which older versions of Moodle name each member's copy.
func cutGroup(name, group string) (member string, found bool) {
	return strings.CutPrefix(groupKey(sheet.Moodle, name), groupKey(sheet.Moodle, group)+"-")
}

// share gives a member the work of their group.
func (s *Student) share(work Student, group string) {
	work.ID, work.Name, work.sentAs = s.ID, s.Name, s.sentAs
	work.Group = group
	work.Notes = append(slices.Clone(work.Notes), "this is the work of the group "+group)
	*s = work
}

// GroupWarnings names the uploads that seem to be a group's, but whose members no roster has listed.
func (d *Download) GroupWarnings() (warnings []string) {
	for _, student := range d.Students {
		if student.mayBeGroup && student.Group == "" {
			warnings = append(warnings, fmt.Sprintf(
				"the work of %s (%s) is named %s, as a group's would be, and only they get its mark: "+
					`for the other members, give a --roster with a "group" column, such as Canvas's list of groups`,
				student.Name, student.ID, student.sentAs))
		}
	}
	return warnings
}

// Groups returns the ids of each group's members, by the group's name.
func (d *Download) Groups() map[string][]string {
	members := map[string][]string{}
	for _, student := range d.Students {
		if student.Group != "" {
			members[student.Group] = append(members[student.Group], student.ID)
		}
	}
	return members
}
