package site

import (
	"io"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/problems"
)

// Statement is the data of the template "statement": a problem in the reader's language.
type Statement struct {
	*handout.Problem
	// Base is the address under which the problem's files are. It ends with a slash.
	Base string
	// Languages is empty if there is no choice.
	Languages []string

	// query is that of the page's address.
	query url.Values
}

// StatementFor chooses the language in which the sender of a request gets a problem.
func (l Logins) StatementFor(x Exchange, all Translations, base string) Statement {
	s := Statement{Problem: all.In(l.WantedLanguages(x)...), Base: base, query: x.R.URL.Query()}
	l.rememberLanguage(x, s.Written.Language)
	if len(all) > 1 {
		for _, translation := range all {
			s.Languages = append(s.Languages, translation.Written.Language)
		}
	}
	return s
}

// LanguageLink is the address of the same page in another language.
func (s Statement) LanguageLink(tag string) string {
	query := maps.Clone(s.query)
	query.Set("language", tag)
	return "?" + query.Encode()
}

// HasSampleFiles reports whether samples.zip would hold anything.
func (s Statement) HasSampleFiles() bool {
	return slices.ContainsFunc(s.Samples, func(one sample.Sample) bool { return len(one.Files) > 0 })
}

// AttachmentLink is the address of an attachment.
func (s Statement) AttachmentLink(name string) string { return s.Base + AttachmentPath(name) }

// AttachmentPath is the address of an attachment, relative to that of its problem.
func AttachmentPath(name string) string { return "attachments/" + (&url.URL{Path: name}).EscapedPath() }

// readSamples reads the files of a problem's samples: all of them, or only the named one.
func readSamples(p *handout.Problem, name string) (files []problems.File, err error) {
	for _, s := range p.Samples {
		for _, file := range s.Files {
			if name != "" && name != file.Name {
				continue
			}
			data, err := file.Read()
			if err != nil {
				return nil, err
			}
			files = append(files, problems.File{Name: file.Name, Data: data})
		}
	}
	if len(files) == 0 {
		return nil, refusal.New(refusal.NotFound, "the problem has no such sample")
	}
	return files, nil
}

// SendSample sends the file of a sample that the path's wildcard "name" names.
func SendSample(x Exchange, all Translations) error {
	files, err := readSamples(all[0], x.R.PathValue("name"))
	if err == nil {
		x.SaveAs(all[0].Source.ID + "-" + strings.ReplaceAll(files[0].Name, "/", "-"))
		x.Send(PlainText, files[0].Data)
	}
	return err
}

// SendSamples sends the files of all samples as a zip.
func SendSamples(x Exchange, all Translations) error {
	files, err := readSamples(all[0], "")
	if err != nil {
		return err
	}
	return x.SendZip(all[0].Source.ID+"-samples.zip", files)
}

// SendStatementPDF sends a statement that the problem has as a PDF. It is in the reader's language on a page, and in
// the default one in the API.
func (l Logins) SendStatementPDF(x Exchange, p *problems.Problem) error {
	tag := ""
	if !x.IsAPI() {
		tag, _ = handout.Language(p, l.WantedLanguages(x)...)
	}
	pdf := p.StatementIn(tag).PDF
	if pdf == nil {
		pdf = p.StatementPDF
	}
	return x.SendData(PDFFile, pdf, "")
}

// SendAttachment sends the attachment that the path's wildcard "name" names. It is always a download, so that an
// attached page cannot act as one of the server's.
func SendAttachment(x Exchange, p *problems.Problem) error {
	name := x.R.PathValue("name")
	return x.SendData(AnyFile, p.Attachments[name], path.Base(name))
}

// SendFigure sends the figure that the path's wildcard "name" names.
func SendFigure(x Exchange, all Translations) error {
	for _, p := range all {
		if figure, found := p.Statement.Figures[x.R.PathValue("name")]; found {
			// An SVG needs its own styles, and must run no script when it is opened by itself.
			x.W.Header().Set("Content-Security-Policy",
				"default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
			x.Send(MediaType(figure.MediaType), figure.Data)
			return nil
		}
	}
	return refusal.New(refusal.NotFound, "the problem has no such file")
}

// SendData sends a download, unless saveAs is empty.
func (x Exchange) SendData(kind MediaType, data problems.Data, saveAs string) error {
	if data == nil {
		return refusal.New(refusal.NotFound, "the problem has no such file")
	}
	file, err := data.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	if saveAs != "" {
		x.SaveAs(saveAs)
	}
	x.W.Header().Set("Content-Type", string(kind))
	_, _ = io.Copy(x.W, file)
	return nil
}
