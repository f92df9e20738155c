package textmodel

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/treeling-mt/treeling/core/decoder"
	"github.com/treeling-mt/treeling/core/forest"
	"github.com/treeling-mt/treeling/core/grammar"
	"github.com/treeling-mt/treeling/core/lattice/plf"
	"github.com/treeling-mt/treeling/core/ngram"
	"github.com/treeling-mt/treeling/core/scfg"
)

// unknownWord is what a pass-through rule adds to OOVPenalty in Joshua, and to UnknownWordPenalty in Moses.
const unknownWord = -100

// followSystem expresses Joshua's or Moses' glue, limits and own features by the decoder's.
func (l *loader) followSystem() error {
	switch l.System {
	case scfg.Joshua:
		if err := l.addJoshuaGlue(); err != nil {
			return err
		}
		if l.function("WordPenalty", "") == "" {
			delete(l.Weights, "WordPenalty")
		}
		l.convert("PassThrough", l.function("OOVPenalty", ""), unknownWord)
		l.model.Conventions.ArcFeature = l.function("SourcePath", "")
		l.countRules(l.function("PhrasePenalty", ""), cmp.Or(l.PenalisedTable, "tm_pt"))
	case scfg.Moses:
		unknown, phrases := l.function("UnknownWordPenalty", "0"), l.function("PhrasePenalty", "0")
		if _, ok := l.Weights[unknown]; !ok && unknown != "" {
			l.Weights[unknown] = 1 // it is not tuned, so lists of weights leave it out
		}
		l.convert("WordPenalty", l.function("WordPenalty", "0"), math.Ln10)
		l.convert("PassThrough", unknown, unknownWord)
		if l.countRules(phrases, "") {
			l.convert("PassThrough", phrases, 1)
		}
		for i := range l.model.NGrams {
			n := &l.model.NGrams[i]
			l.convert(n.Feature+"_log10", n.Feature, math.Ln10)
			l.convert(n.Feature+"_log10"+decoder.UnknownSuffix, n.Feature+decoder.UnknownSuffix, 1)
			n.Feature += "_log10"
		}
		l.model.Conventions.ArcFeature, l.model.Conventions.ArcProbabilities = l.function("InputFeature", "0"), true
	}
	l.frame()
	l.limitSpans()
	return nil
}

// function returns the name of a feature, or "" if a configuration has not switched it on.
func (l *loader) function(kind, usualSuffix string) string {
	if l.Functions == nil {
		return kind + usualSuffix
	}
	return l.Functions[kind]
}

// convert lets one of the decoder's features stand for a factor times one of the system's, if that is on.
func (l *loader) convert(own, name string, factor float64) {
	if name == "" {
		return
	}
	weight := l.Weights[name]
	l.Weights[name] = weight // listed even if it is 0, so that its value is printed
	l.Weights[own] += float64(factor * weight)
	l.model.Conventions.Conversions = append(l.model.Conventions.Conversions, decoder.Conversion{From: own, To: name, Factor: factor})
}

// countRules gives a feature that has a weight to each rule of one table, or of all.
func (l *loader) countRules(feature, only string) bool {
	_, weighs := l.Weights[feature]
	for _, t := range l.tables {
		if weighs && (only == "" || t.Name == only) {
			t.addFeature(feature, func(*grammar.Rule) float64 { return 1 })
		}
	}
	return weighs
}

func (t *table) addFeature(name string, value func(*grammar.Rule) float64) {
	id := int32(slices.Index(t.Features, name))
	if id < 0 {
		id, t.Features = int32(len(t.Features)), append(t.Features, name)
	}
	for i := range t.Rules {
		if r := &t.Rules[i]; value(r) != 0 {
			r.Features = append(r.Features, grammar.Feature{ID: id, Value: float32(value(r))})
		}
	}
}

// goal returns the label of the first rule that reads </s>. A table that has one is a glue grammar.
func (t *table) goal() string {
	end := int32(slices.Index(t.SourceWords, ngram.Reserved[ngram.End]))
	for i := 0; end >= 0 && i < len(t.Rules); i++ {
		if r := &t.Rules[i]; r.Source[len(r.Source)-1] == end && len(r.Source) > 1 && r.Source[len(r.Source)-2] < 0 {
			return t.Labels[r.Label]
		}
	}
	return ""
}

// addJoshuaGlue adds the usual glue grammar if there is none, as Joshua does.
func (l *loader) addJoshuaGlue() (err error) {
	if slices.ContainsFunc(l.tables, func(t table) bool { return t.goal() != "" }) {
		return nil
	}
	rules := fmt.Sprintf(`[%[1]s] ||| <s> ||| <s> ||| 0
[%[1]s] ||| [%[1]s,1] [%[2]s,2] ||| [1] [2] ||| -1
[%[1]s] ||| [%[1]s,1] </s> ||| [1] </s> ||| 0`, cmp.Or(l.Conventions.Goal, "GOAL"), cmp.Or(l.Conventions.CopyLabel, grammar.PieceLabel))
	glue := table{Component: scfg.Component{Name: joshuaGlue}}
	if glue.Table, glue.format, err = scfg.ReadAs(strings.NewReader(rules), scfg.Joshua); err != nil {
		return fmt.Errorf("the goal and the default label make no glue grammar: %w", err)
	}
	glue.rename(l.System)
	l.tables = append(l.tables, glue)
	return nil
}

// frame lets a glue grammar replace the decoder's own glue. Its <s> and </s> count as words.
func (l *loader) frame() {
	c := &l.model.Conventions
	for _, t := range l.tables {
		if t.format != scfg.CDec && t.format != scfg.CFG && t.goal() != "" {
			c.Framed, c.Goal = true, cmp.Or(c.Goal, t.goal())
		}
	}
	for _, t := range l.tables {
		begin, end := slices.Index(t.TargetWords, ngram.Reserved[ngram.Begin]), slices.Index(t.TargetWords, ngram.Reserved[ngram.End])
		if !c.Framed || max(begin, end) < 0 {
			continue
		}
		t.addFeature("WordPenalty", func(r *grammar.Rule) (penalty float64) {
			for _, symbol := range r.Target {
				if symbol.IsWord() && (symbol == forest.Symbol(begin) || symbol == forest.Symbol(end)) {
					penalty -= 1 / math.Ln10
				}
			}
			return penalty
		})
	}
}

// limitSpans takes the widest limit of the tables besides the glue.
func (l *loader) limitSpans() {
	var limits []int
	for _, t := range l.tables {
		switch {
		case t.goal() != "":
		case t.MaxSpan < 0:
			limits = append(limits, plf.MaxTokens)
		case t.MaxSpan > 0:
			limits = append(limits, t.MaxSpan)
		}
	}
	if len(limits) == 0 {
		return
	}
	if l.model.Conventions.MaxSpan = slices.Max(limits); slices.Min(limits) < slices.Max(limits) {
		l.Notes = append(l.Notes, fmt.Sprintf("the tables' span limits differ: all get the widest, %d", slices.Max(limits)))
	}
}
