package courseweb

import (
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
)

func (s *Server) studentRoutes() []route {
	const problem = "GET /assignments/{a}/problems/{p}"
	return []route{
		{"GET /{$}", students, s.duePage},
		{"GET /assignments/{a}", students, s.taskPage},
		{"GET /assignments/{a}/starter.zip", students, starterZip},
		{problem, students, s.problemPage},
		{problem + "/statement.pdf", students, withPart(s.logins.SendStatementPDF)},
		{problem + "/attachments/{name...}", students, withPart(site.SendAttachment)},
		{problem + "/figures/{name...}", students, s.withHandout(site.SendFigure)},
		{problem + "/samples.zip", students, s.withHandout(site.SendSamples)},
		{problem + "/samples/{name}", students, s.withHandout(site.SendSample)},
		{"POST /assignments/{a}/hand-ins", students, s.handIn},
		{"GET /hand-ins/{id}", students, s.receiptPage},
		{"GET /hand-ins/{id}/files.zip", members, s.sentZip},
		{"GET /assignments/{a}/mark", students, s.ownMarkPage},
		{"GET /assignments/{a}/messages", students, s.ownMessagesPage},
		{"POST /assignments/{a}/messages", students, s.askStaff},

		{"GET /api/course", everyone, apiCourse},
		{"POST /api/assignments/{a}/hand-ins", students, s.apiPostHandIn},
		{"GET /api/hand-ins/{id}", students, s.apiGetHandIn},
	}
}

// studentLayout returns the layout of a student's page below an assignment.
func (x *exchange) studentLayout(a *course.Assignment, template, title string) layout {
	home := linkIn(x.View, "/")
	return layout{
		Template: template,
		Title:    title,
		Section:  home,
		Trail:    []link{{Path: home, Text: "Assignments"}, {Path: linkIn(x.View, assignmentPath(a)), Text: a.Title}},
	}
}
