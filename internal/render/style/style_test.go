package style

import (
	"io/fs"
	"os"
	"path"
	"regexp"
	"strings"
	"testing"
)

func TestStylesheetsUseOnlyThePalette(t *testing.T) {
	colour := regexp.MustCompile(`:.*#[0-9a-fA-F]{3,8}\b.*;`)
	variable := regexp.MustCompile(`var\((--[\w-]+)\)`)
	internal := os.DirFS("../..")
	checked := 0
	err := fs.WalkDir(internal, ".", func(name string, _ fs.DirEntry, err error) error {
		if err != nil || path.Ext(name) != ".css" || strings.Contains(name, "testdata/") {
			return err
		}
		checked++
		data, err := fs.ReadFile(internal, name)
		sheet := string(data)
		if found := colour.FindString(sheet); found != "" && sheet != CSS {
			t.Errorf("%s has a colour of its own: %s", name, found)
		}
		for _, use := range variable.FindAllStringSubmatch(sheet, -1) {
			if !strings.Contains(CSS+sheet, use[1]+":") {
				t.Errorf("%s uses %s, which is not defined", name, use[1])
			}
		}
		return err
	})
	if err != nil || checked < 2 {
		t.Errorf("checked %d stylesheets: %v", checked, err)
	}
}
