package board

import "testing"

func TestAColourWithoutANameGetsAnEverydayOne(t *testing.T) {
	for rgb, name := range map[string]string{
		"#000000": "black", "#ffffff": "white", "#c0c0c0": "grey", "#ff0000": "red", "#ffc0cb": "pink",
		"#ff69b4": "pink", "#8b4513": "brown", "#e8590c": "orange", "#ffa500": "orange", "#ffd700": "yellow",
		"#008000": "green", "#40e0d0": "turquoise", "#0000ff": "blue", "#87ceeb": "blue", "#800080": "purple",
	} {
		if got := (Color{RGB: rgb}).InWords(); got != name+" ("+rgb+")" {
			t.Errorf("got %s, want %s", got, name)
		}
	}
	if got := (Color{RGB: "#ff0000", Name: "cherry"}).InWords() + (Color{}).InWords(); got != "cherry" {
		t.Errorf("got %q", got)
	}
}
