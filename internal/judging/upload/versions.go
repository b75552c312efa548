package upload

import "strings"

// restoreSuffixes handles a number that the course site's reader took for a resubmission suffix, but that is
// part of a problem's id, as in part-2.c. It restores the name, and the attachments that seemed to be replaced.
func (ids problemNames) restoreSuffixes(files []File) (restored []File) {
	problemOf := func(name string) string {
		first, _, _ := strings.Cut(name, "/")
		return ids.inName(Stem(first))
	}
	for _, file := range files {
		if id := problemOf(file.SentAs); file.SentAs != "" && id != "" && id != problemOf(file.Name) {
			file.Name = file.SentAs
		}
		restored = append(restored, file)
		for _, earlier := range file.Earlier {
			if id := problemOf(earlier.Name); id != "" && id != problemOf(file.Name) {
				restored = append(restored, earlier)
			}
		}
	}
	return restored
}

// allVersions lists each file under its name and under the name that it was sent by, and lists the
// attachments that it replaces under "earlier/". A teacher may choose any of them.
func allVersions(files []File) (all []File) {
	for _, file := range files {
		all = append(all, file)
		if file.SentAs != "" {
			sent := file
			sent.Name = file.SentAs
			all = append(all, sent)
		}
		for _, earlier := range file.Earlier {
			if sentAs, _, _ := strings.Cut(earlier.Name, "/"); !isUnder(file.Name, sentAs) {
				all = append(all, earlier)
			}
			earlier.Name = "earlier/" + earlier.Name
			all = append(all, earlier)
		}
	}
	return all
}
