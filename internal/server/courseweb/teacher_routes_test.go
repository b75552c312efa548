package courseweb

const oneColumnExport = "Student,ID,SIS Login ID,Section,HW1 (501)\n    Points Possible,,,,100\n" +
	"\"Abara, Alice\",1,alice,S1,\n"

func teacherPermissions() []permission {
	const hw1 = "/staff/assignments/hw1"
	return []permission{
		{"GET /staff", none, always(staffGets(200))},
		{"POST /staff/reload", none, always(teacherPosts(303))},
		{"GET /staff/students", none, always(staffGets(200))},
		{"POST /staff/students", form("role=student&username=dave"), always(teacherPosts(303))},
		{"GET /staff/students/alice", none, always(staffGets(200))},
		{"POST /staff/students/alice/password", form(""), always(teacherPosts(303))},
		{"GET /staff/slips", none, always(teacherGets(200))},
		{"GET /staff/inbox", none, always(staffGets(200))},
		{"GET /staff/log", none, always(staffGets(200))},
		{"GET /staff/log/actions", none, always(staffGets(200))},
		{"GET /staff/gradebook", none, always(staffGets(200))},
		{"GET /staff/gradebook.csv", none, always(teacherGets(200))},
		{"GET /staff/gradebook.xlsx", none, always(teacherGets(200))},
		{"GET " + hw1 + "/manage", none, always(teacherGets(200))},
		{"GET " + hw1 + "/extensions", none, always(teacherGets(200))},
		{"POST " + hw1 + "/extensions", form("student=alice&until=48h"), always(teacherPosts(303))},
		{"POST " + hw1 + "/attempts", form("student=alice&extra=2"), always(teacherPosts(303))},
		{"POST " + hw1 + "/upload/withdraw", form("receipt=unknown"), always(teacherPosts(404))},
		{"GET " + hw1 + "/upload", none, always(teacherGets(200))},
		{"POST " + hw1 + "/upload", uploadForm("student=alice", file("sum.py", wrongSum)), always(teacherPosts(303))},
		{"GET " + hw1 + "/regrade", none, always(teacherGets(200))},
		{"POST " + hw1 + "/regrade", form("all=on"), always(teacherPosts(303))},
		{"POST " + hw1 + "/regrade/1", form("decision=apply"), always(teacherPosts(404))},
		{"GET " + hw1 + "/release", none, always(teacherGets(200))},
		{"POST " + hw1 + "/release", form("action=release"), always(teacherPosts(303))},
		{"GET " + hw1 + "/submissions.zip", none, always(teacherGets(200))},
		{"GET " + hw1 + "/gradebook", none, always(teacherGets(200))},
		{"POST " + hw1 + "/gradebook", uploadForm("", file("canvas.csv", oneColumnExport)), always(teacherPosts(200))},
		{"GET " + hw1 + "/students/alice/messages", none, always(staffGets(200))},
		{"POST " + hw1 + "/students/alice/messages", form("seen=1&text=Because."), always(staffPosts(303))},
	}
}
