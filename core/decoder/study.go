package decoder

import (
	"errors"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/lattice/plf"
)

// StudyOptions say what a Study writes for a line.
type StudyOptions struct {
	// Goal names the glue's nodes, and the start of a written forest.
	Goal string
	// Distinct lists only the best derivation of each string.
	Distinct bool
	// Trees adds a fifth field to each entry: the derivation, as in (S{0-2} (X{1-2} black) dog).
	Trees bool
	// Expectations replaces a line's entries by "id ||| derivations ||| expected features ||| ln Σ exp(score)".
	Expectations bool
	// Forest, if not nil, is given the forest of each line that has one, before any n-gram model.
	Forest func(id int, written WrittenForest) error
}

// A Study lets a Decoder answer what researchers ask of a forest. It stands apart from the
// Decoder so that a program that only translates does not link it.
type Study struct {
	*Lines
	// AppendSource is the AppendLine of Lines, or another way from a source to its AppendEntries.
	AppendSource func(dst []byte, id int, source string, k int) ([]byte, error)

	options     StudyOptions
	reference   plf.Input
	constrained bool

	// Words are told apart by their text: all unknown words have one ID, and a class has many texts.
	appendWord func([]byte, Word) []byte
	byText     map[string]forest.Symbol
	byWord     map[Word]forest.Symbol
	texts      []string
	text       []byte
}

// NewStudy takes over d, which must have no joint model.
func NewStudy(d *Decoder, o StudyOptions) *Study {
	lines := NewLines(d)
	s := &Study{Lines: lines, AppendSource: lines.AppendLine, options: o, byText: map[string]forest.Symbol{}, byWord: map[Word]forest.Symbol{}}
	lines.entries = s.appendEntries
	if o.Distinct {
		d.kbest.Distinct(func(dst []forest.Symbol, productEdge int32) []forest.Symbol {
			edge, rule := d.origin(productEdge)
			return s.output(dst, edge, rule)
		})
	}
	return s
}

// AppendLine is like that of Lines, but a line may be "source ||| reference", the reference being
// tokens or a lattice. Only the derivations that write one of its strings then count.
func (s *Study) AppendLine(dst []byte, id int, text string, k int) ([]byte, error) {
	line, err := plf.Split(text, id)
	if s.constrained = line.HasReference; err == nil && s.constrained {
		if err = s.reference.Read(line.Reference); err != nil {
			err = errors.New("the reference: " + err.Error())
		}
	}
	if err != nil {
		return dst, err
	}
	return s.AppendSource(dst, line.ID, line.Source, k)
}

func (s *Study) appendEntries(dst []byte, id int, l *lattice.Lattice, k int, appendWord func([]byte, Word) []byte) ([]byte, error) {
	s.appendWord, s.texts = appendWord, s.texts[:0]
	clear(s.byText)
	clear(s.byWord)
	defer func() { s.chartEdges = nil }()
	f, rules, err := s.parse(l)
	if err == nil && s.options.Forest != nil && f.Nodes() > 0 {
		err = s.writeForest(id, f)
	}
	switch {
	case err != nil:
		return dst, err
	case s.options.Expectations:
		return s.appendExpectations(dst, id, f, rules)
	case !s.rank(f, rules, k):
		return s.appendFailure(dst, id)
	}
	for t, ok := s.Next(); ok; t, ok = s.Next() {
		if dst = s.appendEntry(dst, id, t, appendWord); s.options.Trees {
			dst = s.appendTree(append(dst, " |||"...), 0)
		}
		dst = append(dst, '\n')
	}
	return dst, nil
}

// output appends what a rule writes at an edge of the chart, its words being indexes into texts.
func (s *Study) output(dst []forest.Symbol, edge, rule int32) []forest.Symbol {
	start := len(dst)
	dst, s.matches = s.chart.Output(dst, rule, 0), s.chart.Matches(s.matches[:0], edge)
	kept := dst[:start]
	for position, symbol := range dst[start:] {
		if !symbol.IsWord() {
			kept = append(kept, symbol)
		} else if word, ok := s.word(rule, 0, position, symbol, s.matches); ok {
			kept = append(kept, s.symbol(word))
		}
	}
	s.matches = s.matches[:0]
	return kept
}

func (s *Study) symbol(word Word) forest.Symbol {
	word.Step, word.Position = 0, 0 // its spelling does not depend on them
	symbol, ok := s.byWord[word]
	if !ok {
		s.text = s.appendWord(s.text[:0], word)
		symbol = s.intern(s.text)
		s.byWord[word] = symbol
	}
	return symbol
}

func (s *Study) intern(text []byte) forest.Symbol {
	symbol, ok := s.byText[string(text)]
	if !ok {
		symbol, s.texts = forest.Symbol(len(s.texts)), append(s.texts, string(text))
		s.byText[s.texts[symbol]] = symbol
	}
	return symbol
}
