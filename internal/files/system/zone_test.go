package system

import "testing"

func TestTheZoneIsNamedByTZ(t *testing.T) {
	for value, want := range map[string]string{
		"":                                     "UTC",
		"Asia/Tokyo":                           "Asia/Tokyo",
		":Asia/Tokyo":                          "Asia/Tokyo",
		":/usr/share/zoneinfo/posix/Asia/Baku": "Asia/Baku",
	} {
		t.Setenv("TZ", value)
		if got := ZoneName(); got != want {
			t.Errorf("TZ=%s: got %q, want %q", value, got, want)
		}
	}
}
