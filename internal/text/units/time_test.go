package units

import (
	"fmt"
	"strings"
	"testing"
	"time"
)

func TestATimeIsReadInAnySpellingThatHasOneMeaning(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2027-03-01T23:59:00Z 1m0s false": {
			"2027-03-01 23:59", "2027-3-1T23:59", "2027/03/01 23:59", "2027.03.01 23:59", "1 Mar 2027 23:59",
			"01.03.2027 23:59", "1. 3. 2027, 23.59 Uhr", "March 1, 2027 11:59 PM", "Mar. 1st, 2027 at 11:59 p.m.",
			"Monday, 1 March 2027, 11:59\u202fPM", "01-MAR-2027 23:59", "11:59pm on 1 March 2027", "23:59 Mon 1 Mar 2027",
			"Montag, 1. März 2027, 23:59", "lundi 1er mars 2027 à 23h59", "lunes, 1 de marzo de 2027, 23:59",
			"2027年3月1日 23:59", "2027년 3월 1일 23:59", "1 March 2027 11.59pm", "2027-03-01 23:59 CET", "Mon Mar 1 23:59 2027",
		},
		"2027-03-25T00:00:00Z 24h0m0s false":        {"25/03/2027", "3/25/2027", "25-03-2027", "25.03.2027", "2027-03-25"},
		"2027-03-03T17:00:00Z 1m0s false":           {"03/03/2027 5 PM", "3 March 2027 17:00"},
		"2027-03-01T00:05:00Z 1m0s false":           {"1 Mar 2027 12:05 AM"},
		"2027-03-01T12:05:00Z 1m0s false":           {"1 Mar 2027 12:05 PM"},
		"2027-03-02T00:00:00Z 1s false":             {"2027-03-01 24:00"},
		"2027-03-01T10:00:07.5-05:30 1s true":       {"2027-03-01T10:00:07.500-05:30", "1 Mar 2027 10:00:07.5 -0530"},
		"2027-03-01T10:00:00+01:00 1m0s true":       {"2027-03-01 10:00+01", "01.03.2027 10:00 UTC+1"},
		"2027-03-01T10:00:00Z 1m0s true":            {"2027-03-01T10:00Z", "March 1, 2027 10:00 AM UTC"},
		"2027-10-01T10:00:00Z 1m0s false":           {"10:00 Oct 1, 2027"},
		"2027-03-01 for 1 March, or 2027-01-03 for": {"01/03/2027", "1-3-2027 23:59", "1/3/2027 11:59 PM"},
		"is a Monday, not a Friday":                 {"Friday 1 March 2027"},
		"is not a time": {
			"", "tomorrow", "1 March", "01/03/27", "2027-02-30", "2027-13-01", "2027-03-01 25:00", "2027-03-01 23:60",
			"2027-03-01 13:00 AM", "before 1 March 2027", "1 March 2027 midnight", "2027-03-01 2359", "1 jui 2027", "48h",
			"2027-03-01 10:00 +99", "2027-03-01 10:00 to 11:00",
		},
	} {
		for _, text := range spellings {
			parsed, err := ParseTime(text)
			got := fmt.Sprint(parsed.At.Format(time.RFC3339Nano), " ", parsed.Precision, " ", parsed.HasOffset)
			if err != nil {
				got = err.Error()
			}
			if !strings.Contains(got, want) {
				t.Errorf("%q: got %s, want %s", text, got, want)
			}
		}
	}
}

func FuzzParseTime(f *testing.F) {
	f.Add("Monday, 1 March 2027, 11:59 PM")
	f.Add("01.03.2027 23:59:59.5 +01:00")
	f.Fuzz(func(t *testing.T, text string) {
		parsed, err := ParseTime(text)
		if err != nil || parsed.At.Year() > 9999 {
			return
		}
		written := parsed.At.Format(time.RFC3339Nano)
		if again, err := ParseTime(written); err != nil || !again.At.Equal(parsed.At) {
			t.Errorf("%q was read as %s, and that as %v, %v", text, written, again.At, err)
		}
	})
}
