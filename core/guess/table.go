package guess

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/treeling-mt/treeling/core/blob"
)

// An Edit replaces some letters. Chance is how often that proved right in training.
type Edit struct {
	Old, New string
	Chance   float32
}

// An Ending is an edit that leads from the end of a word to that of a related word.
type Ending struct {
	Edit // Chance is that of both having the same translation
	// Inflections lead back from the related word's translation. In them Stem stands
	// for what stays: "*e" to "would *e", or to "*ing".
	Inflections []Edit
}

// A Table is all that is learnt about unknown words.
type Table struct {
	Endings []Ending
	// Spellings lists, by the start of a Context, how a cognate is spelt from there on. An empty edit keeps the letter.
	Spellings map[string][]Edit
	// Cognates gives, by the end of a word, the chance that it has a cognate at all.
	Cognates map[string]float32
	// TargetEndings are the usual last TargetEnding bytes of target words.
	TargetEndings []string
	// Respellings lead to the same word in another spelling, from anywhere in it.
	Respellings []Edit
	// Joints lead from the end of a compound's part to that of the word. Their chances are relative to the best.
	Joints []Edit
	// Parts is the chance that a split is right, by the length of its shortest part.
	Parts [LongPart + 1]float32
	// Names are the keys of the given names that every rule keeps.
	Names []string
}

// What training and guessing agree on. Lengths are in bytes.
const (
	Stem         = "*"
	End          = '$' // follows a word whose spelling is edited
	ShortestStem = 4
	ShortestPart = 3
	LongPart     = 8 // longer parts are no surer
	LongestWord  = 40
	TargetEnding = 5
)

// RankWeight is the trust in a word's best translation for rank 0, and in its next ones.
func RankWeight(rank int) float32 { return [Translations]float32{1, 0.5, 0.25}[rank] }

// Translations is how many of a word's translations are inflected.
const Translations = 3

const contextLength = 10

func contextOffsets() [contextLength]int { return [...]int{0, 1, 2, -1, 3, 4, -2, 5, 6, -3} }

// Context returns the bytes around a place in a word, the most telling first.
func Context(word []byte, at int) (context [contextLength]byte) {
	for i, offset := range contextOffsets() {
		if context[i] = End; at+offset >= 0 && at+offset < len(word) {
			context[i] = word[at+offset]
		}
	}
	return context
}

// Fits reports whether these letters may stand at a place whose Context starts so.
func Fits(context, letters string) bool {
	for i, offset := range contextOffsets() {
		if i < len(context) && offset >= 0 && offset < len(letters) && letters[offset] != context[i] {
			return false
		}
	}
	return true
}

// Pack returns the blob that Open reads.
func (t *Table) Pack() []byte {
	var w blob.Writer
	endings, inflections := map[string][]Edit{}, map[string][][]Edit{}
	for _, e := range t.Endings {
		key := reversed(e.Old)
		endings[key], inflections[key] = append(endings[key], e.Edit), append(inflections[key], e.Inflections)
	}
	var byEntry [][]Edit
	for _, key := range writeTrie(&w, "ending", endings) {
		byEntry = append(byEntry, inflections[key]...)
	}
	writeLists(&w, "inflect", byEntry...)
	writeTrie(&w, "spell", t.Spellings)
	cognates := map[string][]Edit{}
	for ending, chance := range t.Cognates {
		cognates[reversed(ending)] = []Edit{{Chance: chance}}
	}
	writeTrie(&w, "cognate", cognates)
	targetEndings := map[string][]Edit{}
	for _, ending := range t.TargetEndings {
		targetEndings[ending] = nil
	}
	writeTrie(&w, "target", targetEndings)
	writeLists(&w, "respell", t.Respellings)
	writeLists(&w, "joint", t.Joints)
	var parts []int32
	for _, chance := range t.Parts {
		parts = append(parts, codeOf(chance))
	}
	w.Column("parts", parts)
	w.Strings("names", t.Names)
	return w.Finish(blobKind)
}

func reversed(s string) string {
	b := []byte(s)
	slices.Reverse(b)
	return string(b)
}

func codeOf(chance float32) int32 {
	return min((oneBits-int32(math.Float32bits(min(chance, 1)))+1<<(chanceShift-1))>>chanceShift, chanceCodes-1)
}

// writeTrie returns the keys of the nodes, in their order.
func writeTrie(w *blob.Writer, name string, byKey map[string][]Edit) []string {
	children := map[string]int32{"": 0}
	for key := range byKey {
		for n := range len(key) {
			children[key[:n+1]] = 0
		}
	}
	keys := slices.SortedFunc(maps.Keys(children), func(a, b string) int { return cmp.Or(len(a)-len(b), cmp.Compare(a, b)) })
	letters, counts, all := make([]int32, len(keys)), make([]int32, len(keys)), make([][]Edit, len(keys))
	for i, key := range slices.Backward(keys) {
		if counts[i], all[i] = children[key], byKey[key]; key != "" {
			letters[i] = int32(key[len(key)-1])
			children[key[:len(key)-1]]++
		}
	}
	w.Keys(name+".letters", letters)
	w.Column(name+".children", counts)
	writeLists(w, name, all...)
	return keys
}

func writeLists(w *blob.Writer, name string, all ...[]Edit) {
	var lengths, edits, chances []int32
	var texts []string
	numbers := map[[2]string]int32{}
	for _, list := range all {
		lengths = append(lengths, int32(len(list)))
		for _, e := range list {
			sides := [2]string{e.Old, e.New}
			if _, ok := numbers[sides]; !ok {
				numbers[sides], texts = int32(len(numbers)), append(texts, e.Old, e.New)
			}
			edits, chances = append(edits, numbers[sides]), append(chances, codeOf(e.Chance))
		}
	}
	w.Strings(name+".texts", texts)
	w.Column(name, edits)
	w.Column(name+".chances", chances)
	w.Column(name+"/n", lengths)
}
