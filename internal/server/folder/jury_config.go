package folder

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// juryDataDir takes the place of [DataDir] in a jury's folder, which may have a "data" of its own.
const juryDataDir = "judge-data"

// DataName returns the name of the folder in dir that holds the server's own files. One that has a database keeps
// that role, even if the contest's files change format.
func DataName(dir string) string {
	if name := nameWithDatabase(dir); name != "" {
		return name
	}
	if isJury(dir) {
		return juryDataDir
	}
	return DataDir
}

// HasDatabase reports whether dir is the folder of a contest or a course that has been served.
func HasDatabase(dir string) bool { return nameWithDatabase(dir) != "" }

// nameWithDatabase returns the name of the folder in dir that has a database, or "".
func nameWithDatabase(dir string) string {
	for _, name := range []string{DataDir, juryDataDir} {
		if _, err := os.Stat(filepath.Join(dir, name, DatabaseFile)); err == nil {
			return name
		}
	}
	return ""
}

// DataIn returns the path of the folder that [DataName] names.
func DataIn(dir string) string { return filepath.Join(dir, DataName(dir)) }

// juryKeys are the keys that a jury's contest file has beyond [configFile], or writes in another way.
type juryKeys struct {
	Title     string                `yaml:"title"`
	Start     strictyaml.At[string] `yaml:"start_time"`
	Penalty   strictyaml.At[string] `yaml:"penalty_time"`
	FreezeAt  strictyaml.At[Length] `yaml:"scoreboard-freeze"`
	MainGroup strictyaml.At[string] `yaml:"main_scoreboard_group_id"`
}

// readJuryConfig reads the contest of a jury's folder. Every key has a default, and the file may be absent.
func readJuryConfig(dir string) (Config, error) {
	path := juryfolder.ContestFile(dir)
	root, err := juryfolder.Read(path)
	if err != nil {
		return Config{}, err
	}
	f := defaultConfigFile()
	f.Duration.Value = Length(DefaultDuration)
	warnings, ownErr := strictyaml.DecodeForeign(root, &f, map[string]string{
		"short-name": "id", "short_name": "id", "shortname": "id", "scoreboard-type": "scoreboard_type",
		"scoreboard-freeze-length":   "scoreboard_freeze_duration",
		"scoreboard-freeze-duration": "scoreboard_freeze_duration",
		// These are read below, or mean something else in a jury's file.
		"start_time": "", "start-time": "", "penalty_time": "", "penalty-time": "",
		"problems": "", "languages": "", "catalogue": "",
	})
	var keys juryKeys
	_, keysErr := strictyaml.DecodeForeign(root, &keys, map[string]string{
		"start-time": "start_time", "penalty-time": "penalty_time", "penalty": "penalty_time",
		"freeze": "scoreboard-freeze",
	})
	listed, _, listErr := juryfolder.ReadProblems(juryfolder.ProblemList(dir))
	if err := cmp.Or(ownErr, keysErr, listErr, keys.apply(&f)); err != nil {
		return Config{}, err
	}
	for _, p := range listed {
		f.Problems.Value = append(f.Problems.Value, Problem{At: strictyaml.At[string]{Value: p.ID, Pos: p.Pos}})
	}
	if err := f.Start.UnmarshalText([]byte(keys.Start.Value)); err != nil && keys.Start.IsSet() {
		warnings = append(warnings, fmt.Sprintf("%s: an admin must start the contest, as %v", keys.Start.Pos, err))
	}
	config := f.config()
	config.File = filepath.Base(cmp.Or(path, ConfigFile))
	config.FromJury = true
	config.MainGroup = keys.MainGroup
	config.Warnings = warnings
	return config, f.check()
}

func (k juryKeys) apply(f *configFile) error {
	// The default id must not be the folder's name, as the database would then not open in a copy.
	if !clics.IsID(f.ID.Value) {
		f.ID.Value = idFrom(f.ID.Value)
	}
	f.Name = juryfolder.OneLine(cmp.Or(f.Name, k.Title))
	f.FormalName = juryfolder.OneLine(cmp.Or(f.FormalName, k.Title))
	if k.FreezeAt.IsSet() && !f.Freeze.IsSet() {
		f.Freeze.Value = max(f.Duration.Value-k.FreezeAt.Value, 0)
	}
	if !k.Penalty.IsSet() {
		return nil
	}
	var penalty clics.Minutes
	err := penalty.UnmarshalJSON([]byte(k.Penalty.Value))
	f.Penalty = strictyaml.At[int]{Value: int(penalty), Pos: k.Penalty.Pos}
	return k.Penalty.Pos.Wrap(err)
}

// IsOver reports whether a contest with this clock has a start, and has ended by now.
func (c Clock) IsOver(now time.Time) bool {
	return !c.Start.IsZero() && !now.Before(c.Start.Add(c.Duration))
}
