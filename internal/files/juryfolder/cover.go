package juryfolder

import (
	"cmp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// Cover is what the first page of a problem set says. Each part may be empty.
type Cover struct{ Title, Subtitle, Author, Date string }

// placeholderStart is the start_time that BAPCtools writes into every new contest.
const placeholderStart = "2023-01-01T12:00:00Z"

// ReadCover reads the cover from the folder's contest file, in judge's format or a jury's. It is empty if the folder
// has no such file. The date is the day of the start if that is in the stated year, or else the year.
func ReadCover(dir string) (Cover, error) {
	root, err := Read(ContestFile(dir))
	if err != nil {
		return Cover{}, err
	}
	var f struct {
		ID         string `yaml:"id"`
		Name       string `yaml:"name"`
		FormalName string `yaml:"formal_name"`
		Title      string `yaml:"title"`
		Subtitle   string `yaml:"subtitle"`
		Author     string `yaml:"author"`
		Year       string `yaml:"year"`
		Start      string `yaml:"start_time"`
	}
	_, err = strictyaml.DecodeForeign(root, &f, map[string]string{"start-time": "start_time"})
	cover := Cover{
		Title:    OneLine(cmp.Or(f.Title, f.FormalName, f.Name, f.ID)),
		Subtitle: OneLine(f.Subtitle),
		Author:   OneLine(f.Author),
		Date:     OneLine(f.Year),
	}
	start, startErr := units.ParseTime(f.Start)
	if startErr == nil && f.Start != placeholderStart && (f.Year == "" || strings.Contains(f.Year, start.At.Format("2006"))) {
		cover.Date = start.At.Format("2 January 2006")
	}
	return cover, err
}
