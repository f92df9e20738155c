package treerules

import "slices"

// A Restriction keeps extraction to MBOTs that preserve regularity. It gives up the cuts that would
// break it, so that their rules merge with the rule above and every pair stays derivable.
type Restriction int

// Each restriction is stricter than the one before. Each condition survives the composition of any
// rules that meet it, whichever pairs they come from.
const (
	Unrestricted Restriction = iota
	// CopyFree lets a child spread over several output trees if each tree after its first is just a variable.
	CopyFree
	// FiniteSynchronization keeps all the fragments of a child in one output tree.
	FiniteSynchronization
	// FinitelyCollapsing allows a child of several fragments only in a rule of the start state.
	FinitelyCollapsing
)

// Restrictions names them, in the order of their values.
func Restrictions() []string {
	return []string{"none", "copy-free", "finite-synchronization", "finitely-collapsing"}
}

func (r Restriction) allows(child *cut, output side) bool {
	fragments, trees := child.nodes[target], child.parent.nodes[target]
	if r == Unrestricted || len(fragments) == 1 {
		return true
	}
	if r == FinitelyCollapsing {
		return child.parent.parent == nil
	}
	first := trees[slices.IndexFunc(trees, func(n int32) bool { return fragments[0] < output[n].end })]
	for _, n := range fragments {
		if n >= output[first].end && (r == FiniteSynchronization || !slices.Contains(trees, n)) {
			return false
		}
	}
	return true
}
