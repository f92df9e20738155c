// Package parallel spreads numbered jobs over the processors.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Each runs jobs 0 to n-1, starting them in order. Every goroutine calls newWorker
// once, so the function that it returns may keep memory from job to job.
func Each(n int, newWorker func() func(job int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			work := newWorker()
			for job := int(next.Add(1)) - 1; job < n; job = int(next.Add(1)) - 1 {
				work(job)
			}
		})
	}
	workers.Wait()
}

// Chunks covers 0 to n with calls of work on ranges that do not depend on the number of processors.
func Chunks(n int, work func(from, to int)) {
	const size = 1024
	Each((n+size-1)/size, func() func(int) {
		return func(chunk int) { work(chunk*size, min(n, (chunk+1)*size)) }
	})
}
