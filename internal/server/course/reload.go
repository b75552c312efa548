package course

// This file keeps the course in step with its files. A file that does not load leaves its last good form in use.

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/server/folder"
	"github.com/onlinejudge/onlinejudge/internal/server/ratelimit"
	"github.com/onlinejudge/onlinejudge/internal/server/refusal"
	"github.com/onlinejudge/onlinejudge/internal/server/store"
)

// watchInterval is how often the files are looked at. One is read once it has been the same twice, so that it is
// not caught while it is being written.
const watchInterval = 500 * time.Millisecond

// fileVersion is zero for a file that is absent.
type fileVersion struct{ modified, size int64 }

func versionOf(path string) fileVersion {
	info, err := os.Stat(path)
	if err != nil {
		return fileVersion{}
	}
	return fileVersion{info.ModTime().UnixNano(), info.Size()}
}

// noteVersion is called just before a file is read.
func (c *Course) noteVersion(path string) { c.versions[path] = versionOf(path) }

func (c *Course) courseFile() string   { return filepath.Join(c.Dir, folder.CourseFile) }
func (c *Course) accountsFile() string { return filepath.Join(c.Dir, folder.AccountsFile) }

// loadAssignments loads them for the first time, and prepares none.
func (c *Course) loadAssignments() error {
	var loaded []*Assignment
	for _, entry := range c.State().Config.Assignments {
		loaded = append(loaded, c.load(entry))
	}
	return c.Change(func(e *edit) error {
		e.Next.Assignments = loaded
		return nil
	})
}

// load returns the assignment as its files are now. It may be broken.
func (c *Course) load(entry folder.CourseAssignment) *Assignment {
	state := c.State()
	var usernames []string
	for _, account := range state.Accounts { // A rule may still name a student who has left.
		usernames = append(usernames, account.Username)
	}
	c.noteVersion(entry.Path)
	a, err := LoadAssignment(state.Config, entry, c.Load, usernames)
	if err != nil {
		c.Log.Error("an assignment does not load", "assignment", entry.ID, "error", err)
		return &Assignment{ID: entry.ID, Title: entry.ID, Path: entry.Path, Broken: err}
	}
	for _, part := range a.Parts {
		part.edition = state.book(a.ID).Editions[part.ID]
	}
	return a
}

// prepareAll prepares the assignments that were loaded at the start, first those whose deadline is nearest.
func (c *Course) prepareAll(ctx context.Context) {
	state := c.State()
	loaded := slices.DeleteFunc(slices.Clone(state.Assignments), func(a *Assignment) bool { return a.Broken != nil })
	distance := func(a *Assignment) time.Duration {
		return time.Until(cmp.Or(state.Schedule(a, "").Deadline, time.Now())).Abs()
	}
	slices.SortStableFunc(loaded, func(x, y *Assignment) int { return cmp.Compare(distance(x), distance(y)) })
	for _, a := range loaded {
		c.reloadMu.Lock()
		if c.State().Assignment(a.ID) == a {
			err := c.publish(ctx, server, c.prepare(ctx, a), "the course's files changed while the server was stopped")
			if err != nil && ctx.Err() == nil {
				c.Log.Error("cannot prepare an assignment", "assignment", a.ID, "error", err)
			}
		}
		c.reloadMu.Unlock()
	}
}

// publish puts an assignment in use, and logs the marks that this changes with the cause.
func (c *Course) publish(ctx context.Context, actor store.Account, a *Assignment, cause string) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if a.Broken == nil {
		// Its reports are read now, and not while hand-ins wait for the transaction.
		if _, err := c.classOf(ctx, c.State(), a); err != nil {
			return err
		}
	}
	return c.changeMarks(ctx, actor, a.ID, "", func(e *edit) (string, error) {
		e.Next.arrange(a)
		putEditions(e, a)
		e.Next.setFileError(a.Path, nil)
		return cause, nil
	})
}

// putEditions keeps the editions of an assignment's problems, for those who read the course without preparing them.
func putEditions(e *edit, a *Assignment) {
	for _, part := range a.Parts {
		if part.Held == nil && part.edition != e.Next.book(a.ID).Editions[part.ID] {
			book := e.Next.copyBook(a.ID)
			book.Editions = maps.Collect(maps.All(book.Editions))
			book.Editions[part.ID] = part.edition
			e.Tx.PutEdition(a.ID, part.ID, part.edition)
		}
	}
}

// arrange makes Assignments follow Config, with changed, unless that is nil, in place of the one with its id.
func (s *State) arrange(changed *Assignment) {
	var arranged []*Assignment
	for _, entry := range s.Config.Assignments {
		if changed != nil && changed.ID == entry.ID {
			arranged = append(arranged, changed)
		} else if a := s.Assignment(entry.ID); a != nil {
			arranged = append(arranged, a)
		}
	}
	s.Assignments = arranged
}

func (s *State) setFileError(path string, err error) {
	s.FileErrors = maps.Collect(maps.All(s.FileErrors))
	delete(s.FileErrors, path)
	if err != nil {
		s.FileErrors[path] = err.Error()
	}
}

// noteFileError records for the staff why a file is not in use, or for nil that it is. It returns err as a refusal.
func (c *Course) noteFileError(path string, err error) error {
	failure := c.Change(func(e *edit) error {
		e.Next.setFileError(path, err)
		return nil
	})
	if err == nil {
		return failure
	}
	c.Log.Error("a changed file is not in use", "file", path, "error", err)
	return refusal.Newf(refusal.Invalid, "%s stays as it was: %v", filepath.Base(path), err)
}

// watchFiles reloads course.yaml, accounts.yaml and the assignments' files when they change, until ctx ends.
func (c *Course) watchFiles(ctx context.Context) {
	tick := time.NewTicker(watchInterval)
	defer tick.Stop()
	seen := map[string]fileVersion{}
	for {
		select {
		case <-ctx.Done():
			return
		case <-tick.C:
		}
		c.reloadMu.Lock()
		changed := map[string]bool{}
		for path, read := range c.versions {
			if now := versionOf(path); now != read {
				changed[path] = now == seen[path]
				seen[path] = now
			}
		}
		_ = c.reload(ctx, server, func(path string) bool { return changed[path] }) // The staff's pages show errors.
		c.reloadMu.Unlock()
	}
}

// Reload reads an assignment and its tests from disk again, or for "" all the course's files. It regrades nothing.
// What does not load stays as it was, and is in the error.
func (c *Course) Reload(ctx context.Context, v View, assignmentID string) error {
	if err := v.CheckTeacher(); err != nil {
		return err
	}
	wanted := func(string) bool { return true }
	if assignmentID != "" {
		a := v.Assignment(assignmentID)
		if a == nil {
			return refusal.Newf(refusal.NotFound, "there is no assignment %.40q", assignmentID)
		}
		wanted = func(path string) bool { return path == a.Path }
	}
	c.reloadMu.Lock()
	defer c.reloadMu.Unlock()
	if err := c.reload(context.WithoutCancel(ctx), v.Viewer, wanted); err != nil {
		return refusal.New(refusal.Invalid, err.Error())
	}
	return nil
}

// reload reads the wanted files, and the assignments that depend on them. c.reloadMu must be held.
func (c *Course) reload(ctx context.Context, actor store.Account, wanted func(path string) bool) error {
	var errs []error
	before := c.State()
	if wanted(c.accountsFile()) {
		c.noteVersion(c.accountsFile())
		errs = append(errs, c.noteFileError(c.accountsFile(), c.ImportAccounts(ctx, nil)))
	}
	if wanted(c.courseFile()) {
		errs = append(errs, c.noteFileError(c.courseFile(), c.reloadConfig(ctx, actor)))
	}
	state := c.State()
	for _, entry := range state.Config.Assignments {
		old := state.Assignment(entry.ID)
		// A rule may have named a student who has only now been added.
		mayLoadNow := wanted(c.accountsFile()) && (old != nil && old.Broken != nil || state.FileErrors[entry.Path] != "")
		if old == nil || wanted(entry.Path) || mayLoadNow || !isLoadedAlike(before.Config, state.Config, entry) {
			errs = append(errs, c.reloadAssignment(ctx, actor, entry, old))
		}
	}
	return errors.Join(errs...)
}

// isLoadedAlike reports whether an entry of the new configuration gives the same assignment under the old one.
func isLoadedAlike(old, next folder.Course, entry folder.CourseAssignment) bool {
	return old.Zone.String() == next.Zone.String() && old.Catalogue.Value == next.Catalogue.Value &&
		slices.ContainsFunc(old.Assignments, func(other folder.CourseAssignment) bool {
			return other.ID == entry.ID && other.Path == entry.Path && other.Catalogue.Value == entry.Catalogue.Value
		})
}

func (c *Course) reloadConfig(ctx context.Context, actor store.Account) error {
	c.noteVersion(c.courseFile())
	config, err := folder.ReadCourse(c.Dir)
	if err == nil {
		err = c.checkLanguages(config)
	}
	if err != nil {
		return err
	}
	c.handInLimit.Store(ratelimit.PerMinute(config.SubmissionsPerMinute))
	c.logMu.Lock()
	defer c.logMu.Unlock()
	return c.Change(func(e *edit) error {
		oldZone := e.Next.Config.Zone.String()
		config.ID = e.Next.Config.ID // It names the cookie, so a change waits for a restart.
		e.Next.Config = config
		e.Next.classRevision++
		for _, a := range e.Next.Assignments {
			isIt := func(entry folder.CourseAssignment) bool { return entry.Path == a.Path }
			if !slices.ContainsFunc(config.Assignments, isIt) {
				e.Next.setFileError(a.Path, nil)
			}
		}
		e.Next.arrange(nil)
		if config.Zone.String() == oldZone {
			return nil
		}
		for _, a := range e.Next.Assignments {
			changes, err := c.markChanges(ctx, e.Next, a.ID, "", "the course's time zone changed")
			if err != nil {
				return err
			}
			c.addToLog(e, actor, changes)
		}
		return nil
	})
}

// reloadAssignment replaces old, which may be nil, unless the new one is less usable.
func (c *Course) reloadAssignment(
	ctx context.Context, actor store.Account, entry folder.CourseAssignment, old *Assignment,
) error {
	a := c.load(entry)
	if a.Broken == nil {
		a = c.prepare(ctx, a)
	}
	fault := a.fault()
	if fault != nil && old != nil && old.Broken == nil && (a.Broken != nil || old.fault() == nil) {
		return c.noteFileError(entry.Path, fault)
	}
	if err := c.publish(ctx, actor, a, "the assignment's files changed"); err != nil {
		c.versions[entry.Path] = fileVersion{} // The watcher then tries again.
		return err
	}
	if fault != nil {
		return fmt.Errorf("%s: %w", a.ID, fault)
	}
	c.Log.Info("loaded an assignment", "assignment", a.ID)
	return nil
}

// fault returns why some of the assignment cannot be judged, or nil.
func (a *Assignment) fault() error {
	errs := []error{a.Broken}
	for _, part := range a.Parts {
		errs = append(errs, part.Held)
	}
	return errors.Join(errs...)
}
