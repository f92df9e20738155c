package edge

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
)

// spread runs tasks 0 to n-1 on the workers that all requests share, until one fails.
// The caller's goroutine takes part, so a single task or a single worker starts no other.
func (h *handler) spread(ctx context.Context, n int, task func(n int) error) error {
	var next atomic.Int64
	errs := make([]error, min(n, cap(h.workers)))
	drain := func(lane int) {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if errs[lane] = h.work(ctx, task, i); errs[lane] != nil {
				next.Store(int64(n))
				return
			}
		}
	}
	var lanes sync.WaitGroup
	for lane := 1; lane < len(errs); lane++ {
		lanes.Go(func() { drain(lane) })
	}
	drain(0)
	lanes.Wait()
	return cmp.Or(errs...)
}

// work waits its turn and runs one task, whose errors are faults of the text, such as HTML nested too deep.
func (h *handler) work(ctx context.Context, task func(n int) error, n int) (err error) {
	select {
	case h.workers <- struct{}{}:
	case <-ctx.Done():
		return ctx.Err()
	}
	defer func() { <-h.workers }()
	defer recoverInto(&err)
	if err := task(n); err != nil {
		return cmp.Or(ctx.Err(), badRequest("Cannot translate text: %v", err))
	}
	return nil
}
