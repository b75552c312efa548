package language

// This file tells the user where a program starts, when there was a choice.

import (
	"cmp"
	"slices"
	"strings"
)

// KeepOneProgram is the remedy for a folder of several whole programs. It names no command, as students and teams
// read it too.
const KeepOneProgram = "if these are separate programs, give only the files of one"

const startsAt = "the program starts at "

// noteMain adds a note that names Main. If another candidate is not referenced by any source, it may be a
// separate program, and the note says what to do.
func (l *Layout) noteMain(candidates []string) {
	name := strings.TrimPrefix(l.Main, "./")
	l.noteStart(cmp.Or(l.Renamed[name], name), slices.ContainsFunc(candidates, func(source string) bool {
		return source != l.Main && !strings.HasPrefix(stemOf(source), "__") && l.isUnreferenced(source)
	}))
}

// noteClass adds a note that names Class, if there were several main methods. file is the index of the
// chosen file, and mains has the index of the file of each main method.
func (l *Layout) noteClass(file int, mains []int) {
	if len(mains) > 1 && file < l.own {
		l.noteStart("the class "+l.Class+" in "+l.submittedName(file), mains[0] != mains[len(mains)-1])
	}
}

func (l *Layout) noteStart(place string, severalPrograms bool) {
	note := startsAt + place
	if severalPrograms {
		note += "; " + KeepOneProgram
	}
	l.Notes = append(l.Notes, strings.ToValidUTF8(note, "\uFFFD"))
}
