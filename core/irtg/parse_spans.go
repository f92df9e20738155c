package irtg

import "strconv"

// spanLists numbers lists of spans, so that equal lists are equal numbers. The empty list is 0.
// In a list of held children, each start is the number of a child's own list.
type spanLists struct {
	cells   []spanCell
	numbers numbering
}

// A spanCell is the last span of a list.
type spanCell struct{ before, start, end int32 }

func (l *spanLists) push(list, start, end int32) int32 {
	number, fresh := l.numbers.add(key{a: pack2(start, end), b: uint64(list)}, int32(len(l.cells)))
	if fresh {
		l.cells = append(l.cells, spanCell{list, start, end})
	}
	return number
}

// at counts from the end of the list.
func (l *spanLists) at(list, i int32) spanCell {
	for range i {
		list = l.cells[list].before
	}
	return l.cells[list]
}

// without drops the i-th span from the end.
func (l *spanLists) without(list, i int32) int32 {
	last := l.cells[list]
	if i == 0 {
		return last.before
	}
	return l.push(l.without(last.before, i-1), last.start, last.end)
}

// text is what a chart adds to a state's name, as in Alto's NP,0-2.
func (l *spanLists) text(list int32) string {
	if list == 0 {
		return ""
	}
	last := l.cells[list]
	return l.text(last.before) + "," + strconv.Itoa(int(last.start)) + "-" + strconv.Itoa(int(last.end))
}
