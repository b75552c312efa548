package courseweb

// This file has a student's side of the conversation on an assignment.

import (
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

type ownMessagesData struct {
	Task     task
	Messages []store.Message
	// Kind is the one that the form starts with.
	Kind    store.MessageKind
	MaxText int
}

// hasAnswer reports whether the staff wrote the last of the viewer's messages on an assignment.
func hasAnswer(v course.View, a *course.Assignment) bool {
	messages, _ := v.Messages(a, v.Viewer.Username) // A student may read their own.
	return len(messages) > 0 && messages[len(messages)-1].Kind == store.Answer
}

func (s *Server) ownMessagesPage(x *exchange) error { return s.showOwnMessages(x, nil) }

// showOwnMessages shows the conversation, with the reason why its form was refused if failure is not nil.
func (s *Server) showOwnMessages(x *exchange, failure error) error {
	t, err := x.task()
	if err != nil {
		return err
	}
	data := ownMessagesData{Task: t, Kind: store.MessageKind(x.R.FormValue("kind")), MaxText: course.MaxText}
	if data.Messages, err = x.Messages(t.Assignment, x.Viewer.Username); err != nil {
		return err
	}
	return render(s, x, s.withFailure(x, x.studentLayout(t.Assignment, "messages", "Questions"), failure), data)
}

func (s *Server) askStaff(x *exchange) error {
	a, err := x.assignment()
	if err != nil {
		return err
	}
	err = x.ParseForm()
	if err == nil {
		err = s.course.Ask(x.View, a, store.MessageKind(x.R.PostFormValue("kind")), x.R.PostFormValue("text"))
	}
	if err != nil {
		return s.showOwnMessages(x, err)
	}
	return x.Redirect(assignmentPath(a) + "/messages#latest")
}
