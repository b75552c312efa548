package folder

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
)

const courseHead = "id: cs1\ntime_zone: Asia/Kolkata\n"

func TestACourseNamesItsAssignmentsByTheirFiles(t *testing.T) {
	course, err := parseCourse("cs1", []byte(courseHead+
		"assignments: [../hw.1.yaml, /srv/Übung 2.yml, {id: 03, file: lab/a.yaml, catalogue: ../all}]"))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, a := range course.Assignments {
		got = append(got, a.ID+"|"+a.Path+"|"+a.Catalogue.Value)
	}
	want := []string{"hw.1|hw.1.yaml|", "Ubung-2|/srv/Übung 2.yml|", "03|cs1/lab/a.yaml|../all"}
	if !slices.Equal(got, want) || course.Name != "cs1" || course.Zone.String() != "Asia/Kolkata" {
		t.Errorf("got %q in %+v, want %q", got, course, want)
	}
}

func TestMistakesInACourseAreRefusedWithTheirPlace(t *testing.T) {
	for text, want := range map[string]string{
		"id: cs1":                                            "time_zone",
		"id: cs1\ntime_zone: Local":                          ":2:12: unknown time zone",
		"id: cs1\ntime_zone: +01:00":                         ":2:12: unknown time zone",
		"id: cs 1\ntime_zone: UTC":                           `:1:5: the id "cs 1" is not usable`,
		courseHead + "version: 2":                            ":3:10: this judge reads version 1 of course.yaml",
		courseHead + "max_submission_size: 1GiB":             ":3:22: give a size of at most",
		courseHead + "submissions_per_minute: 0":             ":3:25: nobody could submit",
		courseHead + "assignments:\n- a/x.yaml\n- b/X.yaml":  `:5:3: the assignment on line 4 has the id "X" too`,
		courseHead + "assignments: [Total.yaml]":             ":3:15: the id \"Total\" is the heading of another column",
		courseHead + "assignments: [{id: .., file: a.yaml}]": `:3:15: the id ".." is not usable`,
		courseHead + "assignments: [作业.yaml]":                `:3:15: the id "" is not usable`,
		courseHead + `assignments: [""]`:                     ":3:15: give the path",
	} {
		if _, err := parseCourse(".", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestACourseHasOnlyStudentsAssistantsAndTeachers(t *testing.T) {
	for login, want := range map[Login]string{
		{Username: "a+b@uni.example", Role: Team}: "<nil>",
		{Username: "a", Role: "student"}:          "use team for a student",
		{Username: "a", Role: Staff}:              "use team for a student",
		{Username: "a", Role: Team, Team: "b"}:    "hands in alone",
		{Username: "a/b", Role: Team}:             "not usable",
		{Username: "..", Role: Team}:              "not usable",
	} {
		login.Password = "secret"
		if got := fmt.Sprint(CheckCourseLogin(login)); !strings.Contains(got, want) {
			t.Errorf("%+v: got %q, want %q", login, got, want)
		}
	}
}

func saveNewCourse(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	draft, err := NewCourseDraft(dir, CoursePlan{Zone: time.UTC})
	if err == nil {
		err = draft.Save()
	}
	if err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestAJurysListOfProblemsLeavesAFolderACourse(t *testing.T) {
	dir := saveNewCourse(t)
	if err := os.WriteFile(filepath.Join(dir, "problems.yaml"), []byte("- {id: a, label: A}\n"), 0o600); err != nil {
		t.Fatal(err)
	}
	_, err := ReadConfig(dir)
	if DataName(dir) != DataDir || err == nil || !strings.Contains(err.Error(), "is a course") {
		t.Errorf("the data is in %s, and reading it as a contest gives %v", DataName(dir), err)
	}
}

func addStudent(dir, username string) error {
	draft, err := OpenCourseDraft(dir)
	if err != nil {
		return err
	}
	defer draft.Close()
	if err := draft.AddLogins([]Login{{Username: username, Password: "x", Role: Team, Name: "Zoë"}}); err != nil {
		return err
	}
	return draft.Save()
}

func TestAdditionsAtTheSameTimeAreAllKept(t *testing.T) {
	dir := saveNewCourse(t)
	var adding sync.WaitGroup
	for i := range 8 {
		adding.Go(func() {
			if err := addStudent(dir, fmt.Sprint("s", i)); err != nil {
				t.Error(err)
			}
		})
	}
	adding.Wait()
	logins, err := ReadLogins(dir)
	if err != nil || len(logins.List) != 9 {
		t.Errorf("got %d accounts and %v, want the teacher and 8 students", len(logins.List), err)
	}
	if info, err := os.Stat(filepath.Join(dir, AccountsFile)); err != nil || info.Mode().Perm() != 0o600 {
		t.Errorf("others can read the passwords: %v, %v", info, err)
	}
}

// FuzzAddingAnAssignment checks that an addition either is refused or changes nothing else.
func FuzzAddingAnAssignment(f *testing.F) {
	for _, list := range []string{"", "assignments: []", "assignments: [a.yaml]", "assignments:\r\n- a.yaml\r\n# b",
		"assignments:\n  - file: a.yaml\n\nname: x", "name: |\n  assignments:\n  - a\n"} {
		f.Add(courseHead + list)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var draft CourseDraft
		if draft.setCourse(".", text) != nil {
			return
		}
		before := draft.Course
		if draft.AddAssignment("new", "./new: 1.yaml", "") != nil {
			return
		}
		want := append(valuesOf(before), "new", "new: 1.yaml", "")
		if got := valuesOf(draft.Course); !reflect.DeepEqual(got, want) {
			t.Errorf("%q became %q: got %q, want %q", text, draft.courseText, got, want)
		}
	})
}

// valuesOf leaves out the positions, which an addition moves, and the line end that it may add to a last line.
func valuesOf(c Course) []string {
	values := []string{c.ID, c.Name, c.URL, c.Zone.String(), c.Catalogue.Value}
	for _, a := range c.Assignments {
		values = append(values, a.ID, a.Path, a.Catalogue.Value)
	}
	for i, value := range values {
		values[i] = strings.TrimSpace(value)
	}
	return values
}
