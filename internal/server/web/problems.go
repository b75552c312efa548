package web

import (
	"html/template"
	"io"
	"net/url"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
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
	IsLarge, IsBinary   bool
	blob                judge.Blob
}

// sampleFiles lists what each sample gives and expects. An interactive problem has nothing to show, because only
// its interactor may read the input.
func sampleFiles(p *contest.Problem) (samples [][]sampleFile) {
	if p.Job.Interactor != nil {
		return nil
	}
	for i, test := range p.Samples() {
		number := strconv.Itoa(i + 1)
		var files []sampleFile
		add := func(parts []sample.Part) {
			for _, part := range parts {
				files = append(files, sampleFile{
					Name: number + "/" + part.Path, Heading: part.Title + ", sample " + number,
					IsBinary: part.Binary, blob: judge.NewBlob(part.Data),
				})
			}
		}
		add(sample.Given(test.Procedure))
		if sample.HasInput(test.Procedure, test.Input.Size) {
			heading := "Sample input " + number + sample.InputNote(test.Procedure, p.Job.IO)
			files = append(files, sampleFile{Name: number + ".in", Heading: heading, blob: test.Input})
		}
		if sample.HasAnswer(test.Procedure) {
			heading := "Sample output " + number + sample.AnswerNote(test.Procedure, p.Source)
			files = append(files, sampleFile{Name: number + ".ans", Heading: heading, blob: test.Answer})
		}
		add(sample.Expected(test.Procedure))
		if len(files) > 0 {
			samples = append(samples, files)
		}
	}
	return samples
}

// Link is the file's name as one segment of a URL's path.
func (f sampleFile) Link() string { return url.PathEscape(f.Name) }

func (s *Server) problemPage(x *exchange) error {
	p, err := x.ShownProblem(x.r.PathValue("id"))
	if err != nil {
		return err
	}
	p, release := s.contest.Hold(p.ID)
	defer release()
	rendered := statement.Render(x.r.Context(), s.contest.Engine, p.Source, "")
	data := problemData{
		Problem:   p,
		Statement: rendered.HTML(statement.Under("/problems/" + p.ID + "/figures/")),
		Examples:  sampleFiles(p),
		Form:      submitForm{View: x.View, Chosen: p.ID},
	}
	for _, pair := range data.Examples {
		for i := range pair {
			pair[i].IsLarge = pair[i].blob.Size > maxShownSample
			if !pair[i].IsLarge && !pair[i].IsBinary {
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
		x.saveAs(x.r.PathValue("id") + "-" + strings.ReplaceAll(files[0].Name, "/", "-"))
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
	figure, found := statement.Render(x.r.Context(), s.contest.Engine, p.Source, "").Figures[x.r.PathValue("name")]
	if !found {
		return refusal.New(refusal.NotFound, "the problem has no such file")
	}
	// An SVG needs its own styles, and must run no script when it is opened by itself.
	x.w.Header().Set("Content-Security-Policy", "default-src 'none'; style-src 'unsafe-inline'; img-src data:; sandbox")
	x.send(mediaType(figure.MediaType), figure.Data)
	return nil
}

func (x *exchange) sendData(kind mediaType, data problems.Data) error {
	if data == nil {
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
