package web

// roomPermissions are those without a printer. room_test.go has the staff's, and those with a printer.
func roomPermissions() []permission {
	return []permission{
		{"GET /balloons", none, juryPage},
		{"POST /balloons", form("team=alpha&problem=sum&version=0&status=taken"),
			fromStart(juryPosts(404), juryPosts(303))},
		{"GET /printouts", none, juryPage},
		{"GET /printouts/1", none, always(answers{toLogin, 404, 404, 404, 404})},
		{"POST /printouts/1", form("version=0&status=cancelled"), always(juryPosts(404))},
		{"GET /print", none, always(answers{toLogin, 404, 404, 403, 403})},
		{"POST /print", form("text=hello"), always(answers{401, 404, 404, 403, 403})},
	}
}
