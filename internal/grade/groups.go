package grade

import (
	"sync"

	"github.com/onlinejudge/onlinejudge/internal/judging/intake"
)

// judgingOrder returns the students' indexes, and a lock for each group. Members who hold it in turn share one
// stored result, so they get one mark even for a program that is not deterministic. All but a group's first member
// come last, so that few have to wait.
func judgingOrder(students []intake.Student) (order []int, locks map[string]*sync.Mutex) {
	locks = map[string]*sync.Mutex{}
	var later []int
	for i, student := range students {
		if locks[student.Group] != nil {
			later = append(later, i)
			continue
		}
		if student.Group != "" {
			locks[student.Group] = &sync.Mutex{}
		}
		order = append(order, i)
	}
	return append(order, later...), locks
}
