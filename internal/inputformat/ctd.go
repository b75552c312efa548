package inputformat

import (
	"path"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/ctd"
	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
)

// CTD is a parsed script in the Checktestdata language.
type CTD = ctd.Script

// CTDViolation is a place at which a [CTD] refuses an input.
type CTDViolation = ctd.Violation

// IsCTD reports whether name is that of a Checktestdata script.
func IsCTD(name string) bool { return strings.EqualFold(path.Ext(name), ".ctd") }

// ParseCTD parses a Checktestdata script. name is for messages.
func ParseCTD(name string, source []byte) (*CTD, error) { return ctd.Parse(name, source) }

// FromCTD translates a Checktestdata script. text is a whole format file, ready to edit. An assertion that a format
// cannot state is left out with a comment, so the script must still check the inputs. For a layout that a format
// cannot state, the error gives the reason.
func FromCTD(name string, source []byte) (format *Format, text string, err error) {
	script, err := ctd.Parse(name, source)
	if err != nil {
		return nil, "", err
	}
	if text, err = script.Translate(); err != nil {
		return nil, "", err
	}
	// The places in the format's messages are in text, and not in the script.
	format, err = wrap(parse.File(name+" as a format", []byte(text)))
	return format, text, err
}
