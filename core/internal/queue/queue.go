// Package queue is the priority queue of the searches. container/heap would box
// each entry and call through an interface for each comparison.
package queue

// An Entry refers to something in the caller's arena.
type Entry struct {
	Priority float64
	ID       int32
}

// A Queue is a binary heap whose first entry has the highest priority.
type Queue []Entry

// Push adds an entry.
func (q *Queue) Push(e Entry) {
	heap := append(*q, e)
	*q = heap
	heap.rise(len(heap)-1, e)
}

func (q Queue) rise(at int, e Entry) {
	for at > 0 && q[(at-1)/2].Priority < e.Priority {
		q[at] = q[(at-1)/2]
		at = (at - 1) / 2
	}
	q[at] = e
}

// Pop removes and returns the entry of highest priority.
func (q *Queue) Pop() Entry {
	heap := *q
	top, last := heap[0], len(heap)-1
	*q = heap[:last]
	// The hole sinks to the bottom with no test against the last entry, which nearly always belongs there.
	at := 0
	for child := 1; child < last; child = 2*at + 1 {
		right := 0
		if heap[child+1].Priority > heap[child].Priority {
			right = 1
		}
		heap[at] = heap[child+right]
		at = child + right
	}
	if at < last {
		heap.rise(at, heap[last])
	}
	return top
}
