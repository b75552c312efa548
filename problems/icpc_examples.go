package problems

// This file reads what a package gives to contestants beside its statement: samples as shown, and attachments.

import (
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/transcript"
	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// overrideEndings name the files that are shown or downloaded in place of a sample's .in and .ans.
var overrideEndings = []string{
	".in.statement", ".ans.statement", ".in.download", ".ans.download", ".out", ".interaction",
}

// overrides holds the files of one sample by their ending. The value is nil for a file that cannot be read, which
// still hides what it overrides.
type overrides map[string]Data

// first returns the file with the first of the endings that the sample has, or else the fallback.
func (o overrides) first(fallback Data, endings ...string) Data {
	for _, ending := range endings {
		if data, found := o[ending]; found {
			return data
		}
	}
	return fallback
}

func (l *icpcLoader) readExamples() error {
	if !l.Root.Join("data/sample").IsFolder() {
		return nil
	}
	byName := map[string]overrides{}
	visit := func(file filetree.Entry) error {
		i := slices.IndexFunc(overrideEndings, func(e string) bool { return strings.HasSuffix(strings.ToLower(file.Name), e) })
		test, ending := misspeltOverride(file.Name)
		if i >= 0 {
			ending = overrideEndings[i]
			test = file.Name[:len(file.Name)-len(ending)]
		}
		name := filetree.Printable("sample/" + test)
		if ending == "" || strings.Contains(file.Name, ".files/") || i < 0 && byName[name][ending] != nil {
			return nil
		}
		if i < 0 { // To ignore it would publish the file that it is meant to hide.
			l.Warn("%s is taken for %s%s: rename or remove it", file.Path, name, ending)
		}
		if byName[name] == nil {
			byName[name] = overrides{}
		}
		byName[name][ending] = l.readOverride(file.Path, ending)
		return nil
	}
	if err := (filetree.Walker{Visit: visit}).Walk(l.Root.Join("data/sample")); err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(byName)) {
		l.addOverrides(name, byName[name])
	}
	return nil
}

func (l *icpcLoader) readOverride(file filetree.Path, ending string) Data {
	file, _, err := filetree.FindContents(file, ending)
	if err != nil {
		l.Warn("a file of a sample is left out: %v", err)
		return nil
	}
	if ending == ".interaction" {
		text, err := filetree.ReadText(file)
		if err == nil {
			err = transcript.Check(text)
		}
		if err != nil {
			l.Warn("%s: %v", file, err)
		}
	}
	return fileData{file}
}

// addOverrides makes an example of a sample's files. The format wants a file overridden both for display and for
// download. Where a package gives only one of the two, that one serves for both, and the original stays hidden.
func (l *icpcLoader) addOverrides(name string, files overrides) {
	for _, pair := range [][2]string{
		{".interaction", ".in.statement"}, {".interaction", ".ans.statement"}, {".interaction", ".out"},
		{".ans.statement", ".out"}, {".ans.download", ".out"},
	} {
		if files[pair[0]] != nil && files[pair[1]] != nil {
			l.Warn("data/%s%s takes the place of %[1]s%[3]s: remove one of them", name, pair[0], pair[1])
		}
	}
	var test Test
	_, hasDialogue := files[".interaction"]
	i := slices.IndexFunc(l.p.Tests, func(test Test) bool { return test.Name == name && test.Sample })
	if i >= 0 && !hasDialogue {
		test = l.p.Tests[i]
	}
	example := Example{
		Name:           name,
		Interaction:    files[".interaction"],
		InputDownload:  files.first(test.Input, ".in.download", ".in.statement"),
		AnswerDownload: files.first(test.Answer, ".ans.download", ".out", ".ans.statement"),
	}
	if !hasDialogue {
		example.Input = files.first(test.Input, ".in.statement", ".in.download")
		example.Answer = files.first(test.Answer, ".ans.statement", ".out", ".ans.download")
		example.Output = files[".out"]
	}
	switch {
	case len(files) == 1 && example.Output != nil && example.Input == nil:
		l.Warn("data/%s.out is ignored: there is no input to show with it", name)
	case !example.repeats(test):
		l.p.addExample(example)
	}
}

// readAttachments takes the files in attachments/, and the code templates beneath it.
func (l *icpcLoader) readAttachments() error {
	entries, err := l.List("attachments")
	l.warnOfAttachment(err)
	for _, entry := range entries {
		add := func(name string, file filetree.Path) {
			if err := file.CheckFile(); err != nil {
				l.warnOfAttachment(err)
			} else {
				l.p.addAttachment(name, file)
			}
		}
		switch {
		case !entry.IsDir:
			add(entry.Name, entry.Path)
		case entry.Name == "templates":
			l.warnOfAttachment(filetree.Walker{Visit: func(file filetree.Entry) error {
				add("templates/"+file.Name, file.Path)
				return nil
			}}.Walk(entry.Path))
		default:
			l.Warn("%s is not given to contestants, as it is a folder: put it in a zip file", entry)
		}
	}
	return nil
}

func (l *icpcLoader) warnOfAttachment(err error) {
	if err != nil {
		l.Warn("an attachment is left out: %v", err)
	}
}
