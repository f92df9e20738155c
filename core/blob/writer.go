package blob

import (
	"maps"
	"math"
	"math/bits"
	"slices"
)

// A Writer collects the sections of a blob.
type Writer struct {
	sections []section
}

type section struct {
	name  string
	data  []byte
	width int
}

// Bytes adds a section of plain bytes.
func (w *Writer) Bytes(name string, data []byte) { w.add(name, data, 1) }

func (w *Writer) add(name string, data []byte, width int) {
	if len(name) > offsetAt {
		panic("blob: section name too long: " + name)
	}
	w.sections = append(w.sections, section{name, data, width})
}

// Column adds numbers, to be read with Reader.Column or, if they are lengths, Reader.Starts.
func (w *Writer) Column(name string, numbers []int32) {
	var used uint32 = 1
	for _, n := range numbers {
		used |= uint32(n)
	}
	width := (bits.Len32(used) + 7) / 8
	data := make([]byte, len(numbers)*width+padding)
	for i, n := range numbers {
		le.PutUint32(data[i*width:], uint32(n))
	}
	w.add(name, data[:len(numbers)*width], width)
}

// Floats adds real numbers exactly. The fewer distinct values, the smaller: see Quantise.
func (w *Writer) Floats(name string, numbers []float32) {
	const maxCodes = 1 << 12
	codeOf := map[float32]int32{}
	for _, n := range numbers {
		if codeOf[n] = 0; len(codeOf) > maxCodes {
			w.addValues(name, numbers)
			return
		}
	}
	values := slices.Sorted(maps.Keys(codeOf))
	for code, value := range values {
		codeOf[value] = int32(code)
	}
	codes := make([]int32, len(numbers))
	for i, n := range numbers {
		codes[i] = codeOf[n]
	}
	w.addValues(name, values)
	w.Column(name, codes)
}

func (w *Writer) addValues(name string, values []float32) {
	table := make([]byte, 0, 4*len(values))
	for _, value := range values {
		if value == 0 {
			value = 0 // never -0
		}
		table = le.AppendUint32(table, math.Float32bits(value))
	}
	w.add(name+valuesSuffix, table, 4)
}

// Quantise rounds to a multiple of step, or not at all if step is 0. An even grid
// is the best choice here, because gzip gives the common values the short codes.
func Quantise(value, step float64) float32 {
	if step > 0 {
		value = math.Round(value/step) * step
	}
	return float32(max(-math.MaxFloat32, min(value, math.MaxFloat32)))
}

// Strings adds strings.
func (w *Writer) Strings(name string, all []string) {
	var text []byte
	lengths := make([]int32, len(all))
	for i, s := range all {
		text = append(text, s...)
		lengths[i] = int32(len(s))
	}
	w.Bytes(name, text)
	w.Column(name+lengthsSuffix, lengths)
}

// Finish returns the blob.
func (w *Writer) Finish(kind string) []byte {
	data := make([]byte, headerSize+len(w.sections)*entrySize)
	for i, s := range w.sections {
		entry := data[headerSize+i*entrySize:]
		copy(entry, s.name)
		le.PutUint32(entry[offsetAt:], uint32(len(data)))
		le.PutUint32(entry[countAt:], uint32(len(s.data)/s.width))
		le.PutUint32(entry[widthAt:], uint32(s.width))
		data = append(data, s.data...)
		data = append(data, make([]byte, padding+(-len(data)&3))...)
	}
	copy(data, magic)
	copy(data[kindAt:sectionsAt], kind)
	le.PutUint32(data[versionAt:], Version)
	le.PutUint32(data[sizeAt:], uint32(len(data)))
	le.PutUint32(data[sectionsAt:], uint32(len(w.sections)))
	le.PutUint32(data[checksumAt:], checksumOf(data))
	return data
}

// ColumnOf returns numbers as a Column.
func ColumnOf(numbers []int32) Column {
	var w Writer
	w.Column("", numbers)
	return Open(w.Finish(""), "").Bits("")
}
