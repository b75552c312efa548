package web

func boardPermissions() []permission {
	return []permission{
		{"GET /scoreboard", none, openToAll},
		{"GET /scoreboard/table", none, openToAll},
		{"GET /scoreboard/projector", none, openToAll},
		{"GET /scoreboard?group=nowhere", none, always(anyone(404))},
		{"GET /scoreboard.csv", none, openToAll},
		{"GET /scoreboard.html", none, openToAll},
		{"GET /jury/scoreboard", none, juryPage},
		{"GET /jury/scoreboard.csv", none, juryPage},
		{"GET /jury/scoreboard.html", none, juryPage},
	}
}
