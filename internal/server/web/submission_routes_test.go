package web

func submissionPermissions() []permission {
	return []permission{
		{"GET /submissions", none, always(answers{toLogin, 200, 200, 200, 200})},
		{"POST /submissions", uploadForm(file("a.c", "AC")), [3]answers{closed, {401, 303, 303, 403, 403}, closed}},
		{"GET /submissions/1", none, ownPage},
		{"GET /submissions/1/files.zip", none, ownPage},
		{"GET /submissions/1/edit", none, fromStart(answers{toLogin, 404, 404, 403, 403}, answers{toLogin, 200, 404, 403, 403})},
		{"POST /submissions", form("problem=sum&language=c&source=AC&practice=yes"), [3]answers{closed, closed, {401, 303, 303, 403, 403}}},
		{"GET /try", none, always(answers{toLogin, 200, 200, 403, 403})},
		{"POST /try", uploadForm(file("a.c", "AC")), fromStart(closed, answers{401, 303, 303, 403, 403})},
	}
}
