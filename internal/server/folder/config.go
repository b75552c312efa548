// Package folder reads and writes the files of a contest or a course.
package folder

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/juryfolder"
	"github.com/onlinejudge/onlinejudge/internal/server/board"
	"github.com/onlinejudge/onlinejudge/internal/server/clics"
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
)

// The entries of a contest folder.
const (
	ConfigFile   = "contest.yaml"
	AccountsFile = "accounts.yaml"
	SlipsFile    = "passwords.html"
	DataDir      = "data"
	// DatabaseFile is in the folder that [DataIn] returns.
	DatabaseFile = "contest.db"
)

const (
	version = 1
	// MaxDuration bounds a contest.
	MaxDuration = 10 * 366 * 24 * time.Hour
	// DefaultDuration is for a new contest, and for a jury's that states none.
	DefaultDuration = 5 * time.Hour
	maxProblems     = juryfolder.MaxProblems
	// largestSubmission bounds the setting, as a submission is held in memory.
	largestSubmission = 4 << 20

	defaultSubmissionSize       = 256 << 10
	defaultSubmissionsPerMinute = 30
)

// Config is contest.yaml, checked and with its defaults.
type Config struct {
	ID, Name, FormalName string
	// URL is where teams reach the server. It may be empty.
	URL    string
	Clock  Clock
	Scored bool
	// ScoreRule is empty if the file names none.
	ScoreRule board.ScoreRule
	Penalty   int
	// UnrankedGroups are the ids or names of the groups whose teams are guests.
	UnrankedGroups []strictyaml.At[string]
	// Catalogue, if set, is a path from the folder, and takes the place of its problems.yaml.
	Catalogue strictyaml.At[string]
	Problems  []Problem
	// Languages is empty for all that are installed.
	Languages            []strictyaml.At[string]
	SubmissionSize       int64
	SubmissionsPerMinute int
	// TriesPerMinute bounds a team's runs that are not submissions. With 0 there are none.
	TriesPerMinute int
	// Practice lets teams submit after the end, off the board.
	Practice bool

	// File is the name of the file that was read.
	File string
	// FromJury marks a BAPCtools folder or an ICPC contest package. Only that has a MainGroup or Warnings.
	FromJury bool
	// MainGroup, if set, is the id of the only group on the main board.
	MainGroup strictyaml.At[string]
	Warnings  []string
}

// Problem is an entry of "problems". Its value is an id, or a path from the folder.
type Problem struct {
	strictyaml.At[string]
	// Marks, where they are set, take the place of the problem's own.
	juryfolder.Marks
}

// UnmarshalNode accepts a name, or {problem: NAME, label: A, color: red}.
func (p *Problem) UnmarshalNode(node strictyaml.Node) error {
	if !node.IsMapping() {
		return strictyaml.Decode(node, &p.At)
	}
	var entry struct {
		Problem strictyaml.At[string] `yaml:"problem,required"`
		Label   string                `yaml:"label"`
		Color   string                `yaml:"color"`
	}
	err := strictyaml.Decode(node, &entry)
	if err != nil {
		return err
	}
	if node.Has("color") && entry.Color == "" {
		return errors.New("the colour is blank; put one that starts with # in quotes")
	}
	p.At = entry.Problem
	p.Marks, err = juryfolder.NewMarks(entry.Label, "", entry.Color)
	return err
}

// Clock is when a contest runs.
type Clock struct {
	// Start is zero until an admin starts the contest.
	Start    time.Time
	Duration time.Duration
	// Freeze is how long before the end the board freezes.
	Freeze time.Duration
}

type configFile struct {
	Version              strictyaml.At[int]                  `yaml:"version"`
	ID                   strictyaml.At[string]               `yaml:"id,required"`
	Name                 string                              `yaml:"name"`
	FormalName           string                              `yaml:"formal_name"`
	URL                  string                              `yaml:"url"`
	Start                clics.Time                          `yaml:"start_time"`
	Duration             strictyaml.At[Length]               `yaml:"duration,required"`
	Freeze               strictyaml.At[Length]               `yaml:"scoreboard_freeze_duration"`
	Type                 strictyaml.At[clics.ScoreboardType] `yaml:"scoreboard_type"`
	Penalty              strictyaml.At[int]                  `yaml:"penalty_time"`
	ScoreRule            strictyaml.At[board.ScoreRule]      `yaml:"score_rule"`
	UnrankedGroups       names                               `yaml:"unranked_groups"`
	TriesPerMinute       strictyaml.At[int]                  `yaml:"tries_per_minute"`
	Practice             bool                                `yaml:"practice"`
	Catalogue            strictyaml.At[string]               `yaml:"catalogue"`
	Problems             strictyaml.At[[]Problem]            `yaml:"problems,required"`
	Languages            names                               `yaml:"languages"`
	SubmissionSize       strictyaml.At[units.Size]           `yaml:"max_submission_size"`
	SubmissionsPerMinute strictyaml.At[int]                  `yaml:"submissions_per_minute"`
	// These two are only checked here. They come with each problem, as other commands apply them too.
	Python          string                      `yaml:"python"`
	TimeMultipliers map[string]units.Multiplier `yaml:"time_multipliers"`
}

type names = []strictyaml.At[string]

// Length is a length of time, written as 3:00:00 or as 3h.
type Length time.Duration

// UnmarshalText implements [encoding.TextUnmarshaler].
func (l *Length) UnmarshalText(text []byte) error {
	var clock clics.RelTime
	length, err := time.ParseDuration(strings.ReplaceAll(string(text), " ", ""))
	if err != nil {
		err = clock.UnmarshalText(text)
		length = time.Duration(clock)
	}
	if err != nil || length < 0 || length > MaxDuration {
		return fmt.Errorf("%q is not a length of time from 0 to ten years; write it as 1:30:00 or 90m", text)
	}
	*l = Length(length.Truncate(time.Millisecond))
	return nil
}

// ReadConfig reads the folder's contest.yaml, or the files of a jury's folder.
func ReadConfig(dir string) (Config, error) {
	if IsCourse(dir) {
		return Config{}, fmt.Errorf(`%s is a course, and this is for a contest; see "judge course --help"`, dir)
	}
	if juryfolder.Is(dir) {
		return readJuryConfig(dir)
	}
	path := filepath.Join(dir, ConfigFile)
	data, err := juryfolder.ReadBytes(path)
	if errors.Is(err, fs.ErrNotExist) {
		return Config{}, fmt.Errorf(`%s does not exist; write one with "judge contest init"`, path)
	}
	if err != nil {
		return Config{}, err
	}
	return parseConfig(path, data)
}

func parseConfig(path string, data []byte) (Config, error) {
	f := defaultConfigFile()
	if err := strictyaml.Unmarshal(path, data, &f); err != nil {
		return Config{}, err
	}
	return f.config(), f.check()
}

func defaultConfigFile() (f configFile) {
	f.Version.Value = version
	f.Type.Value = clics.PassFail
	f.Penalty.Value = int(clics.DefaultPenalty)
	f.SubmissionSize.Value = defaultSubmissionSize
	f.SubmissionsPerMinute.Value = defaultSubmissionsPerMinute
	f.TriesPerMinute.Value = 6
	f.Practice = true
	return f
}

func (f *configFile) config() Config {
	name := cmp.Or(f.Name, f.FormalName, f.ID.Value)
	return Config{
		ID: f.ID.Value, Name: name, FormalName: cmp.Or(f.FormalName, name), URL: f.URL,
		Clock: Clock{time.Time(f.Start).Truncate(time.Millisecond), time.Duration(f.Duration.Value),
			time.Duration(f.Freeze.Value)},
		Scored:         f.Type.Value == clics.Score,
		Penalty:        f.Penalty.Value,
		ScoreRule:      f.ScoreRule.Value,
		UnrankedGroups: f.UnrankedGroups,
		TriesPerMinute: f.TriesPerMinute.Value,
		Practice:       f.Practice,
		Catalogue:      f.Catalogue,
		Problems:       f.Problems.Value,
		Languages:      f.Languages,
		SubmissionSize: int64(f.SubmissionSize.Value), SubmissionsPerMinute: f.SubmissionsPerMinute.Value,
		File: ConfigFile,
	}
}

func (f *configFile) check() error {
	if err := cmp.Or(checkVersion(f.Version, version, ConfigFile), checkID(f.ID)); err != nil {
		return err
	}
	switch {
	case f.Duration.Value == 0:
		return f.Duration.Pos.Errorf("the contest would take no time; give a duration such as 3:00:00")
	case f.Freeze.Value > f.Duration.Value:
		return f.Freeze.Pos.Errorf("the freeze is longer than the contest; shorten it")
	case f.Type.Value != clics.PassFail && f.Type.Value != clics.Score:
		return f.Type.Pos.Errorf("unknown scoreboard type %q; use %s or %s", f.Type.Value, clics.PassFail, clics.Score)
	case f.ScoreRule.IsSet() && f.ScoreRule.Value != board.BestSubtasks && f.ScoreRule.Value != board.BestSubmission:
		return f.ScoreRule.Pos.Errorf("unknown score rule %q; use %s or %s", f.ScoreRule.Value, board.BestSubtasks,
			board.BestSubmission)
	case f.TriesPerMinute.Value < 0:
		return f.TriesPerMinute.Pos.Errorf("give 0 for no tries, or more")
	case f.Penalty.Value < 0 || f.Penalty.Value > 1e6:
		return f.Penalty.Pos.Errorf("give the penalty in minutes, from 0 to 1000000")
	case len(f.Problems.Value) == 0 || len(f.Problems.Value) > maxProblems:
		return f.Problems.Pos.Errorf("list from 1 to %d problems, by id or by path", maxProblems)
	}
	return checkSubmissionLimits(f.SubmissionSize, f.SubmissionsPerMinute)
}

func checkVersion(written strictyaml.At[int], known int, file string) error {
	if written.Value != known {
		return written.Pos.Errorf("this judge reads version %d of %s; install a newer judge", known, file)
	}
	return nil
}

func checkID(id strictyaml.At[string]) error {
	if !clics.IsID(id.Value) {
		return id.Pos.Errorf("the id %q is not usable; use %s", id.Value, clics.IDRule)
	}
	return nil
}

func checkSubmissionLimits(size strictyaml.At[units.Size], perMinute strictyaml.At[int]) error {
	switch {
	case size.Value <= 0 || size.Value > largestSubmission:
		return size.Pos.Errorf("give a size of at most %s", units.FormatSize(largestSubmission))
	case perMinute.Value < 1:
		return perMinute.Pos.Errorf("nobody could submit; give at least 1")
	}
	return nil
}
