package folder

import (
	"bytes"
	_ "embed" // for slipsPage
	"html/template"
	"os"
	"path/filepath"
	"slices"
)

//go:embed slips.html
var slipsPage string

// WriteSlips writes a page to print and cut up, with a slip for each login that has a password.
func WriteSlips(dir, contest, address string, logins []Login) error {
	logins = slices.DeleteFunc(slices.Clone(logins), func(l Login) bool { return l.Password == "" })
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
