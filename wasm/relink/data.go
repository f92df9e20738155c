package main

// mergeData joins a data section's segments into one. Go's linker cuts the data at
// every run of zeros, and the 30,000 addresses that this takes compress far worse than the zeros.
func mergeData(section []byte) ([]byte, error) {
	const active, constant, end = 0x00, 0x41, 0x0b
	r := reader{rest: section}
	var memory []byte
	for range r.number() {
		ok := r.byte() == active && r.byte() == constant
		address := r.number()
		if !ok || r.byte() != end || address > 1<<28 {
			r.fail()
			break
		}
		segment := r.take(r.number())
		memory = append(memory, make([]byte, max(0, address+len(segment)-len(memory)))...)
		copy(memory[address:], segment)
	}
	stripLines(memory)
	return appendSized([]byte{1, active, constant, 0, end}, memory), r.err
}
