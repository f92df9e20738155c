// Package memory is a translation memory: whole sentences with the translations
// that a person gave them. A source is known only by its hash.
package memory

import (
	"maps"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
)

// BlobName is the memory's file in a model.
const BlobName = "memory.bin"

const blobKind = "memory"

// NoLink marks a token that translates none.
const NoLink = -1

// A Key stands for a source text.
type Key uint64

// KeyOf is the 64-bit FNV-1a hash of a text's bytes, with each run of spaces as one.
func KeyOf(source string) Key {
	key := Key(14695981039346656037)
	for i := range len(source) {
		if source[i] != ' ' || i == 0 || source[i-1] != ' ' {
			key = (key ^ Key(source[i])) * 1099511628211
		}
	}
	return key
}

// An Entry is the translation of one source.
type Entry struct {
	Target string
	Links  []int32 // for each token of Target, the token of the source that it translates, or NoLink
}

// Pack returns the blob of some entries.
func Pack(entries map[Key]Entry) []byte {
	var keys, counts, links []int32
	var targets []string
	for _, key := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[key]
		keys, targets = append(keys, int32(key), int32(key>>32)), append(targets, entry.Target)
		counts = append(counts, int32(len(entry.Links)))
		for _, link := range entry.Links {
			links = append(links, link+1)
		}
	}
	var w blob.Writer
	w.Column("keys", keys)
	w.Strings("targets", targets)
	w.Column("links", links)
	w.Column("links/n", counts)
	return w.Finish(blobKind)
}

// A Memory is a packed set of entries, used in place and safe for concurrent use.
type Memory struct {
	keys    blob.Column // ascending, low half first
	targets blob.Strings
	links   blob.Column
	starts  blob.Starts
}

// Open checks a blob made by Pack.
func Open(data []byte) (*Memory, error) {
	r := blob.Open(data, blobKind)
	m := &Memory{keys: r.Bits("keys"), targets: r.Strings("targets"), links: r.Column("links", 1<<16)}
	m.starts = r.Starts("links/n", 0, m.links.Len())
	r.Require(m.keys.Len() == 2*m.Len() && m.starts.Len() == m.Len(), "keys")
	return m, r.Err()
}

// Len is the number of entries.
func (m *Memory) Len() int { return m.targets.Len() }

func (m *Memory) key(i int32) Key { return Key(uint32(m.keys.At(2*i))) | Key(m.keys.At(2*i+1))<<32 }

// Find returns the entry of a source. Its links reuse the memory of dst.
func (m *Memory) Find(dst []int32, source string) (entry Entry, found bool) {
	key := KeyOf(source)
	for low, high := int32(0), int32(m.Len()); low < high; {
		switch middle := (low + high) >> 1; {
		case m.key(middle) < key:
			low = middle + 1
		case m.key(middle) > key:
			high = middle
		default:
			return m.entry(dst[:0], middle), true
		}
	}
	return Entry{Links: dst[:0]}, false
}

func (m *Memory) entry(links []int32, i int32) Entry {
	for at := m.starts[i]; at < m.starts[i+1]; at++ {
		links = append(links, m.links.At(at)-1)
	}
	return Entry{m.targets.At(i), links}
}

// Entries undoes Pack.
func (m *Memory) Entries() map[Key]Entry {
	entries := make(map[Key]Entry, m.Len())
	for i := range int32(m.Len()) {
		entries[m.key(i)] = m.entry(nil, i)
	}
	return entries
}
