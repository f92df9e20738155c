// Package order trains the network of core/order on word-aligned text, by stochastic gradient descent.
package order

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/progress"
)

const (
	mostWords  = 10_000_000 // that are read, counting each pass
	mostPasses = 4

	// The rate falls evenly from firstRate to nothing. A rare word's vector has few
	// chances to learn, and the layers' weights take part in every example.
	firstRate           = 0.02
	wordRate, layerRate = 3, 0.2
	negligible          = 2e-3

	// Nearly all pairs of neighbouring spans do not swap, so only one of this many is learnt from.
	negativeShare = 12

	rowBytes = 3 // gzipped
)

// Learn returns the network for the source side of an aligned corpus, in about maxBytes or fewer.
func Learn(c align.Corpus, links [][]align.Link, maxBytes int, p progress.Reporter) *order.Network {
	random := rand.New(rand.NewPCG(1, 2))
	var sentences []int
	size := 0
	for i, sentence := range c.Source {
		if len(sentence) > 1 && len(links[i]) > 1 {
			sentences, size = append(sentences, i), size+len(sentence)
		}
	}
	hashed := make([]order.Word, len(c.SourceWords))
	for i, word := range c.SourceWords {
		hashed[i] = order.WordOf(word)
	}

	l := learner{network: newNetwork(min(size/16, maxBytes/rowBytes), random), random: random}
	total := min(mostWords, mostPasses*size)
	advance := p.Begin("learning word order", total)
	var words []order.Word
	for done := 0; done < total; {
		i := sentences[random.IntN(len(sentences))]
		words = words[:0]
		for _, word := range c.Source[i] {
			words = append(words, hashed[word])
		}
		l.example.reset(len(words), links[i])
		l.learn(words, firstRate*float32(total-done)/float32(total))
		advance(min(len(words), total-done))
		done += len(words)
	}
	l.network.Biases[0] -= float32(math.Log(negativeShare))
	return l.network
}

func newNetwork(mostRows int, random *rand.Rand) *order.Network {
	rows := 256
	for 2*rows <= mostRows {
		rows *= 2
	}
	n := &order.Network{Words: make([]order.Vector, rows)}
	// Words start at zero, so that those which are never seen say nothing and pack into nothing.
	n.Weights(func(weights []float32, ofWords bool) {
		for i := 0; i < len(weights) && !ofWords; i++ {
			weights[i] = 0.6 * (random.Float32() - 0.5)
		}
	})
	for k, input := range order.Inputs {
		if input.Role >= order.Left {
			n.Matrices[k] = [order.Hidden]order.Vector{}
		}
	}
	return n
}

type learner struct {
	network *order.Network
	random  *rand.Rand
	reading order.Reading
	example example

	// The steps that the sentence asks for, before the rate.
	places  [][order.Roles]order.Layer
	vectors []order.Vector
}

func (l *learner) learn(words []order.Word, rate float32) {
	n, e := l.network, &l.example
	l.reading.Read(n, words)
	l.places = slices.Grow(l.places[:0], len(words)+1)[:len(words)+1]
	clear(l.places)
	var hidden order.Layer
	for mid := 1; mid < len(words); mid++ {
		miss := l.output(&hidden, l.reading.Cut(&hidden, mid), e.isCut(mid), &n.Cut, &n.Lengths[0][0], rate)
		n.Biases[1] += rate * miss
		add(&l.places[mid][order.Cut], &hidden, 1)
		for from := max(0, mid+1-order.MaxSpan); from < mid; from++ {
			for to := mid + 1; to <= min(len(words), from+order.MaxSpan); to++ {
				if swaps := e.swaps(from, mid, to); swaps || l.random.Uint32()%negativeShare == 0 {
					miss := l.output(&hidden, l.reading.Swap(&hidden, from, mid, to), swaps, &n.Swap, &n.Lengths[mid-from][to-mid], rate)
					n.Biases[0] += rate * miss
					add(&l.places[from][order.From], &hidden, 1)
					add(&l.places[mid][order.Mid], &hidden, 1)
					add(&l.places[to][order.To], &hidden, 1)
				}
			}
		}
	}
	l.propagate(rate)
}

// output takes a step on the logistic loss in the last layer, and turns hidden into the step for its inputs.
func (l *learner) output(hidden *order.Layer, logOdds float32, truth bool, weights, bias *order.Layer, rate float32) (miss float32) {
	miss = -float32(1 / (1 + math.Exp(-float64(logOdds))))
	if truth {
		miss++
	}
	for i, x := range hidden {
		if hidden[i] = 0; x > 0 {
			hidden[i] = miss * weights[i]
			weights[i] += rate * layerRate * miss * x
			bias[i] += rate * hidden[i]
		}
	}
	return miss
}

func add(sum, step *order.Layer, scale float32) {
	for i := range sum {
		sum[i] += scale * step[i]
	}
}

// propagate passes the places' steps down to the matrices and the words.
func (l *learner) propagate(rate float32) {
	n, r := l.network, &l.reading
	l.vectors = slices.Grow(l.vectors[:0], len(r.Vectors))[:len(r.Vectors)]
	clear(l.vectors)
	var left, right order.Layer
	for place := len(l.places) - 1; place >= 0; place-- {
		parts := &l.places[place]
		add(&left, &parts[order.Mid], 1)
		add(&left, &parts[order.From], -1)
		add(&right, &parts[order.To], 1)
		add(&right, &parts[order.Mid], -1)
		parts[order.Left], parts[order.Right] = left, right
		for k, input := range &order.Inputs {
			at := order.Padding + place + input.Offset
			v, step := &r.Vectors[at], &l.vectors[at]
			for i, g := range &parts[input.Role] {
				if g > -negligible && g < negligible {
					continue
				}
				row, scaled := &n.Matrices[k][i], rate*layerRate*g
				for j := range row {
					step[j] += g * row[j]
					row[j] += scaled * v[j]
				}
			}
		}
	}
	for at, word := range r.Words {
		for _, hash := range word {
			row := n.Row(hash)
			for j, step := range &l.vectors[at] {
				row[j] += rate * wordRate * max(-1, min(step, 1))
			}
		}
	}
}
