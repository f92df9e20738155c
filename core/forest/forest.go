// Package forest is the weighted regular tree grammar that every model is turned
// into, and the algorithms that are written once on it: inside and outside
// weights, the Viterbi derivation and the k best.
package forest

import "slices"

// A Forest is a weighted regular tree grammar without cycles. Its nodes are the
// states and its edges the rules. Nodes are numbered so that tails come before
// heads, and the last one is the goal. The zero value has no derivation.
//
// Add a node's edges with AddEdge and then close it with AddNode.
type Forest struct {
	Edges []Edge  // grouped by head, in the order of the nodes
	ends  []int32 // by node: where its edges end
	tails []int32
}

// MaxSize bounds the partial results that the building of one forest may hold, and so its memory.
const MaxSize = 1 << 24

// An Edge derives its head from its tails.
type Edge struct {
	Weight    float64 // a logarithm: weights add up along a derivation, and higher is better
	Label     int32   // the builder's name for the rule
	Rank      int32   // the number of tails
	firstTail int32
}

// Reset empties f and keeps its memory.
func (f *Forest) Reset() { f.Edges, f.ends, f.tails = f.Edges[:0], f.ends[:0], f.tails[:0] }

// Grow makes room for so many more nodes, edges and tails.
func (f *Forest) Grow(nodes, edges, tails int) {
	f.ends, f.Edges, f.tails = slices.Grow(f.ends, nodes), slices.Grow(f.Edges, edges), slices.Grow(f.tails, tails)
}

// AddEdge gives the next node an edge from nodes that are already there.
func (f *Forest) AddEdge(label int32, weight float64, tails ...int32) {
	f.Edges = append(f.Edges, Edge{weight, label, int32(len(tails)), int32(len(f.tails))})
	for _, tail := range tails { //nolint:staticcheck // a loop beats a call to memmove for so few
		f.tails = append(f.tails, tail)
	}
}

// AddNode makes a node of the edges that were added since the last one, at least one, and returns it.
func (f *Forest) AddNode() int32 {
	f.ends = append(f.ends, int32(len(f.Edges)))
	return f.Goal()
}

// Nodes is the number of nodes.
func (f *Forest) Nodes() int32 { return int32(len(f.ends)) }

// Goal is the node at which derivations start, or -1 in an empty forest.
func (f *Forest) Goal() int32 { return f.Nodes() - 1 }

// Incoming returns the range of Edges whose head is node.
func (f *Forest) Incoming(node int32) (first, end int32) {
	if node > 0 {
		first = f.ends[node-1]
	}
	return first, f.ends[node]
}

// Tails returns the nodes that e derives its head from.
func (f *Forest) Tails(e *Edge) []int32 { return f.tails[e.firstTail : e.firstTail+e.Rank] }
