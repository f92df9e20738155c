package decoder

import (
	"errors"
	"strconv"

	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/lattice/plf"
	"github.com/treeling-mt/treeling/core/search"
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
	*Decoder
	// AppendSource is the Decoder's AppendLine, or another way from a source to its AppendEntries.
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
	s := &Study{Decoder: d, AppendSource: d.AppendLine, options: o, byText: map[string]forest.Symbol{}, byWord: map[Word]forest.Symbol{}}
	d.entries = s.appendEntries
	if o.Distinct {
		d.kbest.Distinct(func(dst []forest.Symbol, productEdge int32) []forest.Symbol {
			edge, rule := d.origin(productEdge)
			return s.output(dst, edge, rule)
		})
	}
	return s
}

// AppendLine is like the Decoder's, but a line may be "source ||| reference", the reference being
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

var errLargeReference = errors.New("the reference is past the limit of " + strconv.Itoa(forest.MaxStates) + " states")

// parse returns the forest to be searched: the chart's, or one that has an edge for each rule.
func (s *Study) parse(l *lattice.Lattice) (*forest.Forest, search.Rules, error) {
	s.lattice, s.left = l, 0
	if s.chart.Parse(l); s.chart.TooLarge() {
		return nil, nil, errTooLarge
	}
	if !s.constrained && s.options.Forest == nil {
		return &s.chart.Forest, s.chart, nil
	}
	var arcs []forest.Arc
	for _, arc := range s.reference.Arcs {
		arcs = append(arcs, forest.Arc{From: arc.From, To: arc.To, Word: s.intern([]byte(arc.Word))})
	}
	f, ok := s.expand(forest.Symbol(len(s.texts)))
	if ok && s.constrained {
		acceptor, small := forest.NewAcceptor(arcs, s.reference.Last)
		if !small {
			return nil, nil, errLargeReference
		}
		f, ok = s.intersect(f, acceptor)
	}
	if !ok {
		return nil, nil, errTooLarge
	}
	return f, singleRules{s.chart, f}, nil
}

// singleRules are those of a forest whose edges have no alternatives.
type singleRules struct {
	search.Rules
	forest *forest.Forest
}

func (r singleRules) Alternatives(edge int32) int32 { return r.forest.Edges[edge].Label + 1 }

// expand gives each rule at each edge of the chart an edge of its own. With a reference, whose words are
// the first to be numbered, it leaves out the rules that write others, and so may leave nodes without edges.
func (s *Study) expand(referenceWords forest.Symbol) (f *forest.Forest, ok bool) {
	parsed, f := &s.chart.Forest, &forest.Forest{}
	renumber := make([]int32, parsed.Nodes())
	var tails []int32
	var output []forest.Symbol
	for node, reached := range parsed.Reached() {
		if !reached {
			continue
		}
		for edge, end := parsed.Incoming(int32(node)); edge < end; edge++ {
			e := &parsed.Edges[edge]
			tails = tails[:0]
			for _, tail := range parsed.Tails(e) {
				tails = append(tails, renumber[tail])
			}
			for rule := e.Label; rule < s.chart.Alternatives(edge); rule++ {
				if s.constrained {
					if output = s.output(output[:0], edge, rule); !allBelow(output, referenceWords) {
						continue
					}
				}
				f.AddEdge(rule, e.Weight+s.chart.Score(rule)-s.chart.Score(e.Label), tails...)
				s.chartEdges = append(s.chartEdges, edge)
			}
			if len(f.Edges) > forest.MaxSize {
				return nil, false
			}
		}
		renumber[node] = f.AddNode()
	}
	return f, true
}

func allBelow(symbols []forest.Symbol, limit forest.Symbol) bool {
	for _, symbol := range symbols {
		if symbol >= limit {
			return false
		}
	}
	return true
}

func (s *Study) intersect(f *forest.Forest, acceptor *forest.Acceptor) (*forest.Forest, bool) {
	both, ok := f.Intersect(func(dst []forest.Symbol, edge int32) []forest.Symbol {
		return s.output(dst, s.chartEdges[edge], f.Edges[edge].Label)
	}, acceptor)
	if !ok {
		return nil, false
	}
	chartEdges := make([]int32, len(both.Edges))
	for i := range both.Edges {
		e := &both.Edges[i]
		chartEdges[i], e.Label = s.chartEdges[e.Label], f.Edges[e.Label].Label
	}
	s.chartEdges = chartEdges
	return both, true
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
