package cache

// This file decides which large, optional entries are worth building. The counts are kept in a file, because
// a process often makes only one request.

import (
	"encoding/json"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"time"
)

const (
	// demandFile holds a [demand]. The number in its name is the version of that format.
	demandFile = "demand-1.json"
	// requestsToBuild is how often an entry must be asked for. Building a precompiled header takes about as
	// long as three uses of it save.
	requestsToBuild = 3
	// requestsKept is how many of the latest requests count.
	requestsKept = 128
	// bytesPerOptional is how much of the cache's limit allows one optional entry. A usual precompiled header
	// takes a quarter of it.
	bytesPerOptional = 160 << 20
	// minIdle is how long an optional entry must have gone unused before another may replace it.
	minIdle = 10 * time.Minute
)

type demand struct {
	// Requests are those that have not led to an entry, the oldest first.
	Requests [][]Key `json:"requests"`
	// Chosen holds the time at which each optional entry was chosen.
	Chosen map[Key]time.Time `json:"chosen"`
}

// Request records that any one of these entries would have saved time; the best comes first. It returns the
// index of the one that the caller should now build with [Cache.Get], or -1. An entry is chosen only if it is
// asked for repeatedly, and if there is room for it among the optional entries.
func (c *Cache) Request(keys []Key) int {
	var chosen int
	err := c.updateState(demandFile, func(old []byte) []byte {
		var d demand
		if json.Unmarshal(old, &d) != nil || d.Chosen == nil {
			d = demand{Chosen: map[Key]time.Time{}}
		}
		chosen = c.choose(&d, keys)
		data, _ := json.Marshal(d) // If it fails, counting starts again.
		return data
	})
	if err != nil {
		return -1
	}
	return chosen
}

// choose adds a request to d, and returns what [Cache.Request] does.
func (c *Cache) choose(d *demand, keys []Key) int {
	d.Requests = append(d.Requests[max(len(d.Requests)-requestsKept+1, 0):], keys)
	for i, key := range keys {
		// An entry that was chosen just now and is asked for again is still being built, or cannot be.
		if time.Since(d.Chosen[key]).Abs() < minIdle {
			break
		}
		others := slices.DeleteFunc(slices.Clone(d.Requests), func(keys []Key) bool { return slices.Contains(keys, key) })
		if len(d.Requests)-len(others) < requestsToBuild {
			continue
		}
		delete(d.Chosen, key)
		if !c.makeRoom(d) {
			break
		}
		d.Requests = others
		d.Chosen[key] = time.Now()
		return i
	}
	return -1
}

// makeRoom reports whether there is room for one more optional entry. If need be, it evicts the one that has
// gone unused for longest.
func (c *Cache) makeRoom(d *demand) bool {
	if int64(len(d.Chosen)) < c.limit/bytesPerOptional {
		return true
	}
	if len(d.Chosen) == 0 {
		return false
	}
	lastUse := func(key Key) time.Time {
		if info, err := os.Stat(c.path(key)); err == nil {
			return info.ModTime()
		}
		return d.Chosen[key]
	}
	oldest := slices.MinFunc(slices.Collect(maps.Keys(d.Chosen)), func(a, b Key) int {
		return lastUse(a).Compare(lastUse(b))
	})
	if time.Since(lastUse(oldest)).Abs() < minIdle {
		return false
	}
	// The key comes from a file, which may be damaged, so it must not lead out of the folder.
	if filepath.Dir(c.path(oldest)) == c.entries {
		if entry, err := lockEntry(c.path(oldest), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			c.evict(entry)
		}
	}
	delete(d.Chosen, oldest)
	return true
}
