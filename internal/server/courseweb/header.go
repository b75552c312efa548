package courseweb

import "github.com/onlinejudge/onlinejudge/internal/server/course"

// header is what every page shows of the course and its viewer.
type header struct {
	// Home is the address of the viewer's first page.
	Home  string
	Links []link
	// Back, for the staff on a student's page, is the address of their own page that is nearest to it.
	Back string
}

// link is an entry of the header or of a trail.
type link struct {
	Path, Text string
	// Count is the number of things that wait on that page.
	Count int
}

func headerOf(x *exchange) header {
	switch {
	case x.IsStaff():
		return header{Home: "/staff", Links: staffLinks(x.View)}
	case x.IsStudent():
		home := linkIn(x.View, "/")
		return header{Home: home, Links: []link{{Path: home, Text: "Assignments"}}, Back: backPath(x)}
	}
	return header{Home: "/"}
}

func staffLinks(v course.View) []link {
	inbox := link{Path: "/staff/inbox", Text: "Inbox"}
	for _, conversation := range v.Conversations() {
		if conversation.Waits() {
			inbox.Count++
		}
	}
	return []link{
		{Path: "/staff", Text: "Assignments"},
		{Path: "/staff/students", Text: "Students"},
		inbox,
		{Path: "/staff/gradebook", Text: "Gradebook"},
		{Path: "/staff/log", Text: "Log"},
	}
}

func backPath(x *exchange) string {
	if !x.IsReadOnly() && !x.IsTrial() {
		return ""
	}
	a, err := x.assignment()
	if err != nil {
		_, a, err = x.HandIn(x.R.PathValue("id"))
	}
	switch {
	case err != nil:
		return "/staff"
	case x.IsReadOnly():
		return markingPath(a, x.Viewer.Username)
	}
	return staffPath(a)
}
