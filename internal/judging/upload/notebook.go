package upload

// This file makes a Python script of a Jupyter notebook's code cells.

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	notebookExtension = ".ipynb"
	exportRemedy      = "submit the code as a .py file"
)

// notebook is what matters here of nbformat 4.
type notebook struct {
	Format int `json:"nbformat"`
	Cells  []struct {
		Type   string   `json:"cell_type"`
		Source cellText `json:"source"`
	} `json:"cells"`
	Metadata struct {
		Kernel struct {
			Language string `json:"language"`
		} `json:"kernelspec"`
		Language struct {
			Name string `json:"name"`
		} `json:"language_info"`
	} `json:"metadata"`
}

// cellText is stored as a string or as a list of lines.
type cellText string

func (t *cellText) UnmarshalJSON(data []byte) error {
	var lines []string
	if json.Unmarshal(data, &lines) != nil {
		return json.Unmarshal(data, (*string)(t))
	}
	*t = cellText(strings.Join(lines, ""))
	return nil
}

// addNotebooks makes a notebook a source, if no other source starts its problem's program.
func (m *matcher) addNotebooks() {
	known := slices.Clone(m.sources)
	for i, s := range m.all {
		if Extension(s.Name) != notebookExtension || s.isSource || !isInLanguage(".py", m.request.Languages) {
			continue
		}
		hasIncluded := len(m.includedFor(s.problem, []*source{newSource(File{Name: ".py"})})) > 0
		script := s.asScript(len(known) > 0 || hasIncluded || slices.Contains(m.request.Called, s.problem))
		// An IDE's sample script, which reads nothing, must not hide a notebook that does.
		isBesideStubs := script.readsInput() && !slices.ContainsFunc(known, func(other *source) bool {
			return other.problem == s.problem && (other.family() != ".py" || other.readsInput())
		})
		isRival := func(other *source) bool {
			isHelper := !other.isEntryPoint(nil) || script.uses(other) && !other.readsInput() || isBesideStubs
			return other.problem == s.problem && !other.isTestOrGenerated(m.ids) && (hasIncluded || !isHelper)
		}
		if !slices.ContainsFunc(known, isRival) {
			m.all[i] = script
			m.sources = append(m.sources, script)
		}
	}
}

// readsInput reports whether Python code seems to read standard input.
func (s *source) readsInput() bool {
	return s.words()["input"] || s.words()["stdin"] || s.words()["fileinput"] || strings.Contains(s.code(), "open(0")
}

// asScript returns the script of a notebook. If there is none, the result has a refusal. Unless mayBeSilent is set,
// the notebook must print, as a script does not show the value of a cell.
func (s *source) asScript(mayBeSilent bool) *source {
	code, skipped, err := scriptOf(s.text())
	if err == nil && !mayBeSilent && !notebookPatterns().output.MatchString(code) {
		err = errors.New("the notebook prints nothing, and only Jupyter shows the value of a cell; use print")
	}
	file := File{Name: s.Name, Size: int64(len(code)), data: []byte(code), leftovers: s.leftovers}
	err = cmp.Or(s.readErr, err)
	if err == nil {
		file.Name = strings.TrimSuffix(s.Name, path.Ext(s.Name)) + ".py"
	}
	script := newSource(file)
	script.problem = s.problem
	script.isSource = true
	script.refusal = err
	script.note = fmt.Sprintf("the code cells of %s were run in order, as %s", path.Base(s.Name), path.Base(file.Name))
	if len(skipped) > 0 {
		script.note += ", without Jupyter's own commands: " + listed(skipped)
	}
	return script
}

var notebookPatterns = sync.OnceValue(func() (p struct{ command, wrapper, needsJupyter, output, token *regexp.Regexp }) {
	p.command = regexp.MustCompile(`^(?:[%!?][%\w./-]*|pip3? install\b|[\w.]+\?\??\s*$)`)
	p.wrapper = regexp.MustCompile(`^%(?:time|prun)\s+`)
	p.needsJupyter = regexp.MustCompile(`^(?:%%(?:writefile|file)\b|%(?:run|load)\s|[\w, ]+=\s*[%!]|` +
		`(?:from|import)\s+(?:google\.colab|IPython|ipywidgets)\b|display\(|get_ipython\()`)
	p.output = regexp.MustCompile(`print|stdout|write`)
	p.token = regexp.MustCompile(`(?s)#[^\n]*|""".*?"""|'''.*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|\\\n|[][(){}\n]`)
	return p
})

// scriptOf joins the code cells, and names the commands to Jupyter that it took out.
func scriptOf(text string) (code string, skipped []string, err error) {
	var n notebook
	if err := json.Unmarshal([]byte(text), &n); err != nil {
		return "", nil, fmt.Errorf("the notebook is damaged (%w); save it again, or %s", err, exportRemedy)
	}
	language := cmp.Or(n.Metadata.Kernel.Language, n.Metadata.Language.Name, "python")
	if !strings.HasPrefix(strings.ToLower(language), "python") {
		return "", nil, fmt.Errorf("the notebook is in %.40q, and only Python's are read; submit a source file", language)
	}
	var script strings.Builder
	for i, cell := range n.Cells {
		if cell.Type != "code" || strings.TrimSpace(string(cell.Source)) == "" {
			continue
		}
		code, commands, err := cellCode(string(cell.Source))
		if err != nil {
			return "", nil, fmt.Errorf("cell %d: %w", i+1, err)
		}
		fmt.Fprintf(&script, "# cell %d\n%s\n", i+1, code)
		skipped = append(skipped, commands...)
	}
	if script.Len() == 0 {
		return "", nil, errors.New("the notebook has no code cells in format 4; " + exportRemedy)
	}
	slices.Sort(skipped)
	return script.String(), slices.Compact(skipped), nil
}

// cellCode returns a cell's Python. A command to Jupyter counts only where a statement may start.
func cellCode(cell string) (code string, commands []string, err error) {
	p := notebookPatterns()
	var out strings.Builder
	for rest := strings.ReplaceAll(cell, "\r\n", "\n") + "\n"; rest != ""; {
		line, after, _ := strings.Cut(rest, "\n")
		statement := strings.TrimLeft(line, " \t")
		indent := line[:len(line)-len(statement)]
		command := p.command.FindString(statement)
		switch {
		case p.needsJupyter.MatchString(statement):
			return "", nil, fmt.Errorf("%.60q works only in Jupyter; %s", statement, exportRemedy)
		case command == "":
			end := statementEnd(rest)
			out.WriteString(rest[:end])
			after = rest[end:]
		case p.wrapper.MatchString(statement):
			out.WriteString(indent + p.wrapper.ReplaceAllString(statement, "") + "\n")
		case strings.HasPrefix(command, "%%") && !slices.Contains([]string{"%%time", "%%prun", "%%capture"}, command):
			after = "" // The rest of the cell is in another language, or is only timed.
		case indent != "":
			out.WriteString(indent + "pass\n")
		}
		if command != "" {
			commands = append(commands, fmt.Sprintf("%.30s", command))
		}
		rest = after
	}
	return out.String(), commands, nil
}

// statementEnd returns the length of the first logical line of Python, which brackets and strings may continue.
func statementEnd(code string) int {
	depth := 0
	for at := 0; ; {
		token := notebookPatterns().token.FindStringIndex(code[at:])
		if token == nil {
			return len(code)
		}
		first := code[at+token[0]]
		at += token[1]
		switch {
		case strings.IndexByte("([{", first) >= 0:
			depth++
		case strings.IndexByte(")]}", first) >= 0:
			depth--
		case first == '\n' && depth <= 0:
			return at
		}
	}
}
