package forest

// Revise visits the edges, tails before heads, and drops those that keep refuses.
// It may change their weights. A node may be left without edges, if no edge that stays needs it.
func (f *Forest) Revise(keep func(head int32, e *Edge) bool) {
	edge, kept := int32(0), int32(0)
	for node, end := range f.ends {
		for ; edge < end; edge++ {
			if f.Edges[kept] = f.Edges[edge]; keep(int32(node), &f.Edges[kept]) {
				kept++
			}
		}
		f.ends[node] = kept
	}
	f.Edges = f.Edges[:kept]
}
