package web

import (
	"io"
	"maps"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/render/handout"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/problems"
)

type problemList struct {
	Rows []problemRow
	Set  setStatus
}

type problemRow struct {
	*contest.Problem
	// Best is the team's best submission, if it has any.
	Best *submissionRow
	// Own is the team's result over all its submissions.
	Own contest.ProblemResult
}

// Total is the sum of the team's best subtasks, for the part "judgement".
func (r problemRow) Total() result { return pointsOf(r.Own.Score, r.MaxScore) }

func (s *Server) problemsPage(x *exchange) error {
	var rows []problemRow
	own := x.OwnResult()
	for _, p := range x.ShownProblems() {
		row := problemRow{Problem: p, Own: own.Of(p.ID)}
		for _, submission := range x.SubmissionsOf(x.Viewer.TeamID()) {
			if submission.Problem != p.ID || !x.Counts(submission) {
				continue
			}
			if next := rowOf(x.View, submission); !row.Best.isBetterThan(next) {
				row.Best = &next
			}
		}
		rows = append(rows, row)
	}
	data := problemList{rows, s.setStatus(x)}
	return render(s, x, layout{Template: "problems", Title: "Problems", Section: "/problems"}, data)
}

type problemData struct {
	*handout.Problem
	// Base is the address under which the problem's files are.
	Base string
	// Languages is empty if there is no choice.
	Languages []string
	Form      submitForm
}

// HasSampleFiles reports whether samples.zip would hold anything.
func (d problemData) HasSampleFiles() bool {
	return slices.ContainsFunc(d.Samples, func(s sample.Sample) bool { return len(s.Files) > 0 })
}

// AttachmentLink is the address of an attachment.
func (d problemData) AttachmentLink(name string) string { return d.Base + attachmentPath(name) }

// withProblem makes a handler for the problem in the request's path. Its samples can be read until handle returns.
func (s *Server) withProblem(handle func(*exchange, translations) error) func(*exchange) error {
	return func(x *exchange) error {
		p, err := x.ShownProblem(x.r.PathValue("id"))
		if err != nil {
			return err
		}
		p, release := s.contest.Hold(p.ID)
		defer release()
		all, err := s.handoutOf(p)
		if err != nil {
			return err
		}
		return handle(x, all)
	}
}

func (s *Server) problemPage(x *exchange, all translations) error {
	s.markProblemRead(x, all[0].Source.ID)
	p := all.in(s.wantedLanguages(x)...)
	s.rememberLanguage(x, p.Written.Language)
	data := problemData{
		Problem: p, Base: "/problems/" + p.Source.ID + "/", Form: s.newForm(x.View, p.Source.ID),
	}
	for _, translation := range all {
		if len(all) > 1 {
			data.Languages = append(data.Languages, translation.Written.Language)
		}
	}
	return render(s, x, layout{Template: "problem", Title: p.Label + ". " + p.Title(), Section: "/problems"}, data)
}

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

func sampleFile(x *exchange, all translations) error {
	files, err := readSamples(all[0], x.r.PathValue("name"))
	if err == nil {
		x.saveAs(x.r.PathValue("id") + "-" + strings.ReplaceAll(files[0].Name, "/", "-"))
		x.send(plainText, files[0].Data)
	}
	return err
}

func samplesZip(x *exchange, all translations) error {
	files, err := readSamples(all[0], "")
	if err != nil {
		return err
	}
	return x.sendZip(x.r.PathValue("id")+"-samples.zip", files)
}

func (x *exchange) sendZip(name string, files []problems.File) error {
	data, err := contest.Zip(files)
	if err == nil {
		x.saveAs(name)
		x.send(zipFile, data)
	}
	return err
}

// statementPDF is in the reader's language on a page, and in the default one in the API.
func (s *Server) statementPDF(x *exchange) error {
	p, err := x.ShownProblem(x.r.PathValue("id"))
	if err != nil {
		return err
	}
	tag := ""
	if !x.isAPI() {
		tag, _ = handout.Language(p.Source, s.wantedLanguages(x)...)
	}
	pdf := p.Source.StatementIn(tag).PDF
	if pdf == nil {
		pdf = p.Source.StatementPDF
	}
	return x.sendData(pdfFile, pdf, "")
}

// attachment is always a download, so that an attached page cannot act as one of the contest's.
func attachment(x *exchange) error {
	p, err := x.ShownProblem(x.r.PathValue("id"))
	if err != nil {
		return err
	}
	name := x.r.PathValue("name")
	return x.sendData(anyFile, p.Source.Attachments[name], path.Base(name))
}

// attachmentFiles lists a problem's attachments for the API, in which a file's name has no folder.
func attachmentFiles(v contest.View, p *contest.Problem) (files []clics.File) {
	for _, name := range slices.Sorted(maps.Keys(p.Source.Attachments)) {
		files = append(files, clics.File{
			Href:     href(v, clics.Problems, p.ID) + "/" + attachmentPath(name),
			Filename: strings.ReplaceAll(name, "/", "-"), Mime: string(anyFile),
		})
	}
	return files
}

func attachmentPath(name string) string { return "attachments/" + (&url.URL{Path: name}).EscapedPath() }

func figure(x *exchange, all translations) error {
	for _, p := range all {
		if figure, found := p.Statement.Figures[x.r.PathValue("name")]; found {
			// An SVG needs its own styles, and must run no script when it is opened by itself.
			x.w.Header().Set("Content-Security-Policy",
				"default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
			x.send(mediaType(figure.MediaType), figure.Data)
			return nil
		}
	}
	return refusal.New(refusal.NotFound, "the problem has no such file")
}

// sendData sends a download, unless saveAs is empty.
func (x *exchange) sendData(kind mediaType, data problems.Data, saveAs string) error {
	if data == nil {
		return refusal.New(refusal.NotFound, "the problem has no such file")
	}
	file, err := data.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	if saveAs != "" {
		x.saveAs(saveAs)
	}
	x.w.Header().Set("Content-Type", string(kind))
	_, _ = io.Copy(x.w, file)
	return nil
}
