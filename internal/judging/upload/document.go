package upload

// This file recognises a document that was saved under a source's name.

import (
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
)

// whyNoSource names the first of the program's sources that is something else, or returns "".
func whyNoSource(program []*source) string {
	for _, s := range program {
		if s.isCode() {
			if reason := s.whyNoSource(); reason != "" {
				return reason
			}
		}
	}
	return ""
}

func (s *source) whyNoSource() string {
	if s.refusal != nil {
		return fmt.Sprintf("%s: %v", s.Name, s.refusal)
	}
	text := strings.TrimSpace(s.text())
	if strings.HasPrefix(text, "{") && isNotebook(text) {
		return s.Name + ": this is a Jupyter notebook under a source's name; " +
			"end its name in .ipynb, or export it as a script"
	}
	if s.family() == ".py" && strings.Contains("\n"+text, "\nget_ipython().") && !strings.Contains(text, "IPython") {
		return s.Name + ": this is exported from a notebook, and get_ipython() works only in Jupyter; " +
			"remove those lines, or submit the .ipynb"
	}
	if kind := s.documentKind(text); kind != "" {
		return fmt.Sprintf("%s: this is %s, which cannot run here; submit its source as plain text", s.Name, kind)
	}
	return ""
}

func isNotebook(text string) bool {
	var n notebook
	return json.Unmarshal([]byte(text), &n) == nil && (n.Cells != nil || n.Format != 0)
}

// documentKinds names the media types that no source can be mistaken for.
var documentKinds = map[string]string{
	"application/pdf":              "a PDF document",
	"application/zip":              "a zip archive or an office document",
	"application/x-gzip":           "a gzip archive",
	"application/x-rar-compressed": "a RAR archive",
	"image/png":                    "a picture",
	"image/jpeg":                   "a picture",
}

// documentKind returns what the file is, as it reads in a sentence, or "" if it may be a source.
func (s *source) documentKind(text string) string {
	// A user may add a language whose programs are archives or markup.
	if slices.Contains([]string{".jar", ".sb3", ".php", ".html", ".xml", ".xsl", ".xslt", ".circ"}, Extension(s.Name)) {
		return ""
	}
	if kind := documentKinds[http.DetectContentType([]byte(s.head))]; kind != "" {
		return kind
	}
	isMarkup := strings.HasPrefix(http.DetectContentType([]byte(text[:min(len(text), headSize)])), "text/html")
	switch {
	case strings.HasPrefix(s.head, "\xd0\xcf\x11\xe0"):
		return "an office document"
	case strings.HasPrefix(s.head, "7z\xbc\xaf"):
		return "a 7-Zip archive"
	case strings.HasPrefix(s.head, "L\x00\x00\x00\x01\x14\x02\x00"):
		return "a Windows shortcut"
	case strings.HasPrefix(s.head, "bplist00"):
		return "a web archive"
	case strings.HasPrefix(text, `{\rtf`):
		return "a rich text (RTF) document"
	case strings.HasPrefix(text, "version https://git-lfs."):
		return "a Git LFS pointer"
	case startsWithAny(text, "Python 2.", "Python 3.", ">>> ") && strings.Contains(text, ">>>"):
		return "a saved session of Python's shell"
	case strings.HasPrefix(text, "<?xml"):
		return "an XML document"
	case isMarkup, startsWithAny(strings.ToLower(text), "<meta ", "<pre", "<span", "mime-version:", "from: <saved by"):
		return "a web page"
	}
	return ""
}

func startsWithAny(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// convert prepares files that were named outright: it makes scripts of the notebooks, and refuses documents.
func (c *Choice) convert() {
	c.files = slices.Clone(c.files)
	for i, file := range c.files {
		s := newSource(file)
		s.isSource = len(c.files) == 1 || isInLanguage(file.Name, c.request.Languages)
		if Extension(s.Name) == notebookExtension {
			s = s.asScript(true)
			c.files[i] = s.File
			c.Notes = append(c.Notes, s.note)
		}
		if c.Reason == "" {
			c.Reason = whyNoSource([]*source{s})
		}
	}
}
