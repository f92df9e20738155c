package blob

import (
	"math"
	"unsafe"
)

// A Column is an array of numbers that take one to four bytes each, as their
// largest needs. Reading one is a load and a mask on a little-endian machine.
type Column struct {
	data  unsafe.Pointer
	count uint32
	width uint32
	mask  uint32
}

// Column returns a section of numbers, after checking that all are below limit.
func (r *Reader) Column(name string, limit int) Column {
	c := r.Bits(name)
	if !r.Require(c.allBelow(uint64(max(limit, 0))), name) {
		return Column{}
	}
	return c
}

// Bits returns a section of numbers of which any value is valid.
func (r *Reader) Bits(name string) Column {
	data, count, width := r.section(name)
	return Column{unsafe.Pointer(unsafe.SliceData(data)), count, width, uint32(uint64(1)<<(8*width) - 1)}
}

// Len is the number of elements.
func (c *Column) Len() int { return int(c.count) }

// At returns element i.
func (c *Column) At(i int32) int32 {
	if uint32(i) >= c.count {
		panic("blob: index out of range")
	}
	return int32(c.at(uint32(i)))
}

func (c *Column) at(i uint32) uint32 {
	return *(*uint32)(unsafe.Add(c.data, uintptr(i)*uintptr(c.width))) & c.mask
}

// allBelow checks as many elements at once as fit in eight bytes, since this pass is much of the
// time to a first translation. Adding 1+mask-limit to an element carries out of it unless it is below limit.
func (c *Column) allBelow(limit uint64) bool {
	if c.count == 0 || limit > uint64(c.mask) {
		return true
	}
	lanes := 8 / c.width
	var add, tops, carries uint64
	for lane := range lanes {
		add |= (1 + uint64(c.mask) - limit) << (8 * c.width * lane)
		tops |= (1 + uint64(c.mask)) / 2 << (8 * c.width * lane)
	}
	rest := c.count % lanes
	data, stride := c.data, uintptr(lanes*c.width)
	for at, end := uintptr(0), uintptr(c.count-rest)*uintptr(c.width); at < end; at += stride {
		x := *(*uint64)(unsafe.Add(data, at))
		carries |= x&add | (x|add)&(x&^tops+add&^tops)
	}
	for i := c.count - rest; i < c.count; i++ {
		if uint64(c.at(i)) >= limit {
			return false
		}
	}
	return limit > 0 && carries&tops == 0
}

// Starts cuts an array into consecutive runs: run i is [s[i], s[i+1]).
type Starts []int32

// Starts returns the runs that fill [first, end). A blob holds their lengths,
// which compress far better than offsets; the pass that checks them sums them.
func (r *Reader) Starts(name string, first, end int) Starts {
	lengths := r.Bits(name)
	starts := make(Starts, lengths.count+1)
	sum, at := uint64(first), lengths.data
	for i := range starts[:lengths.count] {
		starts[i] = int32(sum)
		sum += uint64(*(*uint32)(at) & lengths.mask)
		at = unsafe.Add(at, lengths.width)
	}
	starts[lengths.count] = int32(sum)
	if !r.Require(sum == uint64(end), name) {
		return Starts{0}
	}
	return starts
}

// Len is the number of runs.
func (s Starts) Len() int { return len(s) - 1 }

// Floats is an array of real numbers, each a code into a table of the values in use.
// If those are many, the codes would only add a cache miss, and the table is the array.
type Floats struct {
	codes  Column
	values []float32
}

// Floats returns a section of real numbers, after checking that all are finite.
func (r *Reader) Floats(name string) Floats { return r.floats(name, math.MaxFloat32) }

// SmallFloats is Floats for arithmetic in float32: sums of products of four such numbers stay finite.
func (r *Reader) SmallFloats(name string) Floats { return r.floats(name, 1<<14) }

func (r *Reader) floats(name string, limit float64) Floats {
	data, count, width := r.section(name + valuesSuffix)
	if !r.Require(width == 4, name) {
		return Floats{}
	}
	values := unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(data))), count)
	for _, value := range values {
		if !r.Require(math.Abs(float64(value)) <= limit, name) {
			return Floats{}
		}
	}
	if !r.Has(name) {
		return Floats{values: values}
	}
	return Floats{r.Column(name, len(values)), values}
}

const valuesSuffix = "/v"

// Len is the number of elements.
func (f *Floats) Len() int {
	if f.codes.width == 0 {
		return len(f.values)
	}
	return f.codes.Len()
}

// At returns element i.
func (f *Floats) At(i int32) float64 {
	if f.codes.width != 0 {
		i = f.codes.At(i)
	}
	return float64(f.values[i])
}

// Strings is an array of strings.
type Strings struct {
	text   string
	starts Starts
}

// Strings returns a section of strings.
func (r *Reader) Strings(name string) Strings {
	text := r.Bytes(name)
	return Strings{unsafe.String(unsafe.SliceData(text), len(text)), r.Starts(name+lengthsSuffix, 0, len(text))}
}

const lengthsSuffix = "/n"

// Len is the number of strings.
func (s *Strings) Len() int { return s.starts.Len() }

// At returns string i.
func (s *Strings) At(i int32) string { return s.text[s.starts[i]:s.starts[i+1]] }

// All lists the strings.
func (s *Strings) All() []string {
	all := make([]string, s.Len())
	for i := range all {
		all[i] = s.At(int32(i))
	}
	return all
}
