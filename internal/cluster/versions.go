package cluster

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
)

// maxProblems bounds the problems whose versions are kept while no job uses them.
const maxProblems = 64

// problemVersion is one version of a problem, whose files the object store or a worker holds.
type problemVersion struct {
	// key is a hash of the job.
	key string
	// job has no submission.
	job   judge.Job
	users int
}

// problemVersions tracks which versions are still needed: those that a job is using, and each problem's most
// recently used one. The last in the list is the most recent. Its owner must guard it with a lock.
type problemVersions []*problemVersion

// acquire adds a user to the version with that key and returns it, or returns nil if there is none.
func (list *problemVersions) acquire(key string) *problemVersion {
	i := slices.IndexFunc(*list, func(e *problemVersion) bool { return e.key == key })
	if i < 0 {
		return nil
	}
	found := (*list)[i]
	found.users++
	*list = append(slices.Delete(*list, i, i+1), found)
	return found
}

// add appends a version with one user.
func (list *problemVersions) add(key string, job judge.Job) *problemVersion {
	added := &problemVersion{key: key, job: job, users: 1}
	*list = append(*list, added)
	return added
}

// release removes a user from the version. It removes and returns the versions that are no longer needed.
func (list *problemVersions) release(version *problemVersion) (unneeded []*problemVersion) {
	version.users--
	newer := map[string]bool{}
	for _, e := range slices.Backward(*list) {
		if e.users == 0 && (newer[e.job.Problem] || len(newer) >= maxProblems) {
			unneeded = append(unneeded, e)
		}
		newer[e.job.Problem] = true
	}
	*list = slices.DeleteFunc(*list, func(e *problemVersion) bool { return slices.Contains(unneeded, e) })
	return unneeded
}
