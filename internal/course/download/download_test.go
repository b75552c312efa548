package download

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/course/assignment"
	"github.com/onlinejudge/onlinejudge/internal/course/marks"
	"github.com/onlinejudge/onlinejudge/internal/course/marksheet"
	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
	"github.com/onlinejudge/onlinejudge/problems"
)

// awkwardIDs would collide, or leave the folder, if they were used as names.
var awkwardIDs = []string{"Ann", "ann", "2_ann", "../x", "..", "a/b", "a_b", "é", "è", "NUL", "007", "7", "-1", "total"}

var handedIn = time.Date(2027, 3, 1, 23, 59, 30, 0, time.UTC)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func programOf(studentID string) problems.Program {
	return problems.Program{Files: []problems.File{
		{Name: "Main.py", Data: []byte("# caf\xe9")},
		{Name: manifestFile, Data: []byte(`{"version": 1}`)},
		{Name: "lib/fire é.py", Data: []byte("x")},
		{Name: "main.py", Data: []byte("# " + studentID)},
	}}
}

// writeExample writes the download of a class in which all but one student have a program for flood.
func writeExample(t testing.TB) (string, *marks.Class) {
	class := &marks.Class{
		Problems: []marks.Problem{{ID: "flood"}, {ID: "fire"}},
		Rubric:   []marks.Item{{ID: "style", Points: 20}, {ID: "design", Points: 5}},
	}
	for i, id := range awkwardIDs {
		class.Students = append(class.Students, marks.Student{
			ID: id, Name: id, Submitted: handedIn, Comment: []string{"5", "- Good, \"but\"\nlong; +1", ""}[i%3],
			Rubric: []marks.HandMark{{Item: "style", Points: new(float64(i))}, {Item: "design"}},
		})
	}
	class.Students = append(class.Students, marks.Student{
		ID: "absent", Name: "Abe Sent", Rubric: []marks.HandMark{{Item: "style"}, {Item: "design"}},
	})
	var packed bytes.Buffer
	err := Write(&packed, class, Source{
		Assignment: "hw1", Zone: must(time.LoadLocation("Asia/Tokyo")),
		Rulings: assignment.Rulings{Extensions: map[string]time.Time{"ann": handedIn}},
		Left:    []string{"gone"},
		Files: func(studentID, problemID string) ([]problems.File, error) {
			if studentID == "absent" || problemID == "fire" {
				return nil, nil
			}
			return programOf(studentID).Files, nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	name := filepath.Join(t.TempDir(), "hw1.zip")
	write(t, name, packed.String())
	return name, class
}

func write(t testing.TB, name, text string) {
	t.Helper()
	if err := os.MkdirAll(filepath.Dir(name), 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func unpack(t testing.TB, name string) string {
	packed := must(zip.OpenReader(name))
	defer packed.Close()
	dir := filepath.Join(t.TempDir(), "hw1")
	if err := os.CopyFS(dir, packed); err != nil {
		t.Fatal(err)
	}
	return dir
}

func open(t *testing.T, name string) (*intake.Download, *Manifest) {
	t.Helper()
	d, manifest, err := Open(name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { d.Close() })
	return d, manifest
}

func TestADownloadGivesBackWhatWasWritten(t *testing.T) {
	packed, class := writeExample(t)
	for _, name := range []string{packed, unpack(t, packed)} {
		d, manifest := open(t, name)
		if d.Layout != Layout || len(d.Students) != len(class.Students) || d.Warnings != nil {
			t.Fatalf("%s: layout %s, %d students, warnings %q", name, d.Layout, len(d.Students), d.Warnings)
		}
		if want := (map[string]time.Time{"ann": handedIn}); !reflect.DeepEqual(manifest.Rulings.Extensions, want) {
			t.Errorf("the extensions are %v", manifest.Rulings.Extensions)
		}
		for _, s := range d.Students {
			if s.ID == "absent" {
				if s.Name != "Abe Sent" || !s.Submitted.IsZero() || !s.Programs["flood"].IsMissing() {
					t.Errorf("the absent student is %+v", s)
				}
				continue
			}
			got := must(s.Programs["flood"].Program())
			got.Name = ""
			if !reflect.DeepEqual(got, programOf(s.ID)) || s.Submitted != handedIn || !s.Programs["fire"].IsMissing() {
				t.Errorf("%q has %+v, from %v", s.ID, got, s.Submitted)
			}
		}
		expectHandMarks(t, d, class)
	}
}

func expectHandMarks(t *testing.T, d *intake.Download, class *marks.Class) {
	sheet := must(marksheet.Parse(d.HandMarks.Name, d.HandMarks.Data, class.Rubric, class.Students))
	for _, want := range class.Students {
		got := marks.Student{ID: want.ID}
		sheet.Apply(&got, class.Rubric)
		if !reflect.DeepEqual(got.Rubric, want.Rubric) || got.Comment != want.Comment {
			t.Errorf("%q has the hand marks %+v", want.ID, got)
		}
	}
}

func TestNamesDifferInMoreThanLetterCase(t *testing.T) {
	name, _ := writeExample(t)
	packed := must(zip.OpenReader(name))
	defer packed.Close()
	seen := map[string]bool{}
	for _, entry := range packed.File {
		if key := strings.ToLower(entry.Name); seen[key] || !fs.ValidPath(key) || strings.Contains(key, "/nul/") {
			t.Errorf("%q is repeated or unsafe", entry.Name)
		}
		seen[strings.ToLower(entry.Name)] = true
	}
	if !seen["students/007/flood/lib/fire_.py"] {
		t.Errorf("a plain name was not kept: %v", seen)
	}
}

func TestAStudentsFileIsNeverTheManifest(t *testing.T) {
	packed, _ := writeExample(t)
	text := string(must(os.ReadFile(filepath.Join(unpack(t, packed), manifestFile))))
	for _, test := range []struct{ manifest, other, refusal string }{
		{"eve/" + manifestFile, "bob/main.py", ""},
		{"eve/" + manifestFile, "eve/main.py", ""},
		{"eve/" + manifestFile, "eve/students/main.py", "the folder eve looks like"},
		{manifestFile, "bob.py", "bob.py is no part of"},
	} {
		dir := t.TempDir()
		write(t, filepath.Join(dir, test.manifest), text)
		write(t, filepath.Join(dir, test.other), "print(1)")
		d, manifest, err := Open(dir)
		if manifest != nil || (err != nil) != (test.refusal != "") ||
			err != nil && !strings.Contains(err.Error(), test.refusal) {
			t.Errorf("%v: manifest %v, error %v", test, manifest, err)
		}
		if err == nil {
			d.Close()
		}
	}
}

func TestLostAndUnlistedFilesAreReported(t *testing.T) {
	packed, _ := writeExample(t)
	dir := unpack(t, packed)
	if err := os.Rename(filepath.Join(dir, "students/007"), filepath.Join(dir, "students/bond")); err != nil {
		t.Fatal(err)
	}
	d, _ := open(t, dir)
	at := slices.IndexFunc(d.Students, func(s intake.Student) bool { return s.ID == "007" })
	if reason := d.Students[at].Programs["flood"].Reason; !strings.Contains(reason, "is not in the download") {
		t.Errorf("the reason is %q", reason)
	}
	if len(d.Warnings) != 1 || !strings.Contains(d.Warnings[0], "bond/flood/") {
		t.Errorf("the warnings are %q", d.Warnings)
	}
}

func TestAnotherAssignmentsProblemIsRefused(t *testing.T) {
	packed, _ := writeExample(t)
	_, manifest := open(t, packed)
	if _, err := manifest.Apply(&assignment.Assignment{}, []string{"maze"}); err == nil {
		t.Error("every student would be missing")
	}
}

func TestRulesOnAStudentWhoHasLeftAreDropped(t *testing.T) {
	packed, _ := writeExample(t)
	_, manifest := open(t, packed)
	name := filepath.Join(t.TempDir(), "hw1.yaml")
	write(t, name, "extensions: {gone: 1h}\nadjustments: [{student: gone, add: 1, comment: c}]\n")
	if err := must(manifest.Apply(must(assignment.Load(name)), nil)).Check(awkwardIDs, nil); err != nil {
		t.Error(err)
	}
}

const smallManifest = `{"version": 1, "assignment": "hw1", "problems": ["p"], "zone": "UTC",
"rulings": {"adjustments": [{"student": "a", "add": 1, "comment": "c"}]},
"students": [{"student_id": "b", "name": "B"}, {"student_id": "a", "name": "A", "handed_in": "2027-03-01 10:00:00",
"programs": [{"problem": "p", "files": [{"name": "m.py", "path": "a/p/m.py"}]}]}]}`

func TestBadManifestsAreRefused(t *testing.T) {
	must(parseManifest([]byte(smallManifest)))
	for _, test := range []struct{ old, changed, want string }{
		{`"version": 1`, `"version": 2, "more": 1`, "it has version 2"},
		{`"UTC"`, `"Local"`, "not a time zone"},
		{`"handed_in"`, `"handedin"`, "unknown field"},
		{`10:00:00`, `noon`, `"handed_in" is`},
		{`"student_id": "b"`, `"student_id": "a"`, "listed twice"},
		{`"problem": "p"`, `"problem": "q"`, "no listed problem"},
		{`"m.py"`, `"../m.py"`, "not within its folder"},
		{`"add": 1,`, ``, `either "add" or "set"`},
	} {
		_, err := parseManifest([]byte(strings.Replace(smallManifest, test.old, test.changed, 1)))
		if err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("with %s: %v", test.changed, err)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte(smallManifest))
	f.Fuzz(func(t *testing.T, data []byte) {
		manifest, err := parseManifest(data)
		if err != nil {
			return
		}
		again, err := parseManifest(must(json.Marshal(manifest)))
		if err != nil || len(again.Students) != len(manifest.Students) {
			t.Fatalf("an accepted manifest does not survive being written: %v", err)
		}
		ruled := must(manifest.Apply(&assignment.Assignment{}, manifest.Problems))
		for _, s := range manifest.Students {
			ruled.SetTotal(&marks.Student{ID: s.ID, Work: []marks.Work{{Status: marks.Graded}}}, 0)
		}
	})
}
