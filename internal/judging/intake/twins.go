package intake

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
)

// TwinsIn says why it is not clear that the chosen files are the program, or returns "".
//
// A Canvas download holds one attempt, so main-1.c and main-2.c were sent together and neither replaces the
// other. That is no doubt if they are equal, or if one is among the files chosen for other problems.
func (s *Student) TwinsIn(chosen, forOthers []string) string {
	for _, file := range s.Files {
		if len(file.Earlier) == 0 || !hasAttachment(chosen, file.Name) && !hasAttachment(chosen, file.SentAs) {
			continue
		}
		for _, twin := range file.Earlier {
			if !hasAttachment(forOthers, twin.Name) && !s.hasCopyOf(twin, attachmentOf(file.Name)) {
				return fmt.Sprintf("two different versions were sent together, %s and earlier/%s: choose one",
					attachmentOf(file.Name), attachmentOf(twin.Name))
			}
		}
	}
	return ""
}

// hasCopyOf reports whether the attachment has the file's contents, in the same place.
func (s *Student) hasCopyOf(file upload.File, attachment string) bool {
	name := attachment + strings.TrimPrefix(file.Name, attachmentOf(file.Name))
	at := slices.IndexFunc(s.Files, func(f upload.File) bool { return f.Name == name })
	if at < 0 {
		return false
	}
	data, err := file.Read()
	other, otherErr := s.Files[at].Read()
	return err == nil && otherErr == nil && bytes.Equal(data, other)
}

// attachmentOf returns the name of the archive that holds a file, or the file's own name.
func attachmentOf(name string) string {
	attachment, _, _ := strings.Cut(name, "/")
	return attachment
}

func hasAttachment(names []string, file string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return attachmentOf(name) == attachmentOf(file) })
}
