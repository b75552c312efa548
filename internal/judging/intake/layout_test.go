package intake

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/files/junk"
	"github.com/onlinejudge/onlinejudge/internal/judging/upload"
	"github.com/onlinejudge/onlinejudge/internal/text/textenc"
)

func TestAFileFolderCloneOrZipIsAStudent(t *testing.T) {
	expect(t, contents{
		"alice.cpp": "a", "b.j.lee.zip": contents{"hw/main.py": "b", "__MACOSX/hw/._main.py": ""}.Zipped(t),
		"bin/main.c": "c", "bin/a.out": "", "bin/bin/main": "", "bin/main.o": "", "bin/main.c~": "", "bin/.idea/x.xml": "",
		"dee/.git/HEAD": "", "dee/src/Main.java": "d", "dee/out/Main.class": "", "dee/node_modules/x/index.js": "",
		"dee/env/pyvenv.cfg": "", "dee/env/lib/site.py": "", "Eve.pdf": "e", "README.md": "", "roster.csv": "",
		"results/grades.csv": "", "results/index.html": "", "results/students/a.html": "",
	}, "plain", "alice|alice| alice.cpp=a", "bin|bin| main.c=c", "b.j.lee|b.j.lee| hw/main.py=b", "dee|dee| src/Main.java=d", "Eve|Eve| Eve.pdf=e")
}

func TestAClassOfOneIsNotUnwrappedIntoItsFiles(t *testing.T) {
	expect(t, contents{"ann/main.c": "a", "ann/util.c": "b"}, "plain", "ann|ann| main.c=a util.c=b")
	equal(t, describe(open(t, contents{"submissions/ann.c": "a"}.AsZip(t))), "ann|ann| ann.c=a")
}

func TestDatesInNamesAreNotCanvasIDs(t *testing.T) {
	expect(t, contents{"ann_2027_03_a.c": "a", "bob_2027_03_a.c": "b"}, "plain",
		"ann_2027_03_a|ann_2027_03_a| ann_2027_03_a.c=a", "bob_2027_03_a|bob_2027_03_a| bob_2027_03_a.c=b")
}

func TestCanvasNames(t *testing.T) {
	expect(t, contents{
		"aldaann_1001_50001_Main-1.java":              "a",
		"de_la_cruz_bo_LATE_1002_50002_my_flood.cpp":  "b",
		"eng_2_1003_50003_main.c":                     "c",
		"fox_7_LATE_1004_50004_1_2_x.c":               "d",
		"gray_1005_50005_20271234_flood.c":            "e",
		"hall_1006_50006_aldaann_1001_50001_Main.cpp": "f",
		"ito_1007_9999_main.c":                        "old",
		"ito_1007_50007_main-2.c":                     "new",
		"jones_1008_50008_hw-1.zip":                   contents{"flood/main.c": "g"}.Zipped(t),
		"kim_1009_text.html":                          "h",
		"lee_1010_50010_hw-2027.c":                    "i",
	}, "canvas",
		"1001|aldaann| Main.java=a", "1002|de_la_cruz_bo| late my_flood.cpp=b", "1003|eng_2| main.c=c", "1004|fox_7| late 1_2_x.c=d",
		"1005|gray| 20271234_flood.c=e", "1006|hall| aldaann_1001_50001_Main.cpp=f", "1007|ito| main.c=new",
		"1008|jones| hw.zip/flood/main.c=g", "1009|kim| text.html=h", "1010|lee| hw-2027.c=i")
}

func TestCanvasNamesThatAllEndInANumber(t *testing.T) {
	c := contents{}
	for i := range 150 {
		c[fmt.Sprintf("student_%03d_%d_%d_main.c", i, 1000+i, 7000+i)] = ""
	}
	d := open(t, c.AsZip(t))
	if len(d.Students) != 150 {
		t.Fatalf("found %d students", len(d.Students))
	}
	for i, line := range describe(d) {
		equal(t, []string{line}, fmt.Sprintf("%d|student_%03d| main.c=", 1000+i, i))
	}
}

func TestANumberThatNamesAProblemIsNoResubmission(t *testing.T) {
	c := contents{"ann_101_501_part-1.c": "", "ann_101_502_part-2.c": "", "ann_101_503_flood-1.c": ""}
	for name := range c {
		c[name] = "int main() {}"
	}
	request := upload.Request{Problems: []string{"part-1", "part-2", "flood"}, Languages: languages}
	choices, ignored := upload.Choose(open(t, c.AsZip(t)).Students[0].Files, request)
	var got []string
	for _, choice := range choices {
		got = append(got, strings.Join(choice.Names(), " "))
	}
	equal(t, got, "part-1.c", "part-2.c", "flood.c")
	equal(t, ignored)
}

func TestMoodleForms(t *testing.T) {
	expect(t, contents{
		"Ann Ölund_11_assignsubmission_file/src/main.c":             "a",
		"Bo_Ray 2_12_assignsubmission_file_/hw.zip":                 contents{"main.c": "b"}.Zipped(t),
		"Cy Do_13_assignsubmission_file_my_main.c":                  "c",
		"Cy Do_13_assignsubmission_onlinetext_onlinetext.html":      "d",
		"Di Eng_14_assignsubmission_onlinetext/onlinetext.html":     "e",
		"Ed Fox_15_assignsubmission_file/a_9_assignsubmission_file": "f",
	}, "moodle", "11|Ann Ölund| src/main.c=a", "12|Bo_Ray 2| hw.zip/main.c=b", "13|Cy Do| my_main.c=c onlinetext.html=d",
		"14|Di Eng| onlinetext/onlinetext.html=e", "15|Ed Fox| a_9_assignsubmission_file=f")
}

func TestBlackboardsLastAttemptCounts(t *testing.T) {
	expect(t, contents{
		"HW_1_a_lee_attempt_2027-03-01-09-00-00_old.c":     "old",
		"HW_1_a_lee_attempt_2027-03-02-23-59-01.txt":       "\ufeffName: Ann (Annie) Lee (a_lee)\r\nAssignment: HW_1\r\n",
		"HW_1_a_lee_attempt_2027-03-02-23-59-01_main.c":    "a",
		"HW_1_a_lee_attempt_2027-03-02-23-59-01_notes.txt": "n",
		"HW_1_a_ray_attempt_2027-03-01-10-00-00_hw.zip":    contents{"main.c": "b"}.Zipped(t),
		"HW_1_a_zed_attempt_2027-03-01-10-00-00.txt":       "Name: Zed (a_zed)\n",
	}, "blackboard", "a_lee|Ann (Annie) Lee| 2027-03-02T23:59:01Z main.c=a notes.txt=n",
		"a_ray|a_ray| 2027-03-01T10:00:00Z hw.zip/main.c=b", "a_zed|Zed| 2027-03-01T10:00:00Z broken")
}

func TestWhatIsLeftOutIsNamed(t *testing.T) {
	d := open(t, contents{"ann_101_501_a.c": "", "bob_102_502_a.c": "", "by email.c": ""}.AsFolder(t))
	equal(t, d.Warnings, "by email.c was left out: it is not named as a submission is in the canvas layout")
}

func TestOneBrokenUploadDoesNotStopTheRest(t *testing.T) {
	good := contents{"main.c": "ok"}.Zipped(t)
	nested, crowd := good, contents{}
	for range upload.MaxArchiveDepth {
		nested = contents{"inner.zip": nested}.Zipped(t)
	}
	for i := range upload.MaxFiles + 1 {
		crowd[fmt.Sprint(i, ".txt")] = ""
	}
	// The directory claims that the file unpacks to 2 GiB.
	at := strings.Index(good, "PK\x01\x02") + 24
	for name, c := range map[string]struct{ data, want string }{
		"cut.zip":    {good[:30], "cut short"},
		"escape.zip": {contents{"../x.c": ""}.Zipped(t), "leads outside"},
		"bomb.zip":   {good[:at] + "\x00\x00\x00\x80" + good[at+4:], "limit of 512 MiB"},
		"nested.zip": {nested, "3 archives deep"},
		"crowd.zip":  {crowd.Zipped(t), "5000 files"},
		"deep.zip":   {contents{strings.Repeat("a/", 40) + "x.c": ""}.Zipped(t), "32 folders deep"},
		"empty.zip":  {contents{}.Zipped(t), "an empty"},
		"hw.rar":     {"Rar!", "damaged"},
		"Main.class": {"", "only Main.class"},
	} {
		d := open(t, contents{"ann_101_501_" + name: c.data, "bob_102_502_hw.zip": good}.AsZip(t))
		equal(t, describe(d), "101|ann| broken", "102|bob| hw.zip/main.c=ok")
		if err := d.Students[0].Err; !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestLinksStayInTheStudentsOwnFolder(t *testing.T) {
	expect(t, contents{
		"ann/src/real.c": "a", "ann/own.c": "->src/real.c",
		"bob/main.c": "->../ann/src/real.c", "bob/door": "->../ann", "bob/via.c": "->door/src/real.c", "bob/loop.c": "->loop.c",
		"cy.c": "->ann/src/real.c", "di/main.c": "->/ann/src/real.c",
	}, "plain", "ann|ann| own.c=a src/real.c=a", "bob|bob| door=unreadable loop.c=unreadable main.c=unreadable via.c=unreadable",
		"cy|cy| broken", "di|di| main.c=unreadable")
}

func TestNamesThatAreNotUTF8(t *testing.T) {
	if err := textenc.Configure(textenc.Setting{Encoding: "cp949"}); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = textenc.Configure(textenc.Setting{}) })
	c := contents{"\xb9\xda/\xb4\xe4.c": "a", "\xb1\xe8\xc0\xcc\xb4\xd9.c": "b"}
	want := []string{"김이다|김이다| 김이다.c=b", "박|박| 답.c=a"}
	equal(t, describe(open(t, c.AsZip(t))), want...)
	if runtime.GOOS == "linux" {
		equal(t, describe(open(t, c.AsFolder(t))), want...)
	}
}

func TestTheNamesInAFolderShareOneGuess(t *testing.T) {
	c := contents{"\xb9\xda.c": "a", "\xc0\xcc\xbf\xb5\xc8\xf1.c": "b"} // the first is too short by itself
	if runtime.GOOS == "linux" {
		equal(t, describe(open(t, c.AsFolder(t))), "박|박| 박.c=a", "이영희|이영희| 이영희.c=b")
	}
	equal(t, describe(open(t, c.AsZip(t))), "박|박| 박.c=a", "이영희|이영희| 이영희.c=b")
}

func TestABadDownloadIsRefused(t *testing.T) {
	for want, path := range map[string]string{
		"leads outside":  contents{"../ann.c": ""}.AsZip(t),
		"no submissions": t.TempDir(),
		"no such file":   filepath.Join(t.TempDir(), "absent.zip"),
	} {
		if _, err := Open(path); !strings.Contains(fmt.Sprint(err), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestAnOversizedFileIsListedButNotRead(t *testing.T) {
	dir := contents{"ann.c": ""}.AsFolder(t)
	must(t, os.Truncate(filepath.Join(dir, "ann.c"), upload.MaxFileSize+1))
	if _, err := open(t, dir).Students[0].Files[0].Read(); !strings.Contains(fmt.Sprint(err), "limit of 16 MiB") {
		t.Errorf("got %v", err)
	}
}

func TestAnInnerZipIsReadAgainAfterItWasDropped(t *testing.T) {
	d := open(t, contents{"ann.zip": contents{"hw.zip": contents{"a.c": "a"}.Zipped(t)}.Zipped(t)}.AsZip(t))
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			runtime.GC()
			equal(t, describe(d), "ann|ann| hw.zip/a.c=a")
		})
	}
	group.Wait()
}

func FuzzNames(f *testing.F) {
	f.Add("a_2_LATE_1_2_3_Main-1.java", "a_1_text.html")
	f.Add("A B_1_assignsubmission_file_..", "A_2_assignsubmission_onlinetext.html")
	f.Add("h_w_a_attempt_2027-03-01-09-00-00_x.c", "h_w_a_attempt_2027-03-01-09-00-00.txt")
	f.Add("1-2 - A - Mar 1, 2027 901 AM - ..", "1-2 - A - 1 Mar 2027 2359")
	f.Add("LATE_anon_a8Xk2_1_x.c", "anon_12345_text.html")
	f.Fuzz(func(t *testing.T, a, b string) {
		var entries []upload.Entry
		for _, name := range []string{a, b} {
			if !fs.ValidPath(name) || strings.Contains(name, "/") || junk.OfSystem(name) {
				t.Skip()
			}
			entries = append(entries, upload.Entry{Path: name, Name: name, Mode: fs.ModeDevice})
		}
		found, claimed := recognise(entries)
		if claimed == nil {
			claimed = entries
		}
		seen := map[string]bool{"": true}
		for _, student := range found.read(claimed) {
			if seen[student.ID] {
				t.Errorf("the id %q is empty or repeated", student.ID)
			}
			seen[student.ID] = true
			for _, file := range student.Files {
				if !fs.ValidPath(file.Name) || file.Name == "." {
					t.Errorf("a file is named %q", file.Name)
				}
			}
			upload.Choose(student.Files, upload.Request{Problems: []string{"a-1", "main"}, Languages: languages})
		}
	})
}

func BenchmarkOpen3000Zips(b *testing.B) {
	c := contents{}
	inner := contents{"src/main.c": strings.Repeat("int x;\n", 500), "src/util.h": "", "README.md": ""}.Zipped(b)
	for i := range 3000 {
		c[fmt.Sprintf("name%d_%d_%d_hw.zip", i, 1000+i, 50000+i)] = inner
	}
	path := c.AsZip(b)
	for b.Loop() {
		open(b, path) // kept until the benchmark's cleanup
	}
	var memory runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/float64(b.N)/(1<<20), "MiB-kept/op")
}
