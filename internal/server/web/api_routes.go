package web

const apiRoot = "/api/contests/{contest}"

func (s *Server) apiRoutes() []route {
	return append(s.collections(), []route{
		{"GET /api", everyone, apiInformation},
		{"GET /api/{$}", everyone, apiInformation},
		{"GET /api/contests", everyone, apiContests},
		{"GET " + apiRoot, everyone, apiContest},
		{"PATCH " + apiRoot, admins, s.apiPatchContest},
		{"GET " + apiRoot + "/access", everyone, apiAccess},
		{"GET " + apiRoot + "/account", everyone, apiAccount},
		{"GET " + apiRoot + "/state", everyone, apiState},
		{"GET " + apiRoot + "/scoreboard", everyone, s.apiScoreboard},
		{"GET " + apiRoot + "/event-feed", everyone, s.eventFeed},
		{"GET " + apiRoot + "/problems/{id}/statement", everyone, s.statementPDF},
		{"GET " + apiRoot + "/problems/{id}/attachments/{name...}", everyone, attachment},
		{"POST " + apiRoot + "/submissions", teams, s.apiSubmit},
		{"GET " + apiRoot + "/submissions/{id}/files", accounts, s.sourceZip},
		{"GET " + apiRoot + "/submissions/{id}/report", accounts, s.apiReport},
		{"GET " + apiRoot + "/runs", everyone, s.apiRuns},
		{"GET " + apiRoot + "/runs/{id}", everyone, s.apiRun},
		{"POST " + apiRoot + "/clarifications", accounts, s.apiClarify},
	}...)
}
