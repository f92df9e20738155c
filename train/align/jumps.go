package align

import "math"

// A jump is the distance from one word's link to the next word's. Jumps longer
// than reach share a bucket for each sign.
const (
	reach   = 5
	buckets = 2*reach + 3
	noJump  = -1
)

func bucket(jump int) int { return min(max(jump+reach+1, 0), buckets-1) }

// The three words that bear on a jump. That adjectives swap with their nouns,
// or that "del" takes two links, is learnt here.
const (
	leaving = iota
	landing
	generated
	roles
)

// stemJumps counts the jumps in which a stem took each role.
type stemJumps [roles][buckets]uint32

// jumpModel scores a jump by its distance, times a factor for each of its words.
type jumpModel struct {
	distance [2*MaxWords + 3]float32   // by jump + MaxWords + 1
	bucket   [2*MaxWords + 3]uint8     // likewise
	factors  [roles][][buckets]float32 // by stem
}

const (
	jumpPrior = 20   // a stem must be seen in this many jumps to count as much as the average
	damping   = 0.7  // the power of each factor, as they are not independent
	flatJumps = 0.1  // the share of probability that is spread evenly over the buckets
	tailStart = 0.3  // the share of its bucket that goes to the first jump beyond reach
	tailDecay = 0.85 // and the factor for each further word
)

// newJumpModel estimates the direction that generates the given side.
func newJumpModel(c *counts, side int) *jumpModel {
	var average [buckets]float64
	total := 0.0
	for b := range average {
		// What is known before any text: most jumps are short, and forward.
		average[b] = 10 / (1 + math.Abs(float64(b-bucket(1))))
		for stem := range c.jumps[side] {
			average[b] += float64(c.jumps[side][stem][generated][b])
		}
		total += average[b]
	}
	for b := range average {
		average[b] = (1-flatJumps)*average[b]/total + flatJumps/buckets
	}
	m := &jumpModel{}
	for i := range m.distance {
		jump := i - MaxWords - 1
		p := average[bucket(jump)]
		if beyond := max(jump, -jump) - reach - 1; beyond >= 0 {
			p *= tailStart * max(math.Pow(tailDecay, float64(beyond)), 0.01)
		}
		m.distance[i], m.bucket[i] = float32(p), uint8(bucket(jump))
	}
	for role, stems := range [roles][]stemJumps{c.jumps[1-side], c.jumps[1-side], c.jumps[side]} {
		m.factors[role] = make([][buckets]float32, len(stems))
		for stem := range stems {
			seen := 0.0
			for _, n := range stems[stem][role] {
				seen += float64(n)
			}
			for b, n := range stems[stem][role] {
				m.factors[role][stem][b] = float32(math.Pow((float64(n)/average[b]+jumpPrior)/(seen+jumpPrior), damping))
			}
		}
	}
	return m
}
