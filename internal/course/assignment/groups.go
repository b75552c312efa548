package assignment

import (
	"maps"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// ExpandGroups turns each rule that names a group into one for each of its members. members has their ids, by the
// group's name. A name that is also a student's id means the student, and a member's own extension is kept.
func (a *Assignment) ExpandGroups(members map[string][]string, studentIDs []string) {
	members = maps.Clone(members)
	for _, id := range studentIDs {
		delete(members, id)
	}
	a.Adjustments = forMembers(a.Adjustments, members, func(rule *Adjustment) *string { return &rule.Student })
	a.Files = forMembers(a.Files, members, func(rule *fileChoice) *string { return &rule.Student })
	for group, ids := range members {
		extension, isExtended := a.Extensions[group]
		delete(a.Extensions, group)
		for _, id := range ids {
			if _, hasOwn := a.Extensions[id]; isExtended && !hasOwn {
				a.Extensions[id] = extension
			}
		}
	}
}

// forMembers repeats each rule of a group for its members. student points to the field that a rule names them in.
func forMembers[T any](
	rules []strictyaml.At[T], members map[string][]string, student func(*T) *string,
) []strictyaml.At[T] {
	// The groups' rules come first, so that a mark set for one member replaces the group's.
	var ofGroups, ofStudents []strictyaml.At[T]
	for _, rule := range rules {
		ids, isGroup := members[*student(&rule.Value)]
		if !isGroup {
			ofStudents = append(ofStudents, rule)
		}
		for _, id := range ids {
			*student(&rule.Value) = id
			ofGroups = append(ofGroups, rule)
		}
	}
	return slices.Concat(ofGroups, ofStudents)
}
