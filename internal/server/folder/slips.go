package folder

import (
	"bytes"
	"html/template"
	"os"
	"path/filepath"
)

const slipsPage = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Passwords for {{.Contest}}</title>
<style>
body { font: 11pt/1.4 system-ui, sans-serif; margin: 0; display: grid; grid-template-columns: 1fr 1fr; }
section { border: 1px dashed #888; padding: 7mm; break-inside: avoid; overflow-wrap: anywhere; }
h2 { margin: 0 0 3mm; font-size: 14pt; }
p { margin: 0; color: #555; }
dl { display: grid; grid-template-columns: auto 1fr; gap: 1mm 4mm; margin: 0; align-items: baseline; }
dd { margin: 0; font: 13pt ui-monospace, monospace; }
</style>
{{range .Logins}}<section><p>{{$.Contest}}</p><h2>{{.Name}}</h2><dl>
{{with $.Address}}<dt>Address<dd>{{.}}{{end}}<dt>Username<dd>{{.Username}}<dt>Password<dd>{{.Password}}</dl></section>
{{end}}`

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
