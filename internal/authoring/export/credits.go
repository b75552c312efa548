package export

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"strings"
)

// creditLines returns the lines of problem.yaml that identify the problem, and say whose it is.
func (p *plan) creditLines() string {
	credits := p.problem.Credits
	var b strings.Builder
	for _, entry := range []struct{ key, value string }{
		{"uuid", cmp.Or(credits.UUID, p.derivedUUID())},
		{"author", credits.Author},
		{"source", cmp.Or(credits.Source, credits.SourceURL)}, // Kattis takes no address without a source.
		{"source_url", credits.SourceURL},
		{"license", credits.License},
		{"rights_owner", credits.RightsOwner},
		{"keywords", credits.Keywords},
	} {
		if entry.value != "" {
			fmt.Fprintf(&b, "%s: %s\n", entry.key, quote(entry.value))
		}
	}
	return b.String()
}

// derivedUUID follows from the problem's id and title, so that a later export updates the same problem.
func (p *plan) derivedUUID() string {
	sum := sha256.Sum256([]byte(p.problem.ID + "\x00" + p.problem.Title))
	sum[6] = sum[6]&0x0f | 0x80 // version 8
	sum[8] = sum[8]&0x3f | 0x80 // the usual variant
	return fmt.Sprintf("%x-%x-%x-%x-%x", sum[:4], sum[4:6], sum[6:8], sum[8:10], sum[10:16])
}
