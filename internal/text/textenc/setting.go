package textenc

import (
	"fmt"
	"sync/atomic"
)

// Setting says how the process reads files that are not Unicode. Like a locale it
// holds for every reader, so that none can be left out.
type Setting struct {
	// Encoding is used wherever a caller names none. If it is "", each file's is guessed.
	Encoding string
	// Warn, if not nil, gets the warnings of [Warn]. It must be safe for concurrent use.
	Warn func(warning string)
}

var setting atomic.Pointer[Setting]

// Configure replaces the process's setting. A command calls it before it reads any file.
func Configure(s Setting) error {
	if err := Check(s.Encoding); err != nil {
		return err
	}
	setting.Store(&s)
	return nil
}

func currentSetting() Setting {
	if s := setting.Load(); s != nil {
		return *s
	}
	return Setting{}
}

// Warning tells how a file was read, given the from that [Decode] returned. It is "" for Unicode.
func Warning(file, from string) string {
	switch {
	case IsUnicode(from):
		return ""
	case currentSetting().Encoding != "":
		return fmt.Sprintf("%s is not Unicode and was read as %s, as --encoding says", file, from)
	}
	return fmt.Sprintf("%s is not Unicode and was read as %s, a guess: "+
		"name its encoding with --encoding, or save it as UTF-8", file, from)
}

// Warn passes the file's [Warning], if it has one, to [Setting.Warn].
func Warn(file, from string) {
	if warning, warn := Warning(file, from), currentSetting().Warn; warning != "" && warn != nil {
		warn(warning)
	}
}

// DecodeFile is [Decode] under the process's setting, with a warning if the file is not Unicode.
func DecodeFile(file string, data []byte) []byte {
	text, from, _ := Decode(data, "") // only a named encoding can be unknown
	Warn(file, from)
	return text
}
