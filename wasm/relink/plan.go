package main

import "slices"

// A node is a piece, or a loop that is entered at that piece. In a list of
// nodes every jump goes to a later node, or to the top of an enclosing loop.
type node struct {
	piece int
	loop  []node // starts with the piece itself
}

// plan orders and nests the pieces. It fails if a loop has two entries, which takes a goto.
func (f *function) plan() ([]node, bool) {
	live := make([]bool, len(f.pieces))
	var mark func(int)
	mark = func(i int) {
		if !live[i] {
			live[i] = true
			for _, next := range f.pieces[i].next {
				mark(next)
			}
		}
	}
	var members []int
	for i, p := range f.pieces {
		if p.resumes {
			mark(i)
		}
	}
	for i, p := range f.pieces {
		if live[i] {
			if slices.Contains(p.next, 0) {
				return nil, false
			}
			members = append(members, i)
		}
	}
	return f.nest(members, 0)
}

// nest arranges pieces that are entered at top. Without the jumps to top, each cycle among them is an inner loop.
func (f *function) nest(members []int, top int) ([]node, bool) {
	var nodes []node
	for _, component := range f.components(members, top) {
		first := component[0]
		if first == top || len(component) == 1 && !slices.Contains(f.pieces[first].next, first) {
			nodes = append(nodes, node{piece: first})
			continue
		}
		entries := f.entries(component, members)
		if len(entries) != 1 {
			return nil, false
		}
		loop, ok := f.nest(component, entries[0])
		if !ok {
			return nil, false
		}
		nodes = append(nodes, node{entries[0], loop})
	}
	return nodes, true
}

// entries lists the pieces of a component that other members lead to.
func (f *function) entries(component, members []int) (entries []int) {
	for _, from := range members {
		if _, inside := slices.BinarySearch(component, from); inside {
			continue
		}
		for _, to := range f.pieces[from].next {
			if _, inside := slices.BinarySearch(component, to); inside && !slices.Contains(entries, to) {
				entries = append(entries, to)
			}
		}
	}
	return entries
}

// components is Tarjan's algorithm, blind to jumps to top. It returns sorted
// components in topological order: top first, then in the compiler's order where it can.
func (f *function) components(members []int, top int) (components [][]int) {
	const done = 1 << 30
	low := map[int]int{} // 0 until visited
	for _, i := range members {
		low[i] = 0
	}
	var stack []int
	var visit func(int)
	visit = func(i int) {
		stack = append(stack, i)
		height := len(stack)
		low[i] = height
		for _, next := range f.pieces[i].next {
			if _, member := low[next]; member && next != top {
				if low[next] == 0 {
					visit(next)
				}
				low[i] = min(low[i], low[next])
			}
		}
		if low[i] == height {
			component := slices.Sorted(slices.Values(stack[height-1:]))
			for _, member := range component {
				low[member] = done
			}
			stack, components = stack[:height-1], append(components, component)
		}
	}
	for _, i := range slices.Backward(members) {
		if low[i] == 0 && i != top {
			visit(i)
		}
	}
	visit(top)
	slices.Reverse(components)
	return components
}
