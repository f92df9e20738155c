package core

import (
	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/lattice"
	"github.com/treeling-mt/treeling/core/tag"
	"github.com/treeling-mt/treeling/core/text"
	"github.com/treeling-mt/treeling/core/tuple"
)

// The features of a path through the reorderings of a sentence.
const (
	reorderCount = iota // a rule is applied
	reorderOdds         // the log10 odds of that
	distortion          // the words jumped over
	reorderFeatureCount
)

var reorderFeatureStarts = [reorderFeatureCount]featureStart{
	reorderCount: {"ReorderCount", 0.2},
	reorderOdds:  {"ReorderOdds", 0.5},
	distortion:   {"Distortion", -0.02},
}

// ReorderWeights returns the features that a Translator puts on reordered paths, with weights to start tuning from.
func ReorderWeights() map[string]float64 { return weightsOf(reorderFeatureStarts[:]) }

// A reorderModel is the part of a model that offers other orders of a sentence.
type reorderModel struct {
	tagger   *tag.Tagger
	rules    *tuple.Rules
	features [reorderFeatureCount]int32 // or None
}

// openReorderModel returns nil for a model that has none.
func openReorderModel(model *decoder.Model) (*reorderModel, error) {
	data, ok := model.Extras[tuple.RulesBlob]
	if !ok {
		return nil, nil
	}
	var m reorderModel
	var err error
	if m.rules, err = tuple.OpenRules(data); err != nil {
		return nil, &decoder.BlobError{Name: tuple.RulesBlob, Err: err}
	}
	if m.tagger, err = tag.Open(model.Extras[tag.BlobName]); err != nil {
		return nil, &decoder.BlobError{Name: tag.BlobName, Err: err}
	}
	findFeatures(m.features[:], reorderFeatureStarts[:], model)
	return &m, nil
}

// A reorderer holds the memory in which a reorderModel works.
type reorderer struct {
	*reorderModel
	reading tag.Reading
	tags    []uint8 // by token

	plain        lattice.Lattice // the sentence in order
	units        []unit          // and one more for the end
	words        []tuple.Word    // by unit
	graph        tuple.Graph
	nodes        []int32 // of the lattice, by node of the graph
	stepFeatures []lattice.Feature
}

// A unit is what moves as one word, a token or a glossary's term, by where it starts in the plain lattice.
type unit struct{ token, node, arc int32 }

// startUnit notes that the arcs of a token or term come next.
func (w *workspace) startUnit(token int) {
	if r := &w.reorder; r.reorderModel != nil {
		r.units = append(r.units, unit{int32(token), w.lattice.Last(), int32(len(w.lattice.Arcs))})
	}
}

// readUnits sets the lattice of so many tokens aside as the plain one, and tags them.
func (w *workspace) readUnits(tokens int) {
	r, s := &w.reorder, &w.tokenizer.Sentence
	w.startUnit(tokens)
	r.plain, w.lattice = w.lattice, r.plain
	r.tags = r.reading.Tag(r.tagger, s, tokens)
	w.showField(r.tags)
	r.words = r.words[:0]
	for _, u := range r.units[:len(r.units)-1] {
		token := int(u.token)
		kind := s.Tokens[token].Kind
		r.words = append(r.words, tuple.Word{
			Symbol: r.rules.Symbol(s.Key(token), r.tags[token]),
			Clings: w.clings(token) || kind == text.Suffix && token > 0,
			Fixed:  kind >= text.Open || kind == text.Stop || kind == text.Inverted,
		})
	}
}

// addReorderings replaces the lattice of so many tokens by that of their reorderings, if the model has rules for them.
func (w *workspace) addReorderings(tokens int) {
	if r := &w.reorder; r.reorderModel != nil {
		w.readUnits(tokens)
		r.graph.Build(r.rules, r.words)
		w.followGraph()
	}
}

// followGraph makes the lattice: for each step of the graph, every way across its unit.
func (w *workspace) followGraph() {
	r := &w.reorder
	w.lattice.Reset()
	r.nodes = append(r.nodes[:0], 0)
	for steps := r.graph.Steps; len(steps) > 0; {
		// The nodes inside these steps come before the one that they all lead to.
		inner, to, count := w.lattice.Last(), w.lattice.Last()+1, 0
		for ; count < len(steps) && steps[count].To == steps[0].To; count++ {
			to += r.innerNodes(steps[count].Word)
		}
		for _, step := range steps[:count] {
			w.addStep(step, inner, to)
			inner += r.innerNodes(step.Word)
		}
		r.nodes, steps = append(r.nodes, to), steps[count:]
	}
}

func (r *reorderer) innerNodes(unit int32) int32 {
	return r.units[unit+1].node - r.units[unit].node - 1
}

// addStep copies the arcs of a step's unit, through the nodes after inner.
func (w *workspace) addStep(step tuple.Step, inner, to int32) {
	r := &w.reorder
	r.stepFeatures = r.stepFeatures[:0]
	if step.Jump != 0 {
		r.note(distortion, float32(max(step.Jump, -step.Jump)))
	}
	if step.Ends {
		r.note(reorderCount, 1)
		r.note(reorderOdds, step.Odds)
	}
	this, next := r.units[step.Word], r.units[step.Word+1]
	for i := this.arc; i < next.arc; i++ {
		arc, features := r.plain.Arcs[i], r.stepFeatures
		if arc.Place = this.token; arc.From == this.node {
			arc.From, arc.Jump = r.nodes[step.From], step.Jump
		} else {
			arc.From, features = arc.From-this.node+inner, nil
		}
		if arc.To == next.node {
			arc.To = to
		} else {
			arc.To += inner - this.node
		}
		w.lattice.AddFrom(&r.plain, arc, features)
		w.guesses.origins = append(w.guesses.origins, i)
	}
}

func (r *reorderer) note(feature int, value float32) {
	r.stepFeatures = appendFeature(r.stepFeatures, r.features[feature], value)
}
