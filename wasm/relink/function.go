package main

import "slices"

// Go keeps the number of the place to go to, and the stack pointer, in the first two locals.
const (
	placeLocal = 0
	stackLocal = 1
)

// A function is Go's shape for one that has jumps:
//
//	head
//	loop
//	  block … block  local.get 0  br_table
//	  end piece 0  end piece 1  …  end piece n
//	end
//	tail
type function struct {
	head, tail []byte
	pieceOf    []int // by place number
	pieces     []piece
}

// A piece is code that is entered only at its top.
type piece struct {
	steps []step
	next  []int // the pieces that it jumps or falls to
	falls bool  // into the piece after it
	// resumes says that the runtime may re-enter the function here, with all locals lost.
	resumes bool
}

// A step is an instruction whose target, if it leaves its piece, no longer depends on the nesting.
type step struct {
	instruction
	kind   stepKind
	target int
}

type stepKind int

const (
	plain stepKind = iota
	jump           // to the piece target
	leave          // to the label target, counted from outside the loop
)

func parseFunction(body []byte) (f function, ok bool) {
	r := reader{rest: body}
	for n := r.number(); n > 0 && r.err == nil; n-- { // the locals
		r.number()
		r.byte()
	}
	for r.err == nil {
		if f.head = body[:len(body)-len(r.rest)]; r.instruction().op == opLoop {
			break
		}
	}
	count, in := 0, r.instruction()
	for ; in.op == opBlock; in = r.instruction() {
		count++
	}
	f.pieceOf = r.instruction().table
	if in.op != opLocalGet || in.operand != placeLocal || f.pieceOf == nil || r.instruction().op != opEnd {
		return f, false
	}
	f.pieces = make([]piece, count)
	for i := range f.pieces {
		if !f.parsePiece(&r, i) {
			return f, false
		}
	}
	f.tail = r.rest

	for i := range f.pieces {
		p := &f.pieces[i]
		// A goroutine sleeps in a call or before the first piece. After a recovered
		// panic it is sent to a bare call of deferreturn.
		p.resumes = i == 0 || f.pieces[i-1].endsInCall() || p.endsInCall() && !p.readsRegisters()
	}
	return f, slices.Max(f.pieceOf) < count
}

func (f *function) parsePiece(r *reader, index int) bool {
	p := &f.pieces[index]
	for depth := 0; r.err == nil; {
		s := step{instruction: r.instruction()}
		switch s.op {
		case opNop:
			continue
		case opBlock, opLoop, opIf:
			depth++
		case opEnd:
			if depth--; depth < 0 {
				stops := p.endsWith(opBr) || p.endsWith(opReturn) || p.endsWith(opUnreachable)
				if p.falls = !stops && index+1 < len(f.pieces); p.falls {
					p.next = append(p.next, index+1)
				} else if !stops {
					return p.trapAtEnd(r)
				}
				return true
			}
		case opBrTable:
			return false
		case opBr, opBrIf:
			switch loop := depth + len(f.pieces) - 1 - index; {
			case s.operand > loop:
				s.kind, s.target = leave, s.operand-loop-1
			case s.operand == loop && s.op == opBr && p.endsWith(opI32Const, opLocalSet):
				place, local := p.steps[len(p.steps)-2].operand, p.steps[len(p.steps)-1].operand
				if local != placeLocal {
					return false
				}
				s.kind, s.target = jump, f.pieceOf[min(place, len(f.pieceOf)-1)]
				p.steps, p.next = p.steps[:len(p.steps)-2], append(p.next, s.target)
			case s.operand >= depth:
				return false
			}
		}
		p.steps = append(p.steps, s)
	}
	return false
}

// trapAtEnd lets the last piece move, by giving it the trap that follows the loop.
func (p *piece) trapAtEnd(r *reader) bool {
	ahead := *r
	p.steps = append(p.steps, step{instruction: ahead.instruction()})
	return p.endsWith(opUnreachable)
}

func (p *piece) endsWith(ops ...byte) bool {
	last := p.steps[max(0, len(p.steps)-len(ops)):]
	return slices.EqualFunc(last, ops, func(s step, op byte) bool { return s.op == op })
}

// endsInCall says whether the piece ends by calling and, if the callee sleeps, unwinding.
func (p *piece) endsInCall() bool {
	return p.endsWith(opBrIf) && p.steps[len(p.steps)-1].kind == leave
}

func (p *piece) readsRegisters() bool {
	return slices.ContainsFunc(p.steps, func(s step) bool { return s.op == opLocalGet && s.operand > stackLocal })
}
