package helper

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// threads reads every thread of the helper's descendants.
func (t *processTree) threads() ([]thread, error) {
	pids, err := t.descendants()
	var threads []thread
	for _, pid := range pids {
		tasks, _ := os.ReadDir(filepath.Join(t.proc, strconv.Itoa(pid), "task"))
		for _, task := range tasks {
			dir := "task/" + task.Name()
			stat := parseStat(t.file(pid, dir+"/stat"))
			if stat == nil {
				continue // It has just ended.
			}
			// The file starts with the nanoseconds on a core and those in a run queue.
			// A kernel without CONFIG_SCHED_INFO lacks it.
			var onCore, delay time.Duration
			_, _ = fmt.Sscan(string(t.file(pid, dir+"/schedstat")), &onCore, &delay)
			id, _ := strconv.Atoi(task.Name())
			threads = append(threads, thread{id: id, runnable: stat.isRunnable(), delay: delay})
		}
	}
	return threads, err
}
