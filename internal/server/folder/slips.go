package folder

import (
	"bytes"
	_ "embed" // for the page and its styles
	"html/template"
	"os"
	"path/filepath"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// oldSlipsFile is where [KeepOldSlips] moves the slips.
const oldSlipsFile = "passwords.old.html"

var (
	//go:embed slips.html
	slipsPage string
	// SlipsCSS is the text of the page's only style element.
	//
	//go:embed slips.css
	SlipsCSS string
)

// Slips is a page to print and cut up, with a slip for each login.
type Slips struct {
	// Address is printed on each slip, unless it is empty.
	Contest, Address string
	Logins           []Login
	// ForCourse makes each slip say whether it is a student's, an assistant's or a teacher's.
	ForCourse bool
	// Warnings say which accounts have no slip, and why. The page shows them on a screen only.
	Warnings []string
}

// Sheets divides the logins into the teams' and all others, which must not be handed out together.
func (s Slips) Sheets() (sheets [][]Login) {
	for _, forTeams := range []bool{true, false} {
		logins := slices.DeleteFunc(slices.Clone(s.Logins), func(l Login) bool { return (l.Role == Team) != forTeams })
		if len(logins) > 0 {
			sheets = append(sheets, logins)
		}
	}
	return sheets
}

// HTML returns the page.
func (s Slips) HTML() ([]byte, error) {
	var page bytes.Buffer
	functions := template.FuncMap{"line": escape.Name}
	err := template.Must(template.New("").Funcs(functions).Parse(slipsPage)).Execute(&page, struct {
		Slips
		CSS template.CSS
	}{s, template.CSS(SlipsCSS)})
	return page.Bytes(), err
}

// Write writes the page to [SlipsFile] in dir.
func (s Slips) Write(dir string) error { return s.writeFile(filepath.Join(dir, SlipsFile)) }

func (s Slips) writeFile(path string) error {
	page, err := s.HTML()
	if err != nil {
		return err
	}
	return atomicfile.File{Path: path, Mode: 0o600}.WriteBytes(page)
}

// KeepOldSlips moves the slips in dir aside and returns their new path. It returns "" if there are none, or if
// earlier ones were kept already.
func KeepOldSlips(dir string) (string, error) {
	from := filepath.Join(dir, SlipsFile)
	to := filepath.Join(dir, oldSlipsFile)
	_, fromErr := os.Lstat(from)
	_, toErr := os.Lstat(to)
	if fromErr == nil && toErr != nil {
		return to, os.Rename(from, to)
	}
	return "", nil
}
