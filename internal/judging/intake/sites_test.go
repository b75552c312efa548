package intake

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

// expectWarnings checks that each warning holds the text that is given for it.
func expectWarnings(t *testing.T, d *Download, want ...string) {
	t.Helper()
	got := slices.Concat(d.Warnings, d.GroupWarnings())
	for i := range min(len(got), len(want)) {
		if strings.Contains(got[i], want[i]) {
			got[i] = want[i]
		}
	}
	equal(t, got, want...)
}

func TestAMoodleGroupsWorkGoesToItsMembers(t *testing.T) {
	d := enrolled(t, contents{
		"Team Red_12_assignsubmission_file/a.c":    "red",
		"Ramp;D 1.1_13_assignsubmission_file_a.c":  "r&d",
		"Bo Ray_16_assignsubmission_file/a.c":      "named like a person",
		"Default group_assignsubmission_file/a.c":  "default",
		"Dissolved_11_assignsubmission_file/a.c":   "nobody's",
		"Dissolved 2_15_assignsubmission_file/a.c": "nobody's",
	}, "Identifier,Full name,Group\nParticipant 11,Ann Lee,Team_Red\nParticipant 16,Bo Ray,R&D 1.1\n"+
		"Participant 13,Cy Do,Team_Red\nParticipant 14,Di Eng,Default group\nParticipant 15,Ed Fox,R&D 11\n"+
		"Participant 12,Flo Gray,Bo Ray\n")
	equal(t, describe(d), "11|Ann Lee| a.c=red", "16|Bo Ray| a.c=r&d", "13|Cy Do| a.c=red", "14|Di Eng| a.c=default",
		"11 (download)|Dissolved| a.c=nobody's", "15|Dissolved 2| a.c=nobody's", "15 (roster)|Ed Fox|",
		"12|Flo Gray| a.c=named like a person")
	expectWarnings(t, d, "Dissolved (11) is not on the roster", "Dissolved 2 (15) is not on the roster")
}

func TestGroupsThatCannotBeToldApartGetNothing(t *testing.T) {
	d := enrolled(t, contents{"AB_1_assignsubmission_file/a.c": "x"},
		"Identifier,Full name,Group\nParticipant 1,Ann Lee,A/B\nParticipant 2,Bo Ray,A:B\n")
	equal(t, describe(d), "1|AB| a.c=x", "1 (roster)|Ann Lee|", "2|Bo Ray|")
	expectWarnings(t, d, "A/B was not given", "A:B was not given", "not on the roster")
}

func TestMoodleRowsMustAgreeWithTheFolder(t *testing.T) {
	const named, blind = "Identifier,Full name,Group\nParticipant 7,Ann Lee,", "Identifier,Maximum Grade,Group\nParticipant 7,10,"
	for _, c := range []struct {
		folder, worksheet string
		agrees            bool
	}{
		{"Ann Lee_7", named, true},
		{"alee Ann Lee_7", named, true},
		{"Joann Lee_7", named, false},
		{"Team Red_7", named, false},
		{"Participant_7", named, true},
		{"Participant_7", blind, true},
		{"Team Red_7", blind, false},
		{"Team Red_7", blind + "Team Blue", false},
		{"Team Red_9", blind + "Team Red", true},
		{"Team Red-Ann Lee_7", named + "Team Red", true},
		{"Team Red-Ann Lee_7", named + "Team Blue", false},
		{"Team Red-Participant_7", blind + "Team Red", true},
	} {
		d := enrolled(t, contents{c.folder + "_assignsubmission_file/a.c": ""}, c.worksheet)
		if agrees := len(d.Students) == 1 && d.Students[0].ID == "7"; agrees != c.agrees {
			t.Errorf("%+v: got %q", c, describe(d))
		}
	}
}

func TestAWorksheetTellsOfLatenessAndDrafts(t *testing.T) {
	const submitted = "Submitted for grading"
	for status, want := range map[string]string{
		submitted + " - Graded":                                               "false 0s false 0",
		submitted + " - 1 day 2 hours late - Graded":                          "true 26h0m0s false 0",
		submitted + " – 5 mins 3 secs late":                                   "true 5m3s false 0",
		submitted + " - Extension granted until: Friday, 5 March 2027, 00:00": "false 0s true 0",
		"Zur Bewertung abgegeben - 2 Tage 1 Stunde zu spät":                   "true 49h0m0s false 0",
		"提出済み - 3 時間 遅く提出":                                                    "true 0s false 0",
		"No submission - Assignment is overdue by: 2 days":                    "false 0s false 0",
		"Draft (not submitted) - 1 hour late":                                 "true 1h0m0s false 1",
		"Brouillon (non remis)":                                               "false 0s false 1",
	} {
		d := enrolled(t, contents{"Ann Lee_7_assignsubmission_file/a.c": ""},
			"Identifier;Full name;Status;Last modified (submission)\n"+
				"Participant 7;Ann Lee;"+status+";Tuesday, 2 March 2027, 1:05 AM")
		s := d.Students[0]
		got := fmt.Sprint(s.Late, s.LateBy.Round(time.Second), s.ExtendedOnSite, len(d.Warnings))
		if got != want || !s.Submitted.Equal(time.Date(2027, 3, 2, 1, 5, 0, 0, time.UTC)) {
			t.Errorf("%s: got %s at %s, want %s", status, got, s.Submitted, want)
		}
	}
}

func TestCanvasAnonymousNames(t *testing.T) {
	c := contents{
		"anon_a8Xk2_5501_sum.c": "a", "LATE_anon_Qw3rT_5502_sum-1.c": "b", "anon_zZ9p1_5503_1_main.c": "c",
		"anon_zZ9p1_5504_util.c": "d", "anon_12345_5505_sum.c": "e", "LATE_anon_b0b0b_text.html": "f",
	}
	want := []string{
		"a8Xk2|a8Xk2| sum.c=a", "anon_12345|anon_12345| sum.c=e", "b0b0b|b0b0b| late text.html=f",
		"Qw3rT|Qw3rT| late sum.c=b", "zZ9p1|zZ9p1| 1_main.c=c util.c=d",
	}
	expect(t, c, "canvas", want...)
	d := enrolled(t, c, "id,name,login\n12345,Ann Lee,\n2,Bo Ray,B0B0B\n")
	equal(t, describe(d), want...)
	expectWarnings(t, d, "the download is anonymous")
	expect(t, contents{"anon_12345_501_a.c": "a", "lee_102_502_a.c": "b"}, "canvas", "12345|anon| a.c=a", "102|lee| a.c=b")
}

func TestACanvasGroupNeedsAListOfItsMembers(t *testing.T) {
	c := contents{"team11_LATE_101_501_a.c": "x", "team11_103_502_a.c": "y"}
	d := enrolled(t, c, "name,canvas_user_id,group_name\nAnn Lee,101,Team 1.1\nBo Ray,102,Team 1.1\n"+
		"Cy Do,103,Team 11\nDi Eng,104,Team 11\nEd Fox,105,\n")
	equal(t, describe(d), "101|Ann Lee| late a.c=x", "102|Bo Ray| late a.c=x", "103|Cy Do| a.c=y", "104|Di Eng| a.c=y", "105|Ed Fox|")
	expectWarnings(t, d)
	expectWarnings(t, enrolled(t, c, "id,name\n101,Ann Lee\n103,Cy Do\n"), "(101) is named team11", "(103) is named team11")
}

func TestAPlainUploadMayBeAGroups(t *testing.T) {
	d := enrolled(t, contents{"Red.c": "r", "3.c": "stranger", "cy.c": "c"},
		"id,name,group\nann,Ann,red\nbo,Bo,red\ncy,Cy,3\ndi,Di,3\n")
	equal(t, describe(d), "3|3| 3.c=stranger", "ann|Ann| Red.c=r", "bo|Bo| Red.c=r", "cy|Cy| cy.c=c", "di|Di|")
}

func TestCanvasFilesSentTogetherAreNoVersions(t *testing.T) {
	zip := contents{"README": "", "a.c": "1"}.Zipped(t)
	for _, c := range []struct {
		first, second, extension string
		forOthers                []string
		isInDoubt                bool
	}{
		{"1", "2", ".c", nil, true},
		{"1", "1", ".c", nil, false},
		{"1", "2", ".c", []string{"hw-1.c"}, false},
		{zip, zip, ".zip", nil, false},
		{zip, contents{"README": "", "a.c": "2"}.Zipped(t), ".zip", nil, true},
	} {
		files := contents{"ann_101_501_hw-1" + c.extension: c.first, "ann_101_502_hw-2" + c.extension: c.second}
		student := open(t, files.AsZip(t)).Students[0]
		chosen := []string{student.Files[len(student.Files)-1].Name}
		if doubt := student.TwinsIn(chosen, c.forOthers); (doubt != "") != c.isInDoubt {
			t.Errorf("%q: got %q", describe(&Download{Students: []Student{student}}), doubt)
		}
	}
}

func TestBlackboardInAnyLanguage(t *testing.T) {
	for _, word := range []string{"poging", "Versuch", "försök", "尝试", "lần thử"} {
		expect(t, contents{
			"Week1_s_1_" + word + "_2027-03-01-10-00-00.txt":   "名称：Ann Lee（s_1）\n",
			"Week1_s_1_" + word + "_2027-03-01-10-00-00_sum.c": "a",
			"Week1_s2_" + word + "_2027-03-01-11-00-00_sum.c":  "b",
		}, "blackboard", "s_1|Ann Lee| 2027-03-01T10:00:00Z sum.c=a", "s2|s2| 2027-03-01T11:00:00Z sum.c=b")
	}
}

func TestBrightspaceKeepsTheLastVersionOfEachFile(t *testing.T) {
	expect(t, contents{
		"index.html": "",
		"11-88 - Ann Lee - Mar 1, 2027 959 PM/main.c":            "old",
		"11-88 - Ann Lee - Mar 1, 2027 959 PM/util.c":            "u",
		"11-88 - Ann Lee - Mar 1, 2027 1015 PM/main.c":           "new",
		"12-88 - Bo Ray-Do - Mar 2, 2027 1201 AM - my - hw.zip":  contents{"a.c": "b"}.Zipped(t),
		"13-88 - Cy - 1 maart 2027 2359/a.c":                     "c",
		"14-88 - Di - 2027-03-01 0905 - a-2027 1200.c":           "d",
		"15-88 - Ed - 1 Mawrth 2027 2359/a.c":                    "e",
		"16-88 - Flo - 1 Mawrth 2027 2359/a.c":                   "f",
		"16-88 - Flo - 2 Mawrth 2027 2359/a.c":                   "f",
		"17-88 - Gus - Mar 1, 2027 1015 PM/a.c":                  "g",
		"17-89 - Gus - Mar 8, 2027 1015 PM/a.c":                  "g",
		"18-88 - Team 2027 - Hal - 1 March, 2027 11_59 p.m./a.c": "h",
	}, "brightspace", "11|Ann Lee| 2027-03-01T22:15:00Z main.c=new util.c=u",
		"12|Bo Ray-Do| 2027-03-02T00:01:00Z my - hw.zip/a.c=b", "13|Cy| 2027-03-01T23:59:00Z a.c=c",
		"14|Di| 2027-03-01T09:05:00Z a-2027 1200.c=d", "15|Ed| a.c=e", "16|Flo| broken", "17|Gus| 2027-03-08T22:15:00Z broken",
		"18|Team 2027 - Hal| 2027-03-01T23:59:00Z a.c=h")
}

func TestBrightspacesNumbersAreOnARosterOnlyByChance(t *testing.T) {
	d := enrolled(t, contents{"2-88 - Ann Lee - Mar 1, 2027 959 PM/a.c": "a"}, "id,name\n1,Ann Lee\n2,Bo Lee\n")
	equal(t, describe(d), "2|Ann Lee| 2027-03-01T21:59:00Z a.c=a", "2 (roster)|Bo Lee|")
}

func TestAnUnknownSiteIsWarnedOf(t *testing.T) {
	for names, isWarnedOf := range map[string]bool{
		"ann_2027-03-01_1000/a.c|bo_2027-03-02_0900/a.c":    true,
		"Ann Lee (1 March 2027)/a.c|Bo (2 March 2027)/a.c":  true,
		"Ann Lee - main.c|Bo Ray - sum.c":                   true,
		"lee_4711_main.c|ray_4712_sum.c":                    true,
		"ann_attempt1/a.c|ann_attempt2/a.c|bo/a.c":          true,
		"ann_main.c|ann_util.c|bo_main.c":                   true,
		"ann.c|bo.c|cy/a.c":                                 false,
		"ann_lee.c|ann_ray.c|bo_do.c":                       false,
		"ann_hw1.c|bo_hw1.c":                                false,
		"20271234.c|20271235.zip/a.c|s20271236_lee.c":       false,
		"student_001.c|student_002.c":                       false,
		"hw1-alee/a.c|hw1-bray/a.c|Lee_Ann_alee_123456/a.c": false,
	} {
		c := contents{}
		for name := range strings.SplitSeq(names, "|") {
			c[name] = ""
		}
		d := open(t, c.AsZip(t))
		if d.Layout != "plain" || strings.Contains(fmt.Sprint(d.Warnings), "does not know") != isWarnedOf {
			t.Errorf("%s: got the layout %s and %q", names, d.Layout, d.Warnings)
		}
	}
}
