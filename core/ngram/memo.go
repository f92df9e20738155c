package ngram

// A Memo remembers a model's recent joins. A search joins the same two margins
// again and again, for different derivations of the same words, so most joins cost
// one probe however compact the model is. A Memo is for one goroutine.
type Memo struct {
	model *Model
	seams [1 << memoBits]seam
}

const memoBits = 14

// A seam is all that a join depends on and all that it changes.
type seam struct {
	key    uint64
	joined Margins
	gain   float64
}

// NewMemo returns an empty Memo for m.
func NewMemo(m *Model) *Memo { return &Memo{model: m} }

// Join equals Model.Join.
func (c *Memo) Join(a, b Margins) (Margins, float64) {
	// A string that is not closed is all in its left margin, which then fixes the right one.
	facing := a.left
	if facing&closed != 0 {
		facing = a.right<<1 | closed
	}
	key := ^(uint64(facing)<<32 | uint64(b.left))
	s := &c.seams[key*0x9e3779b97f4a7c15>>(64-memoBits)]
	if s.key != key {
		s.key = key
		s.joined, s.gain = c.model.Join(a, b)
	}
	joined := s.joined
	if a.left&closed != 0 {
		joined.left = a.left
	}
	if b.left&closed != 0 {
		joined.right = b.right
	}
	return joined, s.gain
}

// Sentence equals Model.Sentence.
func (c *Memo) Sentence(words []int32) float64 { return c.model.sentence(words, c.Join) }
