package cache

import (
	"context"
	"syscall"

	"github.com/onlinejudge/onlinejudge/internal/files/usercache"
)

// DiscardIfRenewing evicts the entry for key if ctx comes from [usercache.WithRenewal], so that the next [Cache.Get]
// builds it again. It leaves an entry that another judge is using.
func (c *Cache) DiscardIfRenewing(ctx context.Context, key Key) {
	usercache.IfRenewing(ctx, string(key), func() {
		if c.pinned()[key] {
			return
		}
		if entry, err := lockEntry(c.path(key), syscall.LOCK_EX|syscall.LOCK_NB); err == nil {
			c.evict(entry)
		}
	})
}
