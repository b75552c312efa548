package main

import (
	"bytes"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/grade"
	"github.com/onlinejudge/onlinejudge/internal/server/core"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	parityZone  = "America/New_York"
	parityRules = `problems: [{id: add, points: 40}, {id: mul, points: 40}]
rubric: [{id: style, points: 20}]
late_penalty: {percent: 10, per: 24h, max: 50}
counterexamples: false
`
)

// parityFiles has one assignment twice. The course's gives the deadline in UTC, and has the rest decided on the
// server's pages. The other goes with the download from Blackboard, and with marks.csv.
var parityFiles = map[string]string{
	"problems.yaml": `version: 1
problems:
  - id: add
    limits: {time: 10s}
    tests: [{name: a, sample: true, input: 1 2, answer: 3}, {name: b, input: 2 2, answer: 4}]
  - id: mul
    limits: {time: 10s}
    tests: [{name: a, sample: true, input: 1 2, answer: 2}, {name: b, input: 2 2, answer: 4}]
`,
	"roster.csv": "id,name\nann,Ann A\nbob,Bob B\ncy,Cy C\ndee,Dee D\neve,Eve E\nfay,Fay F\ngus,Gus G\nhal,Hal H\n",
	"hw1.yaml":   parityRules + "deadline: 2020-07-02T03:59Z\n",
	"offline.yaml": parityRules + `deadline: 2020-07-01 23:59
extensions: {dee: 48h, gus: 2099-01-01}
adjustments:
  - {student: cy, add: 5, comment: Bonus}
  - {student: gus, problem: mul, set: 30, comment: Nearly}
`,
	"marks.csv": "student_id,style,comment\nann,18,Neat\nbob,10,\ncy,20,\ndee,7.5,\neve,5,\ngus,12,\n",
}

// The marks, worked out by hand. Ann is in time by a second, and Bob is late by one. Cy is three days late, and Dee
// one, after her extension. Eve's add does not compile. Hal has no hand mark.
const (
	parityGrades = "\ufeff" + `student_id,name,status,add,mul,style,total
ann,Ann A,graded,40,40,18,98
bob,Bob B,graded,40,20,10,63
cy,Cy C,graded,40,40,20,75
dee,Dee D,graded,40,,7.5,42.75
eve,Eve E,graded,0,40,5,45
fay,Fay F,missing,,,,
gus,Gus G,graded,40,30,12,82
hal,Hal H,not_marked_yet,40,,,
`
	parityTerm = "\ufeff" + `student_id,name,hw1,total
ann,Ann A,98,98
bob,Bob B,63,63
cy,Cy C,75,75
dee,Dee D,42.75,42.75
eve,Eve E,45,45
fay,Fay F,,
gus,Gus G,82,82
hal,Hal H,,
`
)

// parityAttempt is what a student sent. utc and local are one moment, in UTC and on the course's clocks. The teacher
// uploads it with that time. Without one, the student hands it in now.
type parityAttempt struct {
	student, utc, local string
	files               []problems.File
}

func parityAttempts(t *testing.T) []parityAttempt {
	python := func(name, operator string) problems.File {
		source := "a, b = map(int, input().split())\nprint(a " + operator + " b)\n"
		return problems.File{Name: name, Data: []byte(source)}
	}
	add, mul, halfMul := python("add.py", "+"), python("mul.py", "*"), python("mul.py", "+")
	zipped, err := core.Zip([]problems.File{python("hw/add/main.py", "+"), python("hw/mul/main.py", "+")})
	if err != nil {
		t.Fatal(err)
	}
	return []parityAttempt{
		{"ann", "2020-06-30T14:00:00Z", "2020-06-30-10-00-00", []problems.File{add, halfMul}},
		{"ann", "2020-07-02T03:59:59Z", "2020-07-01-23-59-59", []problems.File{add, mul}},
		{"bob", "2020-07-02T04:00:00Z", "2020-07-02-00-00-00", []problems.File{add, halfMul}},
		{"cy", "2020-07-04T05:00:00Z", "2020-07-04-01-00-00", []problems.File{add, mul}},
		{"dee", "2020-07-04T05:00:00Z", "2020-07-04-01-00-00", []problems.File{add}},
		{"eve", "2020-07-01T12:00:00Z", "2020-07-01-08-00-00", []problems.File{
			{Name: "add.c", Data: []byte("int main(void) { return missing; }\n")}, mul,
		}},
		{"gus", "", time.Now().Format("2006-01-02-15-04-05"), []problems.File{{Name: "work.zip", Data: zipped}}},
		{"hal", "2020-07-01T12:00:00Z", "2020-07-01-08-00-00", []problems.File{add}},
	}
}

func TestTheServersMarksEqualThoseOfGrade(t *testing.T) {
	testenv.Need(t, "python3", "gcc")
	t.Parallel()
	dir := t.TempDir()
	put := func(name string, data []byte) {
		t.Helper()
		if err := os.WriteFile(filepath.Join(dir, name), data, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for name, text := range parityFiles {
		put(name, []byte(text))
	}
	attempts := parityAttempts(t)
	put("hw1.zip", markOnServer(t, dir, attempts))

	var originals []problems.File
	for _, attempt := range attempts {
		for _, file := range attempt.files {
			file.Name = fmt.Sprintf("HW1_%s_attempt_%s_%s", attempt.student, attempt.local, file.Name)
			originals = append(originals, file)
		}
	}
	blackboard, err := core.Zip(originals)
	if err != nil {
		t.Fatal(err)
	}
	put("blackboard.zip", blackboard)
	offline := expectGrades(t, dir, parityGrades,
		"blackboard.zip", "--assignment=offline.yaml", "--roster=roster.csv", "--marks=marks.csv")
	if report := offline.Students[4].Work[0].Report; offline.Layout != "blackboard" || report.Verdict != problems.CE {
		t.Errorf("the layout is %s, and Eve's add is %s", offline.Layout, report.Verdict)
	}

	for range 2 { // The first run must leave no blank sheet that the second would prefer.
		exported := expectGrades(t, dir, parityGrades, "hw1.zip", "--assignment=hw1.yaml")
		if exported.Warnings != nil || exported.Students[0].Comment != "Neat" {
			t.Errorf("the warnings are %q, and Ann's comment is %q", exported.Warnings, exported.Students[0].Comment)
		}
	}
	same := expectGrades(t, dir, parityGrades, "hw1.zip", "--assignment=hw1.yaml", "--marks=marks.csv")
	if slices.ContainsFunc(same.Warnings, saysSheetDiffers) {
		t.Errorf("an equal sheet gave the warnings %q", same.Warnings)
	}
	put("marks.csv", []byte(strings.Replace(parityFiles["marks.csv"], "ann,18", "ann,11", 1)))
	own := expectGrades(t, dir, strings.Replace(parityGrades, "18,98", "11,91", 1),
		"hw1.zip", "--assignment=hw1.yaml", "--marks=marks.csv")
	if !slices.ContainsFunc(own.Warnings, saysSheetDiffers) {
		t.Errorf("another sheet gave the warnings %q", own.Warnings)
	}
}

func saysSheetDiffers(warning string) bool { return strings.HasPrefix(warning, "marks.csv differs") }

// expectGrades runs "judge grade" in dir, and compares its grades.csv.
func expectGrades(t *testing.T, dir, want, submissions string, flags ...string) (document grade.Document) {
	t.Helper()
	out := submissions + ".results"
	stderr := runForJSON(t, dir, &document, "grade", append(flags, "--out="+out, submissions)...)
	got, err := os.ReadFile(filepath.Join(dir, out, "grades.csv"))
	if err != nil || document.Class == nil || string(got) != want {
		t.Fatalf("grade %s %v gave\n%s\nwant\n%s\n%v %s", submissions, flags, got, want, err, stderr)
	}
	return document
}

// markOnServer makes a course in dir, takes the attempts through it, checks its gradebook, and returns its zip.
func markOnServer(t *testing.T, dir string, attempts []parityAttempt) []byte {
	const hw1 = "/staff/assignments/hw1"
	runJudgeIn(t, dir, "course", "init", "cs1", "--roster=roster.csv", "--assignment=hw1.yaml",
		"--time-zone="+parityZone)
	courseDir := filepath.Join(dir, "cs1")
	logins, err := folder.ReadLogins(courseDir)
	if err != nil {
		t.Fatal(err)
	}
	s := startServer(t, courseDir, nil)
	as := func(username string) courseUser {
		jar, _ := cookiejar.New(nil) // It never fails.
		user := courseUser{t, &http.Client{Jar: jar}, strings.TrimSuffix(s.URL, "/")}
		i := slices.IndexFunc(logins.List, func(l folder.Login) bool { return l.Username == username })
		user.post("/login", url.Values{"username": {username}, "password": {logins.List[i].Password}})
		return user
	}
	teacher, assistant := as("teacher"), as("assistant")
	teacher.post(hw1+"/extensions", url.Values{"student": {"dee"}, "until": {"48h"}})
	teacher.post(hw1+"/extensions", url.Values{"student": {"gus"}, "until": {"2099-01-01"}})
	for _, attempt := range attempts {
		if attempt.utc == "" {
			as(attempt.student).post("/assignments/hw1/hand-ins", nil, attempt.files...)
		} else {
			teacher.post(hw1+"/upload", url.Values{"student": {attempt.student}, "at": {attempt.utc}}, attempt.files...)
		}
	}
	for deadline := time.Now().Add(2 * time.Minute); !bytes.Contains(teacher.get("/staff"), []byte("Nothing waits")); {
		if time.Now().After(deadline) {
			t.Fatal("the hand-ins were not judged")
		}
		time.Sleep(50 * time.Millisecond)
	}
	for _, line := range strings.Fields(parityFiles["marks.csv"])[1:] {
		cells := strings.Split(line, ",")
		assistant.post(hw1+"/students/"+cells[0], url.Values{"mark.style": {cells[1]}, "comment": {cells[2]}})
	}
	teacher.post(hw1+"/students/cy", url.Values{"points.": {"5"}, "reason.": {"Bonus"}})
	teacher.post(hw1+"/students/gus", url.Values{"points.mul": {"30"}, "reason.mul": {"Nearly"}})

	if got := string(teacher.get("/staff/gradebook.csv")); got != parityTerm {
		t.Errorf("the server's gradebook is\n%s\nwant\n%s", got, parityTerm)
	}
	got := runJudgeIn(t, dir, "course", "grades", "cs1")
	if want := strings.TrimPrefix(parityTerm, "\ufeff"); strings.TrimPrefix(got, "\ufeff") != want {
		t.Errorf("course grades printed\n%s\nwant\n%s", got, want)
	}
	return teacher.get(hw1 + "/submissions.zip")
}

// runJudgeIn runs a command that must succeed, and returns what it prints.
func runJudgeIn(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), "judge", args...)
	cmd.Dir = dir
	cmd.Stderr = &stderr
	cmd.Env = append(os.Environ(), "JUDGE_CACHE_DIR="+testenv.CacheDir(t))
	stdout, err := cmd.Output()
	if err != nil {
		t.Fatalf("judge %v: %v\n%s", args, err, &stderr)
	}
	return string(stdout)
}

// courseUser uses a course's pages. Each request must end with the status 200.
type courseUser struct {
	t       *testing.T
	browser *http.Client
	address string
}

func (u courseUser) get(path string) []byte {
	u.t.Helper()
	return u.send(http.MethodGet, path, "", nil)
}

func (u courseUser) post(path string, fields url.Values, files ...problems.File) {
	u.t.Helper()
	var body bytes.Buffer
	form := multipart.NewWriter(&body)
	for name := range fields {
		_ = form.WriteField(name, fields.Get(name)) // Writing to memory cannot fail.
	}
	for _, file := range files {
		part, _ := form.CreateFormFile("files", file.Name)
		_, _ = part.Write(file.Data)
	}
	_ = form.Close()
	u.send(http.MethodPost, path, form.FormDataContentType(), &body)
}

func (u courseUser) send(method, path, kind string, body io.Reader) []byte {
	u.t.Helper()
	request, err := http.NewRequestWithContext(u.t.Context(), method, u.address+path, body)
	if err != nil {
		u.t.Fatal(err)
	}
	request.Header.Set("Content-Type", kind)
	reply, err := u.browser.Do(request)
	if err != nil {
		u.t.Fatal(err)
	}
	defer reply.Body.Close()
	page, err := io.ReadAll(reply.Body)
	if err != nil || reply.StatusCode != http.StatusOK {
		u.t.Fatalf("%s %s: %s, %v\n%s", method, path, reply.Status, err, page)
	}
	return page
}
