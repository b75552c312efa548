package intake

import (
	"path/filepath"
	"strings"
	"testing"
)

func enrolled(t *testing.T, c contents, roster string) *Download {
	t.Helper()
	people, err := ReadRoster(filepath.Join(contents{"roster.csv": roster}.AsFolder(t), "roster.csv"))
	must(t, err)
	d := open(t, c.AsZip(t))
	d.Enrol(people)
	return d
}

func TestTheRosterNamesStudentsAndAddsTheMissing(t *testing.T) {
	d := enrolled(t, contents{"007.c": "", "bray.c": "", "CDO.c": "", "Eng, Di.c": "", "0042.c": "", "stranger.c": ""},
		"id,name,login,email\n007,Ann Lee,,\n2,Bo Ray,bray,\n3,Cy Do,,cdo@example.edu\n4,Di Eng,,\n42,Ed Fox,,\n6,Flo Gray,,\n")
	equal(t, describe(d), "007|Ann Lee| 007.c=", "bray|Bo Ray| bray.c=", "CDO|Cy Do| CDO.c=", "Eng, Di|Di Eng| Eng, Di.c=",
		"0042|Ed Fox| 0042.c=", "6|Flo Gray|", "stranger|stranger| stranger.c=")
	if len(d.Warnings) != 1 || !strings.HasPrefix(d.Warnings[0], "stranger") {
		t.Errorf("warnings: %q", d.Warnings)
	}
}

func TestCanvasRunsANameTogether(t *testing.T) {
	d := enrolled(t, contents{"delacruzjose_101_501_a.c": ""}, "Name\nJosé de la Cruz\nBo Ray\n")
	equal(t, describe(d), "Bo Ray|Bo Ray|", "101|José de la Cruz| a.c=")
	equal(t, d.Students[1].Notes, "delacruzjose was taken to be José de la Cruz (José de la Cruz) on the roster")
}

func TestNamesakesAreNeverMerged(t *testing.T) {
	d := enrolled(t, contents{"leeann_101_501_a.c": "", "raybo_102_502_a.c": "", "raybo_103_503_a.c": ""}, "id,name\n1,Ann Lee\n2,Ann Lee\n3,Bo Ray\n")
	equal(t, describe(d), "1|Ann Lee|", "2|Ann Lee|", "3|Bo Ray|", "101|leeann| a.c=", "102|raybo| a.c=", "103|raybo| a.c=")
	if len(d.Warnings) != 3 {
		t.Errorf("warnings: %q", d.Warnings)
	}
}

func TestAChanceMatchOfNumbersYieldsToTheName(t *testing.T) {
	d := enrolled(t, contents{"Ann Lee_2_assignsubmission_file/a.c": ""}, "id,name\n1,Ann Lee\n2,Bo Ray\n")
	equal(t, describe(d), "2|Ann Lee| a.c=", "2 (roster)|Bo Ray|")
}

func TestAnIDOutweighsASimilarName(t *testing.T) {
	d := enrolled(t, contents{"leeann_101_501_a.c": ""}, "id,name\n101,Ann Marie Lee\n102,Ann Lee\n")
	equal(t, describe(d), "102|Ann Lee|", "101|Ann Marie Lee| a.c=")
}
