package web

import (
	"net/url"

	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/roster"
)

func (s *Server) teamRoutes() []route {
	return []route{
		{"GET /jury/teams", admins, s.teamsPage},
		{"GET /jury/teams/{team}", admins, func(x *exchange) error { return s.showTeam(x, nil) }},
		{"POST /jury/teams/{team}/name", admins, s.fromTeamPage(s.renameTeam)},
		{"POST /jury/teams/{team}/status", admins, s.fromTeamPage(s.setTeamStatus)},
		{"POST /jury/teams/{team}/category", admins, s.fromTeamPage(s.placeTeam)},
		{"POST /jury/teams/{team}/time", admins, s.fromTeamPage(s.setExtraTime)},
	}
}

type teamsData struct {
	Search string
	Teams  []roster.Team
}

func (s *Server) teamsPage(x *exchange) error {
	search := x.R.URL.Query().Get("search")
	return render(s, x, layout{Template: "teams", Title: "Teams", Section: "/jury/teams"},
		teamsData{search, x.FindTeams(search)})
}

// showTeam shows a team's page, with the reason why its form was refused if err is not nil.
func (s *Server) showTeam(x *exchange, err error) error {
	team := x.Team(x.R.PathValue("team"))
	if team.ID == "" {
		return refusal.Newf(refusal.NotFound, "there is no team %.40q", x.R.PathValue("team"))
	}
	l := layout{Template: "team", Title: team.ShownName(), Section: "/jury/teams"}
	return render(s, x, s.withFailure(x, l, err), team)
}

// fromTeamPage returns a handler for a form of a team's page.
func (s *Server) fromTeamPage(action func(x *exchange, team string) error) func(*exchange) error {
	return func(x *exchange) error {
		if err := x.ParseForm(); err != nil {
			return err
		}
		team := x.R.PathValue("team")
		if err := action(x, team); err != nil {
			return s.showTeam(x, err)
		}
		return x.Redirect("/jury/teams/" + url.PathEscape(team))
	}
}

func (s *Server) renameTeam(x *exchange, team string) error {
	return s.contest.RenameTeam(x.Viewer, team, x.R.PostFormValue("name"))
}

func (s *Server) setTeamStatus(x *exchange, team string) error {
	status := roster.Status(x.R.PostFormValue("status"))
	return s.contest.SetTeamStatus(x.Viewer, team, status, x.R.PostFormValue("reason"))
}

func (s *Server) placeTeam(x *exchange, team string) error {
	return s.contest.PlaceTeam(x.Viewer, team, x.R.PostFormValue("group"), x.R.PostFormValue("organization"))
}

func (s *Server) setExtraTime(x *exchange, team string) error {
	extra, err := parseLength("the extra time", x.R.PostFormValue("minutes"))
	if err != nil {
		return err
	}
	return s.contest.SetExtraTime(x.Viewer, team, extra)
}
