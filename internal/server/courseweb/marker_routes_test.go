package courseweb

func markerPermissions() []permission {
	const base, student = "/staff/assignments/hw1", "/staff/assignments/hw1/students/alice"
	return []permission{
		{"GET " + base, none, always(staffGets(200))},
		{"GET /staff/assignments/hw2", none, always(staffGets(200))},
		{"GET " + base + "/groups", none, always(staffGets(200))},
		{"POST " + base + "/groups", form("group=gone&text=Look."), always(staffPosts(409))},
		{"GET " + base + "/similar", none, always(staffGets(200))},
		{"GET " + base + "/next", none, always(staffGets(303))},
		{"GET " + student, none, always(staffGets(200))},
		{"GET " + base + "/students/bob", none, always(staffGets(200))},
		{"POST " + student, form("attempt=RECEIPT&mark.style=7"), always(staffPosts(303))},
		{"POST " + student, form("attempt=RECEIPT&points.sum=7&reason.sum=Fair."), always(teacherPosts(303))},
		{"POST " + student, form("choose=RECEIPT"), always(teacherPosts(303))},
	}
}
