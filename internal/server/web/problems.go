package web

import (
	"fmt"
	"html/template"
	"io"
	"mime"
	"path"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/render/statement"
	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxShownSample is the size of the largest sample file that a page holds. A larger one is only linked.
const maxShownSample = 16 << 10

type problemRow struct {
	*contest.Problem
	// Best is the team's best submission, if it has any.
	Best *submissionRow
}

func (s *Server) problemsPage(x *exchange) error {
	var rows []problemRow
	for _, p := range x.ShownProblems() {
		row := problemRow{Problem: p}
		for _, submission := range x.SubmissionsOf(x.Viewer.Username) {
			next := rowOf(x.View, submission)
			if submission.Problem == p.ID && !submission.Ignored && !row.Best.isBetterThan(next) {
				row.Best = &next
			}
		}
		rows = append(rows, row)
	}
	return render(s, x, layout{Template: "problems", Title: "Problems", Section: "/problems"}, rows)
}

type problemData struct {
	*contest.Problem
	Statement template.HTML
	Examples  [][]sampleFile
	Form      submitForm
}

type sampleFile struct {
	Name, Heading, Text string
	IsLarge             bool
	blob                judge.Blob
}

// sampleFiles lists the input and answer of each sample. An interactive problem has none to show, because only
// its interactor may read the input.
func sampleFiles(p *contest.Problem) (samples [][]sampleFile) {
	for i, test := range p.Samples() {
		if p.Job.Interactor == nil {
			samples = append(samples, []sampleFile{
				{Name: fmt.Sprintf("%d.in", i+1), Heading: fmt.Sprint("Sample input ", i+1), blob: test.Input},
				{Name: fmt.Sprintf("%d.ans", i+1), Heading: fmt.Sprint("Sample output ", i+1), blob: test.Answer},
			})
		}
	}
	return samples
}

func (s *Server) problemPage(x *exchange) error {
	p, err := x.ShownProblem(x.r.PathValue("id"))
	if err != nil {
		return err
	}
	p, release := s.contest.Hold(p.ID)
	defer release()
	data := problemData{
		Problem:   p,
		Statement: statement.HTML(p.Source, "/problems/"+p.ID+"/figures/"),
		Examples:  sampleFiles(p),
		Form:      submitForm{View: x.View, Chosen: p.ID},
	}
	for _, pair := range data.Examples {
		for i := range pair {
			pair[i].IsLarge = pair[i].blob.Size > maxShownSample
			if !pair[i].IsLarge {
				text, err := s.read(pair[i].blob)
				if err != nil {
					return err
				}
				pair[i].Text = string(text)
			}
		}
	}
	return render(s, x, layout{Template: "problem", Title: p.Label + ". " + p.Name, Section: "/problems"}, data)
}

func (s *Server) read(blob judge.Blob) ([]byte, error) {
	data, err := s.contest.Engine.Open(blob)
	if err != nil {
		return nil, err
	}
	return io.ReadAll(data)
}

// samples reads the sample files of the problem in the request's path: all of them, or only the named one.
func (s *Server) samples(x *exchange, name string) (files []problems.File, err error) {
	p, err := x.ShownProblem(x.r.PathValue("id"))
	if err != nil {
		return nil, err
	}
	p, release := s.contest.Hold(p.ID)
	defer release()
	for _, pair := range sampleFiles(p) {
		for _, file := range pair {
			if name != "" && name != file.Name {
				continue
			}
			data, err := s.read(file.blob)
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

func (s *Server) sampleFile(x *exchange) error {
	files, err := s.samples(x, x.r.PathValue("name"))
	if err == nil {
		x.saveAs(x.r.PathValue("id") + "-" + files[0].Name)
		x.send(plainText, files[0].Data)
	}
	return err
}

func (s *Server) samplesZip(x *exchange) error {
	files, err := s.samples(x, "")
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

func (s *Server) statementPDF(x *exchange) error {
	p, err := x.ShownProblem(x.r.PathValue("id"))
	if err != nil {
		return err
	}
	return x.sendData(pdfFile, p.Source.StatementPDF)
}

func (s *Server) figure(x *exchange) error {
	p, err := x.ShownProblem(x.r.PathValue("id"))
	if err != nil {
		return err
	}
	name := x.r.PathValue("name")
	// An SVG needs its own styles, and must run no script when it is opened by itself.
	x.w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	return x.sendData(mediaType(mime.TypeByExtension(strings.ToLower(path.Ext(name)))), p.Source.Figures[name])
}

func (x *exchange) sendData(kind mediaType, data problems.Data) error {
	if data == nil {
		x.w.Header().Set("Content-Security-Policy", contentPolicy)
		return refusal.New(refusal.NotFound, "the problem has no such file")
	}
	file, err := data.Open()
	if err != nil {
		return err
	}
	defer file.Close()
	x.w.Header().Set("Content-Type", string(kind))
	_, _ = io.Copy(x.w, file)
	return nil
}
