package upload

import (
	"strings"
	"testing"
)

func TestAProblemWithABuildGetsTheWholeFolder(t *testing.T) {
	request := Request{Problems: []string{"flood"}, Built: []string{"flood"}, Languages: languages}
	files := gathered(t, contents{
		"hw/Makefile": "", "hw/rules.mk": "", "hw/src/a.c": cMain, "hw/test_a.c": cMain, "hw/gen.py": pyMain, "note.txt": "",
	})
	choices, _ := Choose(files, request)
	if got := strings.Join(choices[0].Names(), " "); got != "Makefile gen.py rules.mk src/a.c test_a.c" {
		t.Errorf("chose %q: %s", got, choices[0].Reason)
	}
	files = gathered(t, contents{"new/Makefile": "", "new/a.c": cMain, "old/Makefile": "", "old/a.c": cMain})
	if choices, _ = Choose(files, request); !choices[0].IsAmbiguous {
		t.Errorf("chose %q of two projects", choices[0].Names())
	}
}
