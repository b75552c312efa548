// Package style holds the stylesheet that the grading pages and the server share: the palette,
// text, controls, tables and verdict badges. A page adds only the rules for its own layout.
package style

import (
	"crypto/sha256"
	_ "embed" // for CSS
	"encoding/base64"

	"github.com/onlinejudge/onlinejudge/problems"
)

// CSS must come before any other stylesheet of a page. It loads no other file.
//
//go:embed style.css
var CSS string

// HashSource admits one inline style or script to a content security policy.
func HashSource(text string) string {
	sum := sha256.Sum256([]byte(text))
	return "'sha256-" + base64.StdEncoding.EncodeToString(sum[:]) + "'"
}

// VerdictClass returns the CSS class that gives a verdict its colour.
func VerdictClass(verdict problems.Verdict) string {
	switch verdict {
	case problems.AC:
		return "pass"
	case problems.WA:
		return "fail"
	case problems.TLE, problems.MLE, problems.OLE, problems.JE:
		return "limit"
	case problems.RTE, problems.CE:
		return "crash"
	}
	return "none"
}
