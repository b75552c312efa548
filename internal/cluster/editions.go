package cluster

import (
	"slices"

	"github.com/onlinejudge/onlinejudge/judge"
)

// maxProblems bounds the problems whose editions are kept while no job uses them.
const maxProblems = 64

// edition is one version of a problem, whose files the object store or a worker holds.
type edition struct {
	// key is a hash of the job.
	key string
	// job has no submission.
	job   judge.Job
	users int
}

// editions decides which editions are still needed: those that a job is using, and
// each problem's most recently used one. The last in the list is the most recent.
// Its owner must guard it with a lock.
type editions []*edition

// use counts one more user of the edition with that key, and returns nil if there is none.
func (list *editions) use(key string) *edition {
	i := slices.IndexFunc(*list, func(e *edition) bool { return e.key == key })
	if i < 0 {
		return nil
	}
	found := (*list)[i]
	found.users++
	*list = append(slices.Delete(*list, i, i+1), found)
	return found
}

// add starts an edition with one user.
func (list *editions) add(key string, job judge.Job) *edition {
	added := &edition{key: key, job: job, users: 1}
	*list = append(*list, added)
	return added
}

// leave counts one user fewer, and removes and returns the editions that are no longer needed.
func (list *editions) leave(left *edition) (unneeded []*edition) {
	left.users--
	newer := map[string]bool{}
	for _, e := range slices.Backward(*list) {
		if e.users == 0 && (newer[e.job.Problem] || len(newer) >= maxProblems) {
			unneeded = append(unneeded, e)
		}
		newer[e.job.Problem] = true
	}
	*list = slices.DeleteFunc(*list, func(e *edition) bool { return slices.Contains(unneeded, e) })
	return unneeded
}
