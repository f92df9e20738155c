package blob

import (
	"strconv"
	"unsafe"
)

// Keys are numbers below 2²⁴ that ascend in runs, such as the symbols of a trie.
// Their low, middle and high bytes lie in arrays of their own: the upper ones
// change slowly, and gzip makes little of that when they are mixed with the lowest.
type Keys struct {
	planes [keyPlanes]unsafe.Pointer
	count  uint32
	mask   uint32 // hides the planes that are not stored, which point at the lowest
}

const keyPlanes = 3

func planeName(name string, plane int) string { return name + "/" + strconv.Itoa(plane) }

// Keys adds a section of keys.
func (w *Writer) Keys(name string, keys []int32) {
	var used int32
	for _, key := range keys {
		used |= key
	}
	for plane := 0; plane == 0 || used>>(8*plane) != 0; plane++ {
		if plane == keyPlanes {
			panic("blob: a key is too large")
		}
		data := make([]byte, len(keys))
		for i, key := range keys {
			data[i] = byte(key >> (8 * plane))
		}
		w.Bytes(planeName(name, plane), data)
	}
}

// Keys returns a section of keys, after checking that all are below limit.
func (r *Reader) Keys(name string, limit int) Keys {
	low := r.Bytes(planeName(name, 0))
	k := Keys{count: uint32(len(low))}
	for plane := range k.planes {
		data := low
		if plane == 0 || r.Has(planeName(name, plane)) {
			data, k.mask = r.Bytes(planeName(name, plane)), k.mask|0xff<<(8*plane)
		}
		if !r.Require(len(data) == len(low), name) {
			return Keys{}
		}
		k.planes[plane] = unsafe.Pointer(unsafe.SliceData(data))
	}
	room := int64(0) // turns negative at a key that is too large
	for i := range uintptr(k.count) {
		room |= int64(limit) - 1 - int64(k.at(i))
	}
	if !r.Require(room >= 0, name) {
		return Keys{}
	}
	return k
}

// Len is the number of keys.
func (k *Keys) Len() int { return int(k.count) }

// At returns key i.
func (k *Keys) At(i int32) int32 {
	if uint32(i) >= k.count {
		panic("blob: index out of range")
	}
	return int32(k.at(uintptr(i)))
}

func (k *Keys) at(i uintptr) uint32 {
	return (uint32(*(*byte)(unsafe.Add(k.planes[0], i))) | uint32(*(*byte)(unsafe.Add(k.planes[1], i)))<<8 |
		uint32(*(*byte)(unsafe.Add(k.planes[2], i)))<<16) & k.mask
}

// Find returns where key lies among the ascending keys [from, to), or -1.
func (k *Keys) Find(from, to, key int32) int32 {
	if uint32(from) >= uint32(to) {
		return -1
	}
	if uint32(to) > k.count {
		panic("blob: range out of bounds")
	}
	at := uintptr(from)
	n := uintptr(to - from)
	// Three probes at a time, whose cache misses overlap.
	for n > 16 {
		quarter, above := n/4, int64(key)+1
		passed := (int64(k.at(at+quarter))-above)>>63 + (int64(k.at(at+2*quarter))-above)>>63 + (int64(k.at(at+3*quarter))-above)>>63
		at += quarter * uintptr(-passed)
		n -= 3 * quarter
	}
	for n > 1 {
		half := n / 2
		// Arithmetic instead of a branch, which would be mispredicted half the time.
		at += half & uintptr((int64(k.at(at+half))-int64(key)-1)>>63)
		n -= half
	}
	if int32(k.at(at)) != key {
		return -1
	}
	return int32(at)
}
