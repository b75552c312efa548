package courseweb

// This file shows the students who fail in the same way, and comments on all of a group at once.

import (
	"cmp"
	"html/template"
	"slices"

	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/pages"
	"github.com/onlinejudge/onlinejudge/internal/server/course"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/site"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

type groupsData struct {
	Assignment *course.Assignment
	Groups     []failureGroup
	// Unsent is the text of a refused comment whose group is gone.
	Unsent string
}

type failureGroup struct {
	pages.Group
	Title    string
	Faults   template.HTML
	Comments []groupComment
	// Text and AtOnce are those of a refused comment.
	Text   string
	AtOnce bool
}

// groupComment is a comment on the whole program that several of a group have.
type groupComment struct {
	store.Remark
	// Members is how many of the group have it, and AtOnce says that all of those can read it before the release.
	Members int
	AtOnce  bool
}

func (s *Server) groupsPage(x *exchange) error { return s.showGroups(x, nil) }

func (s *Server) showGroups(x *exchange, failure error) error {
	a, class, err := s.assignmentAndClass(x)
	if err != nil {
		return err
	}
	sent := x.R.PostForm
	data := groupsData{Assignment: a, Unsent: sent.Get("text")}
	remarks := x.Remarks(a)
	for _, group := range pages.Groups(class.Class) {
		problem := class.Problems[group.Problem]
		view := failureGroup{
			Group: group, Title: cmp.Or(problem.Title, problem.ID), Faults: pages.Faults(class.Class, group),
			Comments: commentsOfGroup(x.View, a, class, group, remarks),
		}
		if group.Key == sent.Get("group") {
			view.Text = data.Unsent
			view.AtOnce = sent.Has("at-once")
			data.Unsent = ""
		}
		data.Groups = append(data.Groups, view)
	}
	return render(s, x, s.withFailure(x, belowOverview(a, "groups", "Students who fail alike"), failure), data)
}

func handInsOf(class *course.Class, members []*marks.Student) (handIns []*store.HandIn) {
	for _, member := range members {
		handIns = append(handIns, class.Counted[class.Index(member.ID)].HandIn)
	}
	return handIns
}

// commentsOfGroup leaves out a comment that only one member has, which is likely about their own program.
func commentsOfGroup(
	v course.View, a *course.Assignment, class *course.Class, group pages.Group, remarks []course.Remark,
) (comments []groupComment) {
	members, atOnce := map[int]int{}, map[int]int{}
	for _, h := range handInsOf(class, group.Members) {
		for _, comment := range v.Entry(a, h.Student).Marking.Comments {
			if comment.Line != 0 || comment.Submission != h.Program(class.Problems[group.Problem].ID).Submission {
				continue
			}
			members[comment.Remark]++
			if comment.AtOnce {
				atOnce[comment.Remark]++
			}
		}
	}
	for _, remark := range remarks {
		if count := members[remark.ID]; count > 1 {
			comments = append(comments, groupComment{remark.Remark, count, atOnce[remark.ID] == count})
		}
	}
	return comments
}

func (s *Server) commentOnGroup(x *exchange) error {
	a, class, err := s.assignmentAndClass(x)
	if err == nil {
		err = x.ParseForm()
	}
	if err != nil {
		return err
	}
	if err := s.changeGroup(x, a, class); err != nil {
		return s.showGroups(x, err)
	}
	return x.Redirect(groupPath(a, x.R.PostForm.Get("group")))
}

func groupPath(a *course.Assignment, key string) string { return staffPath(a) + "/groups#group-" + key }

// changeGroup acts on those who are in the group now. Its key names the failure, so the comment fits newcomers too.
func (s *Server) changeGroup(x *exchange, a *course.Assignment, class *course.Class) error {
	sent := x.R.PostForm
	groups := pages.Groups(class.Class)
	i := slices.IndexFunc(groups, func(g pages.Group) bool { return g.Key == sent.Get("group") })
	if i < 0 {
		return refusal.New(refusal.Conflict,
			"nothing was changed, as no two students fail in that way any more; choose another group")
	}
	problem := class.Problems[groups[i].Problem].ID
	handIns := handInsOf(class, groups[i].Members)
	if !sent.Has("remove") {
		return s.course.AddComment(x.View, a, course.NewComment{
			HandIns: handIns, Problem: problem, Text: sent.Get("text"), AtOnce: sent.Has("at-once"),
		})
	}
	for _, h := range handIns {
		comment := store.Comment{Remark: site.ParsePositive(sent.Get("remove")), Submission: h.Program(problem).Submission}
		if err := s.course.RemoveComment(x.View, a, h.Student, comment); err != nil {
			return err
		}
	}
	return nil
}
