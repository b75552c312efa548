package contest

import (
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

// tries holds the runs that teams make without submitting.
type tries struct{}

func newTries(folder.Config) *tries { return &tries{} }
