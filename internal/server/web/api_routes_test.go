package web

import (
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
)

// patch is the body of a PATCH of the contest, with these properties beside the id.
func patch(properties string) body {
	return body{"application/json", `{"id":"cup",` + properties + "}"}
}

func apiPermissions() []permission {
	return []permission{
		{"GET /api", none, openToAll},
		{"GET /api/", none, openToAll},
		{"GET /api/contests", none, openToAll},
		{"GET /api/contests/other", none, always(anyone(404))},
		{"GET " + api, none, openToAll},
		{"PATCH " + api, patch(`"start_time":null`), fromStart(adminPosts(200), adminPosts(403))},
		{"PATCH " + api, patch(`"scoreboard_thaw_time":"2000-01-01T00:20:00Z"`), [3]answers{closed, closed, adminPosts(200)}},
		{"GET " + api + "/access", none, openToAll},
		{"GET " + api + "/account", none, always(answers{404, 200, 200, 200, 200})},
		{"GET " + api + "/state", none, openToAll},
		{"GET " + api + "/scoreboard", none, openToAll},
		{"GET " + api + "/event-feed", none, openToAll},
		{"GET " + api + "/judgement-types", none, openToAll},
		{"GET " + api + "/judgement-types/AC", none, openToAll},
		{"GET " + api + "/languages", none, openToAll},
		{"GET " + api + "/languages/c", none, openToAll},
		{"GET " + api + "/teams", none, openToAll},
		{"GET " + api + "/teams/alpha", none, openToAll},
		{"GET " + api + "/teams/admin", none, always(anyone(404))},
		{"GET " + api + "/groups", none, openToAll},
		{"GET " + api + "/groups/north", none, always(anyone(404))},
		{"GET " + api + "/organizations", none, openToAll},
		{"GET " + api + "/organizations/uni", none, always(anyone(404))},
		{"GET " + api + "/problems", none, openToAll},
		{"GET " + api + "/problems/sum", none, problem},
		{"GET " + api + "/problems/sum/statement", none, problem},
		{"GET " + api + "/problems/sum/attachments/bars.svg", none, problem},
		{"GET " + api + "/submissions", none, openToAll},
		{"POST " + api + "/submissions", zipped(file("a.c", "AC")), [3]answers{closed, {401, 201, 201, 403, 403}, closed}},
		{"GET " + api + "/submissions/1", none, listed},
		{"GET " + api + "/submissions/1/files", none, ownObject},
		{"GET " + api + "/submissions/1/report", none, ownObject},
		{"GET " + api + "/judgements", none, openToAll},
		{"GET " + api + "/judgements/2-1", none, listed},
		{"GET " + api + "/judgements/3-1", none, [3]answers{anyone(404), anyone(404), {404, 200, 404, 200, 200}}},
		{"GET " + api + "/runs", none, openToAll},
		{"GET " + api + "/runs/2-1-1", none, fromStart(anyone(404), answers{404, 200, 404, 200, 200})},
		{"GET " + api + "/runs/2-1-2", none, fromStart(anyone(404), answers{404, 404, 404, 200, 200})},
		{"GET " + api + "/awards", none, openToAll},
		{"GET " + api + "/awards/winner", none, openToAll},
		{"GET " + api + "/awards/first-to-solve-sum", none, problem},
		{"GET " + api + "/clarifications", none, openToAll},
		{"GET " + api + "/clarifications/1", none, always(answers{404, 200, 404, 200, 200})},
		{"POST " + api + "/clarifications", jsonBody(clics.NewClarification{Text: "Why?"}), always(answers{401, 201, 201, 201, 201})},
	}
}
