package irtg

import (
	"fmt"
	"slices"
)

// InverseHomomorphism returns the grammar of derivations in which each weighs what its term weighs in terms:
// step 2 of the component product. It has the same states, and its rule for a label is that for the label's term.
//
// A term is read as one operation on tuples, so proj_1(?1) beside proj_2(?1) is no copy. The construction fails
// for terms that truly copy or delete, and Step refuses them by name.
func InverseHomomorphism(in *Interpretation, terms Automaton[Operation]) Automaton[string] {
	return &inverse{Automaton: terms, in: in, images: map[string][]labelImage{}}
}

type inverse struct {
	Automaton[Operation]
	in     *Interpretation
	widths []int // by state: the components of its values
	images map[string][]labelImage
	below  []int
}

// A labelImage is a label's term, for children of certain widths.
type labelImage struct {
	below     []int
	operation Operation
	width     int
}

func (v *inverse) Step(label string, children []State) (State, float64, error) {
	v.below = v.below[:0]
	decided := true
	for _, child := range children {
		if child == Undecided {
			decided = false
			v.below = append(v.below, 0)
		} else {
			v.below = append(v.below, v.widths[child])
		}
	}
	if !decided {
		return v.lookAhead(label, children)
	}
	image, err := v.image(label)
	if err != nil {
		return Undecided, 0, err
	}
	state, weight, err := v.Automaton.Step(image.operation, children)
	if weight != 0 {
		v.widths = append(v.widths, make([]int, max(0, int(state)+1-len(v.widths)))...)
		v.widths[state] = image.width
	}
	return state, weight, err
}

func (v *inverse) image(label string) (*labelImage, error) {
	images := v.images[label]
	for i := range images {
		if slices.Equal(images[i].below, v.below) {
			return &images[i], nil
		}
	}
	operation, err := v.in.Operation(label, v.below)
	if err == nil {
		err = v.in.scorable(label, operation, v.below)
	}
	if err != nil {
		return nil, err
	}
	v.images[label] = append(images, labelImage{slices.Clone(v.below), operation, operation.Width()})
	return &v.images[label][len(images)], nil
}

// lookAhead asks about undecided children. It can only where all values have one component,
// since elsewhere the operation depends on the widths of the children.
func (v *inverse) lookAhead(label string, children []State) (State, float64, error) {
	if a := v.in.Algebra; a.ofTuples() || a == TagStrings || a == TagTrees {
		return Undecided, 1, nil
	}
	for i := range v.below {
		v.below[i] = 1
	}
	image, err := v.image(label)
	if err != nil {
		return Undecided, 0, err
	}
	return v.Automaton.Step(image.operation, children)
}

// scorable refuses an operation that copies or deletes.
func (in *Interpretation) scorable(label string, operation Operation, widths []int) error {
	if err := operation.Linear(widths); err != nil {
		return in.fault(label, fmt.Errorf("it %w, so an n-gram model cannot weigh this component", err))
	}
	return nil
}
