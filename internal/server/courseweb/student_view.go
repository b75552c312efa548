package courseweb

// This file lets the staff use the students' pages. The address says as whom, so each tab keeps its own view.

import (
	"net/url"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
)

// viewParameter is the query's parameter that names whose view a student's page shows.
const viewParameter = "as"

// takeStudentView changes the view of one of the staff to that of the student whom the address names. If it names
// nobody else, they try the course under their own name.
func (x *exchange) takeStudentView() (err error) {
	if username := x.R.URL.Query().Get(viewParameter); username != "" && username != x.Viewer.Username {
		x.View, err = x.AsStudent(username)
		return err
	}
	x.View = x.AsTrial()
	return nil
}

// viewAs returns the address at which the staff see a student's page as that student does. With their own username
// it is the page on trial. path has no query.
func viewAs(path, username string) string {
	return path + "?" + url.Values{viewParameter: {username}}.Encode()
}

// linkIn returns the address of a student's page that keeps the view.
func linkIn(v course.View, path string) string {
	if v.IsReadOnly() || v.IsTrial() {
		return viewAs(path, v.Viewer.Username)
	}
	return path
}
