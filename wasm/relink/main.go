// Relink turns the jumps in a module built by Go into real branches and loops.
//
// WebAssembly has no goto, so Go compiles every jump to "store the target's number,
// go to the top of the function, switch on the number". That costs an indirect
// branch a jump, and hides all loops from the engine's register allocator. Relink
// recovers each function's flow graph and nests it properly. The switch remains
// only for resuming a goroutine. A function of any other shape is left as it is.
// To make the download smaller, relink also joins the data segments and drops line numbers.
//
//	relink IN.wasm OUT.wasm
package main

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"log"
	"os"
)

const (
	preamble    = "\x00asm\x01\x00\x00\x00"
	codeSection = 10
	dataSection = 11
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: relink IN.wasm OUT.wasm")
	}
	module, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	module, changed, err := relink(module)
	if err == nil && changed == 0 {
		err = errors.New("no function has the shape that Go's compiler is known to give")
	}
	if err != nil {
		log.Fatalf("%s: %v", os.Args[1], err)
	}
	if err := os.WriteFile(os.Args[2], module, 0o644); err != nil {
		log.Fatal(err)
	}
}

// relink returns the module with its functions rewritten, and how many were.
func relink(module []byte) (out []byte, changed int, err error) {
	sections, ok := bytes.CutPrefix(module, []byte(preamble))
	if !ok {
		return nil, 0, errors.New("not a WebAssembly module")
	}
	out = []byte(preamble)
	for r := (reader{rest: sections}); len(r.rest) > 0; {
		id, content := r.byte(), r.take(r.number())
		switch {
		case r.err != nil:
		case id == codeSection:
			content, changed, r.err = relinkCode(content)
		case id == dataSection:
			content, r.err = mergeData(content)
		}
		if r.err != nil {
			return nil, 0, fmt.Errorf("section %d: %w", id, r.err)
		}
		out = appendSized(append(out, id), content)
	}
	return out, changed, nil
}

func relinkCode(section []byte) (out []byte, changed int, err error) {
	r := reader{rest: section}
	out = appendNumber(out, r.number())
	for len(r.rest) > 0 {
		body := r.take(r.number())
		if f, ok := parseFunction(body); ok {
			if plan, ok := f.plan(); ok {
				body = f.emit(plan)
				changed++
			}
		}
		out = appendSized(out, body)
	}
	return out, changed, r.err
}

func appendNumber(dst []byte, n int) []byte { return binary.AppendUvarint(dst, uint64(n)) }

func appendSized(dst, content []byte) []byte {
	return append(appendNumber(dst, len(content)), content...)
}
