package web

import (
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/server/contest"
	"github.com/onlinejudge/onlinejudge/internal/text/escape"
)

// header is what every page shows of the contest and its viewer. It is computed here, once, because each call from a
// template is slow.
type header struct {
	// Title is the tab's, and TitlePrefix comes before it.
	Title, TitlePrefix string
	Contest            string
	// Username and Team are empty for the public. Name is the team's, or else the account's.
	Username, Team, Name string
	Links                []link
	// Notices is nil where a page shows none.
	Notices *notices
}

func headerOf(v contest.View, l layout) header {
	unread := notices{v.UnreadClarifications(), v.UnreadChanges(), v.UnreadVerdicts()}
	h := header{
		Title:    escape.Name(l.Title) + " · " + escape.Name(v.Config.Name),
		Contest:  escape.Name(v.Config.Name),
		Username: v.Viewer.Username,
		Team:     v.Viewer.TeamID(),
		Name:     escape.Name(v.NameOf(v.Viewer)),
		Links:    linksOf(v, unread),
	}
	if showsNotices(v, l) {
		h.Notices = &unread
		if count := unread.Count(); count > 0 {
			h.TitlePrefix = fmt.Sprintf("(%d) ", count)
		}
	}
	if v.Paused() {
		h.TitlePrefix += "Paused · "
	}
	return h
}

// link is an entry of the header.
type link struct {
	Path, Text string
	// Count is the number of things that wait on that page, such as unread messages or unanswered questions.
	Count int
}

// linksOf lists the pages that the viewer has.
func linksOf(v contest.View, unread notices) []link {
	if v.Viewer.IsJury() {
		links := []link{
			{Path: "/jury", Text: "Overview"}, {Path: "/problems", Text: "Problems"},
			{Path: "/submissions", Text: "Submissions"},
			{"/clarifications", "Clarifications", len(v.Unanswered())}, {Path: "/jury/scoreboard", Text: "Scoreboard"},
			{Path: "/jury/rejudges", Text: "Rejudges"}, {Path: "/jury/log", Text: "Log"},
		}
		links = append(links, roomLinks(v)...)
		if v.Viewer.IsAdmin() {
			links = append(links, link{Path: "/jury/teams", Text: "Teams"}, link{Path: "/jury/accounts", Text: "Accounts"})
		}
		return links
	}
	links := []link{{"/problems", "Problems", len(unread.Changes)}}
	if v.Viewer.IsTeam() {
		links = append(links, link{"/submissions", "Submissions", len(unread.Verdicts)})
	}
	links = append(links, roomLinks(v)...)
	messages := link{"/clarifications", "Clarifications", len(unread.Messages)}
	return append(links, messages, link{Path: "/scoreboard", Text: "Scoreboard"})
}
