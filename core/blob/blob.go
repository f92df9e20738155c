// Package blob is the container of every packed model: a checksummed set of named
// arrays that are used where they lie. docs/blobs.md has the layout.
package blob

import (
	"bytes"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"slices"
	"strconv"
)

// Version is the format that this release writes, and the newest that it reads.
const Version = 1

const (
	magic = "TRLG"

	// Offsets in the header. The checksum covers all that follows it.
	versionAt  = 4
	sizeAt     = 8
	checksumAt = 12
	kindAt     = 16
	sectionsAt = 28
	headerSize = 32

	// Offsets in an entry of the section table, which starts with the name.
	offsetAt  = 20
	countAt   = 24
	widthAt   = 28
	entrySize = 32

	// A column is read four bytes at a time, so that much must follow its last number.
	padding = 4

	// maxSections is far above what any blob has, and keeps the search for one short.
	maxSections = 1 << 10
)

var le = binary.LittleEndian

// A Reader hands out the sections of a blob. After the first fault it hands out
// empty ones and Err says what was wrong, so that callers check once.
type Reader struct {
	data  []byte
	table []byte
	err   error
}

// Open checks that data is a whole, undamaged blob of the given kind.
// The bytes are not copied, and must not change afterwards.
func Open(data []byte, kind string) *Reader {
	if fault := headerFault(data, kind); fault != "" {
		return &Reader{err: errors.New(fault)}
	}
	sections := int(le.Uint32(data[sectionsAt:]))
	r := &Reader{data: data, table: data[headerSize : headerSize+sections*entrySize]}
	if !r.inOrder() {
		return &Reader{err: errors.New("corrupt: the sections overlap or leave the blob")}
	}
	return r
}

// inOrder reports whether the sections lie one after another, each aligned and padded. Unsafe reads
// rest on that; and as no byte serves twice, what is built from a blob is in proportion to its size.
func (r *Reader) inOrder() bool {
	free := uint64(headerSize + len(r.table))
	for entry := range slices.Chunk(r.table, entrySize) {
		start, count, width := placeOf(entry)
		if uint64(start) < free || start%4 != 0 || width < 1 || width > 4 || count >= 1<<30 {
			return false
		}
		free = uint64(start) + uint64(count)*uint64(width) + padding
	}
	return free <= uint64(len(r.data))
}

func placeOf(entry []byte) (start, count, width uint32) {
	return le.Uint32(entry[offsetAt:]), le.Uint32(entry[countAt:]), le.Uint32(entry[widthAt:])
}

func headerFault(data []byte, kind string) string {
	if !bytes.HasPrefix(data, []byte(magic)[:min(len(magic), len(data))]) {
		return "not a Treeling blob"
	}
	if len(data) < headerSize {
		return "cut short: only " + strconv.Itoa(len(data)) + " bytes"
	}
	version, size := le.Uint32(data[versionAt:]), int(le.Uint32(data[sizeAt:]))
	switch {
	case version > Version:
		return "format " + strconv.Itoa(int(version)) + " is from a newer Treeling; this one reads up to format " + strconv.Itoa(Version)
	case len(data) < size:
		return "cut short: " + strconv.Itoa(len(data)) + " of " + strconv.Itoa(size) + " bytes"
	case len(data) > size || version == 0 || checksumOf(data) != Checksum(data):
		return "corrupt: the checksum does not match"
	case string(unpadded(data[kindAt:sectionsAt])) != kind:
		return "not a blob of kind " + kind
	case uint64(le.Uint32(data[sectionsAt:])) > min(maxSections, uint64(size-headerSize)/entrySize):
		return "corrupt: the section table is too long"
	}
	return ""
}

// checksumOf works in slices, because a browser optimises a function only between calls to it.
func checksumOf(data []byte) (sum uint32) {
	for slice := range slices.Chunk(data[kindAt:], 32<<10) {
		sum = crc32.Update(sum, crc32.IEEETable, slice)
	}
	return sum
}

// Checksum is the one that a blob's header states. It tells blobs apart.
func Checksum(data []byte) uint32 {
	if len(data) < headerSize {
		return 0
	}
	return le.Uint32(data[checksumAt:])
}

func unpadded(field []byte) []byte { return bytes.TrimRight(field, "\x00") }

// Err is the first fault that the Reader met or was told of.
func (r *Reader) Err() error { return r.err }

// Require records that a section is damaged unless ok, and reports whether all is well so far.
func (r *Reader) Require(ok bool, section string) bool {
	if !ok && r.err == nil {
		r.err = Misfit(section)
	}
	return r.err == nil
}

// A SizeError is how a host says that a blob is there but spoilt, so that an optional one is not taken for absent.
type SizeError string

func (e SizeError) Error() string { return string(e) }

// Misfit is the error for a damaged section.
func Misfit(section string) error {
	return errors.New("corrupt: section " + section + " is missing or does not fit the others")
}

func (r *Reader) entry(name string) []byte {
	for table := r.table; len(table) > 0; table = table[entrySize:] {
		if string(unpadded(table[:offsetAt])) == name {
			return table[:entrySize]
		}
	}
	return nil
}

// Has reports whether an optional section is there.
func (r *Reader) Has(name string) bool { return r.entry(name) != nil }

// section returns count elements of width bytes each; padding follows within the slice's capacity.
func (r *Reader) section(name string) (data []byte, count, width uint32) {
	entry := r.entry(name)
	if !r.Require(entry != nil, name) {
		return nil, 0, 0
	}
	start, count, width := placeOf(entry)
	return r.data[start:][:count*width], count, width
}

// Bytes returns a section of plain bytes.
func (r *Reader) Bytes(name string) []byte {
	data, _, _ := r.section(name)
	return data
}
