package web

// link is an entry of the header.
type link struct {
	Path, Text string
	// Count is the number of unanswered questions for the jury, and of the jury's messages for others.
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
	links := []link{{Path: "/problems", Text: "Problems"}}
	if p.Viewer.IsTeam() {
		links = append(links, link{Path: "/submissions", Text: "Submissions"})
	}
	links = append(links, roomLinks(p.View)...)
	messages := link{Path: "/clarifications", Text: "Clarifications"}
	for _, c := range p.ShownClarifications() {
		if c.From == "" {
			messages.Count++
		}
	}
	return append(links, messages, link{Path: "/scoreboard", Text: "Scoreboard"})
}
