package courseweb

import (
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

func (s *Server) inboxRoutes() []route {
	page := func(x *exchange, a *course.Assignment) error { return s.showConversation(x, a, nil) }
	return []route{
		{"GET /staff/inbox", staff, s.inboxPage},
		{"GET /staff/assignments/{a}/students/{student}/messages", staff, forAssignment(page)},
		{"POST /staff/assignments/{a}/students/{student}/messages", staff, forAssignment(s.answer)},
	}
}

type inboxData struct {
	Assignment, Search string
	Waiting            int
	Found              paged[inboxRow]
}

type inboxRow struct {
	course.Conversation
	// Latest is the newest message that has a text, and Excerpt the start of that.
	Latest  store.Message
	Excerpt string
	// AsksRegrade says that a regrade request is among the messages that wait.
	AsksRegrade bool
}

func (s *Server) inboxPage(x *exchange) error {
	data := inboxData{Assignment: x.R.URL.Query().Get("assignment"), Search: x.searchText()}
	var rows []inboxRow
	for _, c := range x.Conversations() {
		if data.Assignment != "" && c.Assignment.ID != data.Assignment ||
			!matchesPerson(data.Search, c.Student.Username, c.Student.Name) {
			continue
		}
		rows = append(rows, inboxRowOf(c))
		if c.Waits() {
			data.Waiting++
		}
	}
	data.Found = pageOf(x, rows)
	return render(s, x, layout{Template: "inbox", Title: "Inbox", Section: "/staff/inbox"}, data)
}

func inboxRowOf(c course.Conversation) inboxRow {
	const maxExcerpt = 200
	row := inboxRow{Conversation: c, Latest: c.Last()}
	for _, m := range c.Messages {
		if m.Text != "" {
			row.Latest = m
		}
		row.AsksRegrade = m.Kind == store.RegradeRequest || row.AsksRegrade && m.Kind.IsFromStudent()
	}
	row.Excerpt = strings.Join(strings.Fields(row.Latest.Text), " ")
	if runes := []rune(row.Excerpt); len(runes) > maxExcerpt {
		row.Excerpt = string(runes[:maxExcerpt]) + "…"
	}
	return row
}

type conversationData struct {
	course.Conversation
	IsWaiting bool
	// Mark is nil for one of the staff, who has tried the course as a student.
	Mark    *markSummary
	MaxText int
}

func (s *Server) showConversation(x *exchange, a *course.Assignment, failure error) error {
	account := x.Account(x.R.PathValue("student"))
	if account.Username == "" {
		_, err := x.Student(x.R.PathValue("student"))
		return err
	}
	messages, err := x.Messages(a, account.Username)
	if err != nil {
		return err
	}
	class, err := s.course.Class(x.R.Context(), x.View, a)
	if err != nil {
		return err
	}
	data := conversationData{
		Conversation: course.Conversation{Assignment: a, Student: account, Messages: messages},
		MaxText:      course.MaxText,
	}
	data.IsWaiting = len(messages) > 0 && data.Waits()
	if i := class.Index(account.Username); i >= 0 {
		data.Mark = new(summarizeMark(class.Students[i], class.Counted[i].IsWaiting).outOf(a))
	}
	return render(s, x, s.withFailure(x, layout{
		Template: "inbox_conversation", Title: account.Name + " on " + a.Title, Section: "/staff/inbox",
		Trail: []link{{Path: "/staff/inbox", Text: "Inbox"}},
	}, failure), data)
}

// answer takes the number of messages that its page showed as "seen". With the field "close" it sends no text. It
// leads to the inbox while other conversations wait.
func (s *Server) answer(x *exchange, a *course.Assignment) error {
	username, text := x.R.PathValue("student"), x.R.PostFormValue("text")
	seen, err := strconv.Atoi(x.R.PostFormValue("seen"))
	isBlank, closes := strings.TrimSpace(text) == "", x.R.PostForm.Has("close")
	switch {
	case err != nil:
		err = refusal.New(refusal.Invalid, "the form does not say which messages it showed; send it again")
	case isBlank && !closes:
		err = refusal.New(refusal.Invalid, "the answer is empty; write one")
	case !isBlank && closes:
		err = refusal.New(refusal.Invalid, "you have written an answer; send it, or delete it first")
	default:
		err = s.course.Answer(x.View, a, username, text, seen)
	}
	x.View = s.course.View(x.Viewer)
	if err != nil {
		return s.showConversation(x, a, err)
	}
	if slices.ContainsFunc(x.Conversations(), course.Conversation.Waits) {
		return x.Redirect("/staff/inbox")
	}
	return x.Redirect(markingPath(a, username) + "/messages")
}
