package usercache

import (
	"context"
	"sync"
)

// renewalKey is the context's key for a *sync.Map, which holds a *sync.Once for each entry that has been renewed.
type renewalKey struct{}

// WithRenewal returns a context under which the engine replaces what it has cached from runs of programs: generated
// inputs, computed answers, timings and converted figures. It keeps compiled programs.
func WithRenewal(ctx context.Context) context.Context {
	return context.WithValue(ctx, renewalKey{}, new(sync.Map))
}

// IfRenewing calls discard if ctx comes from [WithRenewal], and no earlier call has named the entry. Other calls for
// that entry wait until discard returns.
func IfRenewing(ctx context.Context, entry string, discard func()) {
	if renewed, ok := ctx.Value(renewalKey{}).(*sync.Map); ok {
		once, _ := renewed.LoadOrStore(entry, new(sync.Once))
		once.(*sync.Once).Do(discard)
	}
}
