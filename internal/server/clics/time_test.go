package clics

import (
	"testing"
	"time"
)

func TestATimeNeedsAZone(t *testing.T) {
	const moment = "2027-03-06T09:00:00.000Z"
	for text, want := range map[string]string{
		"2027-03-06T10:00:00+01:00": moment, "2027-03-06T10:00:00.000+01": moment, "2027-03-06 10:00 +01:00": moment, "2027-03-06T09:00Z": moment,
		"6 Mar 2027 10:00 AM +01:00": moment, "06/03/2027 09:00Z": "", "2027-03-06 10:00 CET": "",
		"2027-03-06T10:00:00": "", "2027-02-30T10:00:00Z": "",
	} {
		var parsed Time
		err := parsed.UnmarshalText([]byte(text))
		if got, _ := parsed.MarshalText(); (err == nil) != (want != "") || err == nil && string(got) != want {
			t.Errorf("%s: got %s and %v, want %q", text, got, err, want)
		}
	}
}

func FuzzRelTime(f *testing.F) {
	for _, text := range []string{"0:00:00", "-0:00:00.500", "100:59:59.999", "999999:00:00", "1:60:00"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		var parsed, again RelTime
		if parsed.UnmarshalText([]byte(text)) != nil {
			return
		}
		written, _ := parsed.MarshalText()
		if err := again.UnmarshalText(written); err != nil || time.Duration(again) != time.Duration(parsed).Truncate(time.Millisecond) {
			t.Errorf("%q was written as %s, and read back as %v, %v", text, written, again, err)
		}
	})
}
