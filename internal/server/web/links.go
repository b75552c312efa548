package web

// link is an entry of the header.
type link struct {
	Path, Text string
	// Count is the number of things that wait on that page, such as unread messages or unanswered questions.
	Count int
}

// Links lists the pages that the viewer has.
func (p page[T]) Links() []link {
	if p.Viewer.IsJury() {
		links := []link{
			{Path: "/jury", Text: "Overview"}, {Path: "/problems", Text: "Problems"},
			{Path: "/submissions", Text: "Submissions"},
			{"/clarifications", "Clarifications", len(p.Unanswered())}, {Path: "/jury/scoreboard", Text: "Scoreboard"},
			{Path: "/jury/rejudges", Text: "Rejudges"}, {Path: "/jury/log", Text: "Log"},
		}
		links = append(links, roomLinks(p.View)...)
		if p.Viewer.IsAdmin() {
			links = append(links, link{Path: "/jury/teams", Text: "Teams"}, link{Path: "/jury/accounts", Text: "Accounts"})
		}
		return links
	}
	links := []link{{"/problems", "Problems", len(p.UnreadChanges())}}
	if p.Viewer.IsTeam() {
		links = append(links, link{Path: "/submissions", Text: "Submissions"})
	}
	links = append(links, roomLinks(p.View)...)
	messages := link{"/clarifications", "Clarifications", len(p.UnreadClarifications())}
	return append(links, messages, link{Path: "/scoreboard", Text: "Scoreboard"})
}
