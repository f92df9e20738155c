package ngram

// The first three words of every model.
const (
	Unknown int32 = iota
	Begin
	End
)

// Reserved spells Unknown, Begin and End.
var Reserved = [...]string{"<unk>", "<s>", "</s>"}

// A Table lists a back-off model as an ARPA file does. It is the form that is
// read, written, estimated and pruned; Pack turns it into the form that is queried.
type Table struct {
	Words  []string  // starts with Reserved; every word has a unigram
	Orders []Listing // Orders[k] lists the n-grams of k+1 words
}

// A Listing holds the n-grams of one length, in any order and each once.
type Listing struct {
	Grams    []int32   // indexes into Table.Words, one n-gram after another, oldest word first
	Probs    []float32 // log10
	Backoffs []float32 // log10; all 0 in the highest order
}

// Len is the number of n-grams.
func (l *Listing) Len() int { return len(l.Probs) }

// Gram returns the words of n-gram i.
func (l *Listing) Gram(i int) []int32 {
	n := len(l.Grams) / len(l.Probs)
	return l.Grams[i*n : (i+1)*n]
}

// Add lists one more n-gram.
func (l *Listing) Add(gram []int32, prob, backoff float32) {
	l.Grams = append(l.Grams, gram...)
	l.Probs = append(l.Probs, prob)
	l.Backoffs = append(l.Backoffs, backoff)
}
