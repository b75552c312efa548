package cluster

import (
	"fmt"
	"strings"
)

// Settings are the options of an engine that can change a verdict, and so must be the same on every machine.
type Settings struct {
	Encoding string `json:"encoding,omitempty"`
	// LanguageFile is the hash of the user's languages file, if there is one.
	LanguageFile string `json:"language_file,omitempty"`
}

// describeMismatch says how a worker's settings differ from the server's, or returns "" if they match.
func (s Settings) describeMismatch(worker Settings) string {
	switch {
	case s.Encoding == "" && worker.Encoding != "":
		return "it has --encoding and the server has not; give it to both or to neither"
	case !strings.EqualFold(s.Encoding, worker.Encoding):
		return fmt.Sprintf("the server reads sources as %[1]s; start the worker with --encoding %[1]s", s.Encoding)
	case s.LanguageFile == "" && worker.LanguageFile != "":
		return "it has a languages file and the server has none; give both the same with --languages"
	case s.LanguageFile != worker.LanguageFile:
		return "it does not have the server's languages file; copy that, and give it with --languages"
	}
	return ""
}

// Fingerprint changes with the settings.
func (s Settings) Fingerprint() string { return strings.ToLower(s.Encoding) + " " + s.LanguageFile }
