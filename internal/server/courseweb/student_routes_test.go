package courseweb

func studentPermissions() []permission {
	const sum = "GET /assignments/hw1/problems/sum"
	forMembers := always(membersGet(200))
	unopened := always(answers{toLogin, 404, 404, 200, 200})
	asStudent := always(staffGets(200))
	program := uploadForm("", file("double.py", rightDouble))
	return []permission{
		{"GET /", none, always(answers{toLogin, 200, 200, 303, 303})},
		{"GET /?as=alice", none, always(answers{toLogin, 200, 403, 200, 200})},
		{"GET /?as=carol", none, asStudent},
		{"GET /?as=nobody", none, always(staffGets(404))},
		{"GET /?as=tara", none, always(answers{toLogin, 403, 403, 200, 404})},
		{"GET /assignments/hw1", none, forMembers},
		{"GET /assignments/hw1?as=carol", none, asStudent},
		{"GET /assignments/hw1/starter.zip", none, forMembers},
		{sum, none, forMembers},
		{sum + "/statement.pdf", none, always(membersGet(404))},
		{sum + "/attachments/bars.svg", none, forMembers},
		{sum + "/attachments/sum.py", none, always(membersGet(404))},
		{sum + "/figures/bars.svg", none, forMembers},
		{sum + "/figures/problems.yaml", none, always(membersGet(404))},
		{sum + "/samples.zip", none, forMembers},
		{sum + "/samples/1.in", none, forMembers},
		{sum + "/samples/2.in", none, always(membersGet(404))},
		{"GET /assignments/hw1/problems/unopened", none, always(membersGet(404))},
		{"GET /assignments/hw1/mark", none, forMembers},
		{"GET /assignments/hw1/mark?as=carol", none, asStudent},
		{"GET /assignments/hw1/messages", none, forMembers},
		{"GET /assignments/hw1/messages?as=carol", none, asStudent},
		{"POST /assignments/hw1/messages", form("kind=question&text=When"), always(answers{401, 303, 303, 303, 303})},
		{"POST /assignments/hw1/messages?as=carol", form("kind=question&text=When"), always(staffPosts(403))},
		{"POST /assignments/hw1/hand-ins", program, always(answers{401, 303, 303, 303, 303})},
		{"POST /assignments/hw1/hand-ins?as=carol", program, always(staffPosts(403))},
		{"GET /hand-ins/RECEIPT", none, always(answers{toLogin, 200, 404, 303, 303})},
		{"GET /hand-ins/RECEIPT?as=alice", none, always(answers{toLogin, 200, 403, 200, 200})},
		{"GET /hand-ins/RECEIPT?as=carol", none, always(staffGets(404))},
		{"GET /hand-ins/RECEIPT/files.zip", none, always(answers{toLogin, 200, 404, 200, 200})},

		{"GET /assignments/hw2", none, unopened},
		{"GET /assignments/hw2?as=carol", none, always(staffGets(404))},
		{"GET /assignments/hw2/starter.zip", none, always(membersGet(404))},
		{"GET /assignments/hw2/problems/unopened", none, unopened},
		{"GET /assignments/hw2/problems/unopened/samples.zip", none, unopened},
		{"GET /assignments/hw2/problems/unopened/samples/1.in", none, unopened},
		{"GET /assignments/hw2/mark", none, unopened},
		{"GET /assignments/hw2/messages", none, unopened},
		{"POST /assignments/hw2/messages", form("kind=question&text=When"), always(answers{401, 404, 404, 303, 303})},
		{"POST /assignments/hw2/hand-ins", program, always(answers{401, 404, 404, 303, 303})},

		{"GET /api/course", none, always(anyone(200))},
		{"GET /api/contests", none, always(anyone(404))},
		{"POST /api/assignments/hw1/hand-ins", program, always(answers{401, 201, 201, 201, 201})},
		{"POST /api/assignments/hw2/hand-ins", program, always(answers{401, 404, 404, 201, 201})},
		{"GET /api/hand-ins/RECEIPT", none, always(answers{401, 200, 404, 404, 404})},
		{"GET /api/hand-ins/RECEIPT?as=alice", none, always(answers{401, 200, 403, 200, 200})},
	}
}
