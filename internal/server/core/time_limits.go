package core

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/atomicfile"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/text/units"
	"github.com/onlinejudge/onlinejudge/judge"
	"github.com/onlinejudge/onlinejudge/problems"
)

// timeLimitsFile is beside the database, and holds a [derivedLimits].
const timeLimitsFile = "time-limits.json"

// derivedLimits are the time limits that were set by timing a problem's solutions.
type derivedLimits struct {
	Version int `json:"version"`
	// Limits are by [timingHash].
	Limits map[string]time.Duration `json:"limits_ns"`
}

// KeepTimeLimit gives the job of a problem that states no time limit the one that was first derived for it. Timing the
// solutions again, with an empty cache or on another machine, could give another limit and so outdate every verdict.
// It logs and returns a warning if the kept limit is the lower one.
func (s *Server[S]) KeepTimeLimit(problem *problems.Problem, job *judge.Job) (warning string, err error) {
	if problem.Limits.Time != 0 {
		return "", nil
	}
	hash, err := timingHash(problem, *job)
	if err != nil {
		return "", err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	path := filepath.Join(folder.DataIn(s.dir), timeLimitsFile)
	stored, err := readDerivedLimits(path)
	if err != nil {
		return "", err
	}
	if kept := stored.Limits[hash]; kept > 0 {
		if kept < job.Limits.Time {
			warning = fmt.Sprintf("the time limit stays at %s, as it was first derived, though the solutions' times "+
				"here would give %s; to change it, state one in the package",
				units.FormatDuration(kept), units.FormatDuration(job.Limits.Time))
			s.log.Warn(warning, "problem", problem.ID)
		}
		job.Limits.Time = kept
		return warning, nil
	}
	stored.Limits[hash] = job.Limits.Time
	data, err := json.Marshal(stored)
	if err != nil {
		return "", err
	}
	return "", atomicfile.File{Path: path, Mode: 0o600, Durable: true}.WriteBytes(data)
}

func readDerivedLimits(path string) (derivedLimits, error) {
	stored := derivedLimits{Version: 1, Limits: map[string]time.Duration{}}
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return stored, nil
	}
	if err == nil && (json.Unmarshal(data, &stored) != nil || stored.Version != 1 || stored.Limits == nil) {
		err = refusal.Newf(refusal.Invalid,
			"%s is damaged, or from a newer judge; delete it to derive the time limits again", path)
	}
	return stored, err
}

// timingHash covers all that a derived time limit depends on, except the machine.
func timingHash(problem *problems.Problem, job judge.Job) (string, error) {
	job.Limits.Time = 0
	hash := sha256.New()
	encoder := json.NewEncoder(hash)
	err := errors.Join(encoder.Encode(job), encoder.Encode(problem.Timing))
	for _, solution := range problem.Solutions {
		if solution.SetsTime {
			err = errors.Join(err, encoder.Encode(solution.Program))
		}
	}
	return hex.EncodeToString(hash.Sum(nil)), err
}
