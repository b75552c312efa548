package problems

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/onlinejudge/onlinejudge/problems/internal/filetree"
)

// Limits on the inputs of one statement, all together.
const (
	maxInputs    = 200
	maxInputSize = 2 << 20
)

// skippedTeX matches TeX in which a file's name means nothing: comments, verbatim text and escaped characters.
const skippedTeX = `\\begin\{comment\}.*?\\end\{comment\}|` +
	`\\begin\{(?:[vV]erbatim\*?|lstlisting|minted)\}.*?\\end\{(?:[vV]erbatim\*?|lstlisting|minted)\}|` +
	`\\verb\*?(?:\|[^|\n]*\||\+[^+\n]*\+|![^!\n]*!|"[^"\n]*")|\\(?:url|href)\{[^}\n]*\}|\\.|%[^\n]*`

// inputCommand captures the command and the file of each input.
var inputCommand = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)\\(input|include|verbatiminput|VerbatimInput|lstinputlisting|displaysample)\b` +
		`(?:\s*(?:\[[^\]\n]*\])?\s*\{([^{}\n]+)\}| +([\w./-]+))|` + skippedTeX)
})

var (
	// texExtensions are those of the files that \input reads. No test has one.
	texExtensions = []string{".tex", ".tikz", ".pgf"}
	// endInput captures what ends an input's text. A picture is often a whole document.
	endInput = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?s)(\\endinput\b|\\end\s*\{document\})|` + skippedTeX)
	})
)

// statementBuilder joins the files of one statement, and notes where each line is from.
type statementBuilder struct {
	// dir is the folder that the statement's paths start from. It must be confined.
	dir filetree.Path
	// listable are the folders whose files may be shown as they are, as by \verbatiminput. They hold no hidden test.
	listable []filetree.Path
	// expand, unless nil, replaces constants.
	expand func([]byte) []byte

	text         strings.Builder
	lines        int // how many line ends text has
	source       statementSource
	open         []string // the files that are being read, outermost first
	inputs, size int
}

// write appends text that starts at a line of file.
func (b *statementBuilder) write(text string, file filetree.Path, line int) {
	if strings.TrimSpace(text) != "" {
		span := sourceSpan{textLine: b.lines + 1, fileLine: line, file: file.String()}
		b.source.spans = append(b.source.spans, span)
	}
	b.text.WriteString(text)
	b.lines += strings.Count(text, "\n")
}

// add appends the text of a file. In LaTeX, the files that it inputs take the place of their commands.
func (b *statementBuilder) add(file filetree.Path, text string, format StatementFormat) {
	if b.expand != nil {
		text = string(b.expand([]byte(text)))
	}
	done, line := 0, 1
	if format == LaTeX {
		b.open = append(b.open, file.String())
		for _, found := range inputCommand().FindAllStringSubmatchIndex(text, -1) {
			if found[2] < 0 {
				continue
			}
			name := strings.TrimSpace(text[max(found[4], found[6]):max(found[5], found[7])])
			command := text[found[2]:found[3]]
			input, inner, err := b.readInput(command, name)
			if err == nil {
				err = checkOptions(text[found[3]:found[1]])
			}
			if err != nil {
				b.leaveOut(name, err)
				continue
			}
			b.write(text[done:found[0]], file, line)
			if endsInCommand(text[done:found[0]]) {
				b.write(" ", file, line) // keeps the input's first word out of the command's name
			}
			if command == "input" || command == "include" {
				b.add(input, inner, LaTeX)
			} else {
				b.write(inner, input, 1)
			}
			// The input ends its line, and a second line end would end the paragraph.
			end := len(text) - len(strings.TrimPrefix(strings.TrimLeft(text[found[1]:], " \t"), "\n"))
			line += strings.Count(text[done:end], "\n")
			done = end
		}
		b.open = b.open[:len(b.open)-1]
	}
	b.write(text[done:], file, line)
}

// readInput returns the file of an input command, and the LaTeX that stands for it, which ends with a line end.
func (b *statementBuilder) readInput(command, name string) (file filetree.Path, text string, err error) {
	b.inputs++
	switch {
	case b.inputs > maxInputs:
		return file, "", fmt.Errorf("a statement can have %d inputs: join some files", maxInputs)
	case command == "displaysample":
		return b.readSample(name)
	case command != "input" && command != "include":
		return b.readListing(name)
	}
	if file, err = b.findTeX(name); err == nil {
		text, err = b.read(file)
	}
	for _, found := range endInput().FindAllStringSubmatchIndex(text, -1) {
		if found[2] < 0 {
			continue
		}
		before := text[:found[2]]
		if lastLine := before[strings.LastIndexByte(before, '\n')+1:]; strings.Contains(lastLine, `\if`) {
			return file, "", fmt.Errorf("%s ends itself under a condition: remove that", file)
		}
		return file, strings.TrimSuffix(before, "\n") + "\n", err
	}
	return file, text, err
}

// checkOptions refuses a listing of only some lines, since the others may be secret. arguments follow the command.
func checkOptions(arguments string) error {
	options, _, _ := strings.Cut(arguments, "]")
	for _, key := range []string{"firstline", "lastline", "linerange"} {
		if strings.Contains(options, key) && len(options) < len(arguments) {
			return fmt.Errorf("only a whole file can be listed: remove %s, and put those lines in a file of their own", key)
		}
	}
	return nil
}

// endsInCommand reports whether text ends with the name of a command, such as \else.
func endsInCommand(text string) bool {
	rest := strings.TrimRightFunc(text, unicode.IsLetter)
	return len(rest) < len(text) && strings.HasSuffix(rest, `\`)
}

// read returns the text of a file, with a line end at its end.
func (b *statementBuilder) read(file filetree.Path) (string, error) {
	text, err := filetree.ReadText(file)
	b.size += len(text)
	if err == nil && b.size > maxInputSize {
		err = errors.New("the inputs of a statement can have 2 MiB together: shorten them")
	}
	return strings.TrimSuffix(text, "\n") + "\n", err
}

// readSample reads the two files of problemtools' \displaysample, whose path starts with the package's own folder.
func (b *statementBuilder) readSample(name string) (filetree.Path, string, error) {
	_, inPackage, _ := strings.Cut(name, "/")
	file, input, err := b.readListing("../" + inPackage + ".in")
	if err != nil {
		return file, "", err
	}
	_, answer, err := b.readListing("../" + inPackage + ".ans")
	return file, "\\subsection*{Sample input}\n" + input + "\\subsection*{Sample output}\n" + answer, err
}

// readListing returns a file as verbatim text.
func (b *statementBuilder) readListing(name string) (file filetree.Path, text string, err error) {
	if file, err = b.findListing(name); err == nil {
		text, err = b.read(file)
	}
	if strings.Contains(text, `\end{verbatim}`) {
		err = fmt.Errorf(`%s holds \end{verbatim}: remove that`, file)
	}
	return file, "\\begin{verbatim}\n" + text + "\\end{verbatim}\n", err
}

func (b *statementBuilder) findTeX(name string) (filetree.Path, error) {
	file := b.dir.Join(name)
	if withEnding := b.dir.Join(name + ".tex"); path.Ext(name) == "" || withEnding.Present() {
		file = withEnding
	}
	if err := file.CheckFile(); err != nil {
		return file, err
	}
	if !filetree.HasExtension(linkTarget(file), texExtensions...) {
		return file, fmt.Errorf("%s may be a hidden test: an input must end in %s",
			file, strings.Join(texExtensions, " or "))
	}
	if slices.Contains(b.open, file.String()) {
		return file, fmt.Errorf("%s inputs itself: remove the loop", file)
	}
	return file, nil
}

func (b *statementBuilder) findListing(name string) (filetree.Path, error) {
	file := b.dir.Join(name)
	if err := file.CheckFile(); err != nil {
		return file, err
	}
	for _, folder := range b.listable {
		if strings.HasPrefix(linkTarget(file), linkTarget(folder)+"/") {
			return file, nil
		}
	}
	return file, fmt.Errorf("%s may be a hidden test or a solution: copy its text into the statement", file)
}

// linkTarget returns the path of a file with its links resolved, if it is on the disk.
func linkTarget(file filetree.Path) string {
	if file.Disk() == "" {
		return file.String()
	}
	target, _ := filepath.EvalSymlinks(file.Disk())
	return cmp.Or(target, file.Disk())
}

func (b *statementBuilder) leaveOut(name string, why error) {
	if b.source.unread == nil {
		b.source.unread = map[string]string{}
	}
	b.source.unread[name] = why.Error()
}

// statement returns the text so far, with its figures.
func (b *statementBuilder) statement(format StatementFormat) Statement {
	figures := b.findFigures(format)
	return Statement{Text: b.text.String(), Format: format, Figures: figures, source: b.source}
}
