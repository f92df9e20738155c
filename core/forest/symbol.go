package forest

// A Symbol is one step in building a rule's output: a word (0 and up), a
// fragment of a child's output, or the Break between two fragments.
type Symbol int32

// Break ends one fragment of an output and starts the next.
const Break Symbol = -1

// MaxFragments bounds the fragments of one output.
const MaxFragments = 16

// Child stands for a fragment of a child's output, both counted from 0.
func Child(child, fragment int) Symbol { return Symbol(-2 - child*MaxFragments - fragment) }

// IsWord reports whether s is a word.
func (s Symbol) IsWord() bool { return s >= 0 }

// Child undoes the function Child, for a symbol that is neither a word nor Break.
func (s Symbol) Child() (child, fragment int) {
	code := uint(-2 - s)
	return int(code / MaxFragments), int(code % MaxFragments)
}
