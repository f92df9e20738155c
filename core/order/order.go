// Package order reads in a source sentence where its translation will change the
// order of its phrases. Rules know such changes only for words that were seen
// making them; this small network knows them for any noun and adjective, or verb and object.
//
// It answers two questions. Do the neighbouring phrases [from, mid) and [mid, to)
// swap places (Xiong, Liu and Lin 2006)? And is a place between two words a cut, which nothing crosses?
package order

import "github.com/treeling-mt/treeling/core/blob"

// BlobName is the network's file in a model.
const BlobName = "order.bin"

const (
	blobKind = "order"

	// MaxSpan is the most words in two phrases that swap.
	MaxSpan = 16
	// Width is the size of a word's vector.
	Width = 8
	// Hidden is the size of the hidden layer.
	Hidden = 24
)

// A Vector describes a word.
type Vector [Width]float32

// A Layer holds the inputs of the hidden units.
type Layer [Hidden]float32

// A Role is what a place between two words is asked about. The hidden layer of a
// swap is the sum of its three places' parts, so each part is computed once a sentence.
type Role int

// The roles. Left and Right are sums over all the words before the place: a phrase's words are the difference of two.
const (
	From Role = iota
	Mid
	To
	Cut
	Left
	Right
	Roles
)

// An Input is a word, counted from a place, that feeds a role. Offset 0 follows the place.
type Input struct {
	Role   Role
	Offset int
}

// Inputs lists them all.
var Inputs = [...]Input{
	{From, -1}, {From, 0}, {Mid, -2}, {Mid, -1}, {Mid, 0}, {Mid, 1}, {To, -1}, {To, 0},
	{Cut, -2}, {Cut, -1}, {Cut, 0}, {Cut, 1}, {Left, -1}, {Right, -1},
}

// A Network holds the weights.
type Network struct {
	Words    []Vector // by hash; a power of two
	Matrices [len(Inputs)][Hidden]Vector
	Lengths  [MaxSpan][MaxSpan]Layer // by the lengths of the two phrases; [0][0] is the bias of cuts
	Swap     Layer
	Cut      Layer
	Biases   [2]float32 // of a swap and of a cut
}

// A Word is the hashes of a word and of two of its endings, which stand in for its part of speech.
type Word [3]uint32

// WordOf hashes a model's source word.
func WordOf[T string | []byte](key T) (w Word) {
	hash := uint32(0x811c9dc5)
	for length := 1; length <= len(key); length++ {
		hash = (hash ^ uint32(key[len(key)-length])) * 0x9e3779b1
		hash ^= hash >> 15
		if length <= 2 {
			w[1] = hash
		}
		if length <= 4 {
			w[2] = hash
		}
	}
	w[0] = hash * 0x85ebca6b >> 7
	return w
}

// Row returns the vector that one of a word's hashes selects.
func (n *Network) Row(hash uint32) *Vector { return &n.Words[hash&uint32(len(n.Words)-1)] }

// Weights calls visit with every array of weights, and whether it belongs to Words.
func (n *Network) Weights(visit func(weights []float32, ofWords bool)) {
	for i := range n.Words {
		visit(n.Words[i][:], true)
	}
	for i := range n.Matrices {
		for j := range Hidden {
			visit(n.Matrices[i][j][:], false)
		}
	}
	for i := range MaxSpan * MaxSpan {
		visit(n.Lengths[i/MaxSpan][i%MaxSpan][:], false)
	}
	visit(n.Swap[:], false)
	visit(n.Cut[:], false)
	visit(n.Biases[:], false)
}

// Pack returns the network's blob, with its weights rounded.
func (n *Network) Pack() []byte {
	var words, rest []float32
	n.Weights(func(weights []float32, ofWords bool) {
		for _, weight := range weights {
			if ofWords {
				words = append(words, blob.Quantise(float64(weight), 1.0/8))
			} else {
				rest = append(rest, blob.Quantise(float64(weight), 1.0/128))
			}
		}
	})
	var w blob.Writer
	w.Floats("words", words)
	w.Floats("layers", rest)
	return w.Finish(blobKind)
}

// Open checks a blob made by Pack and returns the network in it.
func Open(data []byte) (*Network, error) {
	r := blob.Open(data, blobKind)
	words, rest := r.SmallFloats("words"), r.SmallFloats("layers")
	rows := words.Len() / Width
	r.Require(rows > 0 && rows&(rows-1) == 0 && words.Len() == rows*Width, "words")
	if !r.Require(rest.Len() == (len(Inputs)*Width+MaxSpan*MaxSpan+2)*Hidden+2, "layers") {
		return nil, r.Err()
	}
	n := &Network{Words: make([]Vector, rows)}
	var word, other int32
	n.Weights(func(weights []float32, ofWords bool) {
		source, next := &rest, &other
		if ofWords {
			source, next = &words, &word
		}
		for i := range weights {
			weights[i] = float32(source.At(*next))
			*next++
		}
	})
	return n, nil
}
