package web

func clarificationPermissions() []permission {
	return []permission{
		{"GET /clarifications", none, openToAll},
		{"POST /clarifications", form("text=Why"), always(answers{401, 303, 303, 303, 303})},
		{"POST /clarifications", form("text=Psst&to=gamma"), always(juryPosts(303))},
		{"POST /clarifications", form("text=And&reply_to=1"), always(answers{401, 303, 400, 303, 303})},
		{"POST /jury/clarifications/1/correct", form("text=No"), always(juryPosts(404))},
		{"POST /jury/clarifications/1/publish", none, always(juryPosts(404))},
		{"GET /notices", none, openToAll},
	}
}
