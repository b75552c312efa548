package web

func submissionPermissions() []permission {
	return []permission{
		{"GET /submissions", none, always(answers{toLogin, 200, 200, 200, 200})},
		{"POST /submissions", uploadForm(file("a.c", "AC")), [3]answers{closed, {401, 303, 303, 403, 403}, closed}},
		{"GET /submissions/1", none, ownPage},
		{"GET /submissions/1/files.zip", none, ownPage},
	}
}
