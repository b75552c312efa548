package folder

import (
	"bytes"
	_ "embed" // for slipsPage
	"html/template"
	"os"
	"path/filepath"
)

//go:embed slips.html
var slipsPage string

// WriteSlips writes a page to print and cut up, with a slip for each login.
func WriteSlips(dir, contest, address string, logins []Login) error {
	var page bytes.Buffer
	err := template.Must(template.New("").Parse(slipsPage)).Execute(&page, struct {
		Contest, Address string
		Logins           []Login
	}{contest, address, logins})
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, SlipsFile), page.Bytes(), 0o600)
}
