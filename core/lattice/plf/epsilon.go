package plf

import "slices"

// epsilon is the word of an arc that reads nothing.
const epsilon = "*EPS*"

// foldEmptyArcs makes each run of empty arcs part of the word after it or, at the
// end, of the word before. Every path that has a word stays, once, with the same sums.
func (in *Input) foldEmptyArcs() error {
	words := make([][]Arc, in.Last+1)       // by node: the ways to read one word
	endings := make([][][]Value, in.Last+1) // by node: the ways to the end that read none
	size := 0
	for _, arc := range slices.Backward(in.Arcs) {
		after := func(more []Value) []Value {
			values := sum(arc.Values, more)
			size += 1 + len(values)
			return values
		}
		from := arc.From
		if arc.Word != epsilon {
			words[from] = append(words[from], arc)
		} else if arc.To == in.Last {
			endings[from] = append(endings[from], arc.Values)
		}
		for i := 0; arc.Word == epsilon && i < len(words[arc.To]) && size <= MaxSize; i++ {
			next := words[arc.To][i]
			words[from] = append(words[from], Arc{from, next.To, next.Word, after(next.Values)})
		}
		for i := 0; i < len(endings[arc.To]) && size <= MaxSize; i++ {
			if values := after(endings[arc.To][i]); arc.Word == epsilon {
				endings[from] = append(endings[from], values)
			} else {
				words[from] = append(words[from], Arc{from, in.Last, arc.Word, values})
			}
		}
		if size > MaxSize {
			return ErrTooLarge
		}
	}
	in.Arcs = in.Arcs[:0]
	for _, arcs := range words {
		slices.Reverse(arcs)
		in.Arcs = append(in.Arcs, arcs...)
	}
	if !slices.ContainsFunc(in.Arcs, func(arc Arc) bool { return arc.To == in.Last }) {
		in.Arcs, in.Last = in.Arcs[:0], 0 // the only reading is the empty one
	}
	return nil
}

// sum adds up values of the same name, where they stand at the same position, and lists the others.
func sum(a, b []Value) []Value {
	values := slices.Clone(a)
	for i, value := range b {
		if i < len(a) && a[i].Name == value.Name {
			values[i].Value += value.Value
		} else {
			values = append(values, value)
		}
	}
	return values
}
