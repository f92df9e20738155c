// Package guess finds what a word that has no rule may mean: another form or
// spelling of a known word, a compound of known words, or a cognate. All that it
// knows of a language is learnt, by train/analogy. docs/unknown-words.md describes it.
package guess

import (
	"math"

	"github.com/treeling-mt/treeling/core/blob"
)

// BlobName is the file that holds a Model.
const BlobName = "guess.bin"

const blobKind = "guess"

// maxJoints is well above what training keeps. The time to split a word grows with its cube.
const maxJoints = 32

// A Model is a packed Table. It names words by their spelling, so it serves any grammar of its languages.
type Model struct {
	endings, spellings, cognates, targetEndings trie
	inflections                                 lists // by entry of endings
	respellings, joints                         lists // one list each
	parts                                       blob.Column
	names                                       blob.Strings
}

// Open checks a blob. The bytes are used in place.
func Open(data []byte) (*Model, error) {
	r := blob.Open(data, blobKind)
	m := &Model{
		endings: openTrie(r, "ending"), spellings: openTrie(r, "spell"), cognates: openTrie(r, "cognate"), targetEndings: openTrie(r, "target"),
		inflections: openLists(r, "inflect"), respellings: openLists(r, "respell"), joints: openLists(r, "joint"),
		parts: r.Column("parts", chanceCodes), names: r.Strings("names"),
	}
	r.Require(m.inflections.starts.Len() == m.endings.edits.Len(), "inflect")
	r.Require(m.respellings.starts.Len() == 1 && m.joints.starts.Len() == 1 && m.parts.Len() == LongPart+1, "parts")
	r.Require(m.joints.edits.Len() <= maxJoints, "joint")
	return m, r.Err()
}

// KeepsName reports whether every rule that reads this word writes it unchanged.
func (m *Model) KeepsName(key []byte) bool {
	for i := range int32(m.names.Len()) {
		if m.names.At(i) == string(key) {
			return true
		}
	}
	return false
}

// lists are numbered lists of edits.
type lists struct {
	starts         blob.Starts
	edits, chances blob.Column
	texts          blob.Strings // the two sides of each distinct edit
}

func openLists(r *blob.Reader, name string) (l lists) {
	l.texts = r.Strings(name + ".texts")
	l.edits, l.chances = r.Column(name, l.texts.Len()/2), r.Column(name+".chances", chanceCodes)
	l.starts = r.Starts(name+"/n", 0, l.edits.Len())
	r.Require(l.chances.Len() == l.edits.Len(), name)
	return l
}

func (l *lists) at(entry int32) Edit {
	edit := 2 * l.edits.At(entry)
	return Edit{l.texts.At(edit), l.texts.At(edit + 1), chanceOf(l.chances.At(entry))}
}

// A trie has a list for each node. Node 0 is the root, and the others follow breadth first.
type trie struct {
	lists
	letters  blob.Keys
	children blob.Starts
}

func openTrie(r *blob.Reader, name string) trie {
	t := trie{lists: openLists(r, name), letters: r.Keys(name+".letters", 1<<8)}
	t.children = r.Starts(name+".children", 1, t.letters.Len())
	r.Require(t.letters.Len() > 0 && t.children.Len() == t.letters.Len() && t.starts.Len() == t.letters.Len(), name)
	return t
}

// child returns a negative number if there is none.
func (t *trie) child(node int32, letter byte) int32 {
	return t.letters.Find(t.children[node], t.children[node+1], int32(letter))
}

// A chance is stored as the top bits of its float32, counted down from 1: four steps to a halving.
const (
	chanceCodes = 64
	chanceShift = 21
	oneBits     = 127 << 23
)

func chanceOf(code int32) float32 { return math.Float32frombits(uint32(oneBits - code<<chanceShift)) }

// Log is within 0.03 of log10, and unlike math.Log10 the same on every processor.
func Log(chance float32) float32 {
	return float32(int32(math.Float32bits(chance))-oneBits) * (math.Ln2 / math.Ln10 / (1 << 23))
}
