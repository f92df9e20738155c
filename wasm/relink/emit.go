package main

import (
	"maps"
	"slices"
)

// unnamed labels a block that no jump between pieces aims at.
const unnamed = -1

// An emitter writes a function by its plan. The place local is zero except on the
// way to a resumed piece, so a loop pays one test for resuming, and only if it calls.
type emitter struct {
	*function
	code   []byte
	labels []int // for each open block, the piece that a branch to it reaches
}

func (f *function) emit(plan []node) []byte {
	e := emitter{function: f, code: slices.Clone(f.head)}
	e.nodes(plan)
	return append(e.code, f.tail...)
}

func (e *emitter) nodes(nodes []node) {
	for _, n := range slices.Backward(nodes[1:]) {
		e.open(opBlock, n.piece)
	}
	e.resume(nodes)
	for i, n := range nodes {
		if i > 0 {
			e.close()
		}
		if n.loop == nil {
			e.piece(n.piece, i+1 < len(nodes) && nodes[i+1].piece == n.piece+1)
			continue
		}
		e.open(opLoop, n.piece)
		e.nodes(n.loop)
		e.close()
	}
}

// resume writes the switch that leads a resumed goroutine to the node that holds its place.
func (e *emitter) resume(nodes []node) {
	holder := map[int]int{} // by piece
	var collect func(n node, outermost int)
	collect = func(n node, outermost int) {
		if e.pieces[n.piece].resumes {
			holder[n.piece] = outermost
		}
		for _, inner := range n.loop {
			collect(inner, outermost)
		}
	}
	for _, n := range nodes {
		collect(n, n.piece)
	}
	if !slices.ContainsFunc(slices.Collect(maps.Keys(holder)), func(piece int) bool { return piece != nodes[0].piece }) {
		return
	}
	held := func(piece int) bool { _, ok := holder[piece]; return ok }
	first, last := max(0, slices.IndexFunc(e.pieceOf, held)), len(e.pieceOf)-1
	for last > first && !held(e.pieceOf[last]) {
		last--
	}

	e.code = append(e.code, opLocalGet, placeLocal)
	e.open(opIf, nodes[0].piece)
	e.open(opBlock, unnamed)
	e.code = append(e.code, opLocalGet, placeLocal)
	if first > 0 {
		// Three bytes hold any place as a signed number.
		e.code = append(e.code, opI32Const, byte(first)|0x80, byte(first>>7)|0x80, byte(first>>14), opI32Sub)
	}
	e.code = appendNumber(append(e.code, opBrTable), last-first)
	for _, piece := range e.pieceOf[first : last+1] {
		label := unnamed // a place where no goroutine can sleep traps
		if held(piece) {
			label = holder[piece]
		}
		e.code = appendNumber(e.code, e.depth(label))
	}
	e.close()
	e.code = append(e.code, opUnreachable)
	e.close()
}

// piece writes a piece; adjacent says that the one it may fall into is written next.
func (e *emitter) piece(index int, adjacent bool) {
	p := &e.pieces[index]
	if p.resumes {
		e.code = append(e.code, opI32Const, 0, opLocalSet, placeLocal)
	}
	for i := 0; i < len(p.steps); i++ {
		switch s := p.steps[i]; {
		case s.op == opIf && p.steps[i+1].kind == jump && p.steps[i+2].op == opEnd:
			e.branch(opBrIf, e.depth(p.steps[i+1].target))
			i += 2
		case s.kind == jump:
			e.branch(opBr, e.depth(s.target))
		case s.kind == leave:
			e.branch(s.op, len(e.labels)+s.target)
		case s.op == opEnd:
			e.close()
		default:
			if s.op >= opBlock && s.op <= opIf {
				e.labels = append(e.labels, unnamed)
			}
			e.code = append(e.code, s.bytes...)
		}
	}
	if p.falls && !adjacent {
		e.branch(opBr, e.depth(index+1))
	}
}

func (e *emitter) open(op byte, label int) {
	e.code, e.labels = append(e.code, op, noResult), append(e.labels, label)
}

func (e *emitter) close() {
	e.code, e.labels = append(e.code, opEnd), e.labels[:len(e.labels)-1]
}

func (e *emitter) branch(op byte, depth int) { e.code = appendNumber(append(e.code, op), depth) }

func (e *emitter) depth(label int) int {
	for i, open := range slices.Backward(e.labels) {
		if open == label {
			return len(e.labels) - 1 - i
		}
	}
	panic("the plan has a jump that no open block serves")
}
