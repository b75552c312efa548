package courseweb

// This file lets the teacher hand in for a student.

import (
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

func (s *Server) uploadForRoutes() []route {
	page := func(x *exchange, a *course.Assignment) error { return s.showUploadFor(x, a, nil) }
	return []route{
		{"GET /staff/assignments/{a}/upload", teacher, forAssignment(page)},
		{"POST /staff/assignments/{a}/upload", teacher, forAssignment(s.uploadFor)},
		{"POST /staff/assignments/{a}/upload/withdraw", teacher, forAssignment(s.withdrawUpload)},
	}
}

type uploadForData struct {
	*course.Assignment
	course.Schedule
	// Student is what the form starts with.
	Student string
	// Uploaded, unless nil, is the attempt that was just uploaded.
	Uploaded *course.Attempt
}

func (s *Server) showUploadFor(x *exchange, a *course.Assignment, failure error) error {
	query := x.R.URL.Query()
	data := uploadForData{Assignment: a, Schedule: x.Schedule(a, ""), Student: query.Get("student")}
	if h, owner, err := x.HandIn(query.Get("receipt")); err == nil && owner == a {
		standing, err := x.Standing(a, h.Student)
		if err != nil {
			return err
		}
		i := slices.IndexFunc(standing.Attempts, func(attempt course.Attempt) bool { return attempt.ID == h.ID })
		data.Uploaded = &standing.Attempts[i]
	}
	l := manageLayout(a, "upload_for", "Upload for a student")
	// Where the best attempt counts, the results may change which that is.
	l.Refreshes = data.Uploaded != nil && data.Uploaded.IsWaiting
	return render(s, x, s.withFailure(x, l, failure), data)
}

func (s *Server) uploadFor(x *exchange, a *course.Assignment) error {
	sent, err := teachersUpload(x)
	if err != nil {
		return s.showUploadFor(x, a, err)
	}
	receipt, err := s.course.UploadFor(x.R.Context(), x.View, a, x.R.PostFormValue("student"), sent)
	if err != nil {
		return s.showUploadFor(x, a, err)
	}
	return x.Redirect(staffPath(a) + "/upload?receipt=" + receipt.ID)
}

func (s *Server) withdrawUpload(x *exchange, a *course.Assignment) error {
	if err := s.course.WithdrawUpload(x.R.Context(), x.View, x.R.PostFormValue("receipt")); err != nil {
		return s.showUploadFor(x, a, err)
	}
	return x.Redirect(staffPath(a) + "/upload")
}

func teachersUpload(x *exchange) (sent course.Upload, err error) {
	sent = course.Upload{At: x.arrived, Problem: x.R.PostFormValue("problem")}
	if !x.HasFiles() {
		return sent, refusal.New(refusal.Invalid, "choose the student's files")
	}
	if typed := strings.TrimSpace(x.R.PostFormValue("at")); typed != "" {
		if sent.At, err = parseMoment(typed, x.Config.Zone); err != nil {
			return sent, err
		}
	}
	sent.KeepsOnTime = sent.At.Equal(x.arrived) // No time was typed.
	sent.Files, err = x.UploadedFiles("files")
	return sent, err
}

// parseMoment reads a date with a time of day, which is in the zone unless it has an offset.
func parseMoment(text string, zone *time.Location) (time.Time, error) {
	parsed, err := units.ParseTime(text)
	switch {
	case err != nil:
		return time.Time{}, refusal.Newf(refusal.Invalid, "%v; write it as in 2027-03-01 23:30", err)
	case parsed.Precision == units.Day:
		return time.Time{}, refusal.Newf(refusal.Invalid, "%.40q has no time of day; add one, as in 23:30", text)
	case parsed.HasOffset:
		return parsed.At.Truncate(time.Second), nil
	}
	return assignment.Moment(parsed.At, zone), nil
}
