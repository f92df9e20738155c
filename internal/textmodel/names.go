package textmodel

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/treeling-mt/treeling/core/scfg"
)

const joshuaGlue = "tm_glue"

// denseWeight matches the name of a bare value in any of the three systems, and captures its stem.
var denseWeight = regexp.MustCompile(`^(PhraseModel|tm_.+|TranslationModel\d+)_\d+$`)

// stems lists those of the weights of bare values.
func (l *loader) stems() (stems []string) {
	for name := range l.Weights {
		if match := denseWeight.FindStringSubmatch(name); match != nil {
			stems = append(stems, match[1])
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// nameFeatures gives the tables' values and the language models the names that their system has for them.
func (l *loader) nameFeatures() {
	owners := slices.DeleteFunc(l.stems(), func(stem string) bool { return stem == joshuaGlue || !strings.HasPrefix(stem, "tm_") })
	owner := "tm_pt"
	if len(owners) == 1 {
		owner = owners[0]
	}
	for i := range l.tables {
		t := &l.tables[i]
		switch {
		case t.Name != "":
		case l.System == scfg.Joshua && t.goal() != "":
			t.Name = joshuaGlue
		case l.System == scfg.Joshua:
			t.Name = owner
			if len(owners) > 1 {
				l.Notes = append(l.Notes, t.Path+" is taken for "+owner+": only a --config says which owner a table has")
			}
		case t.format == scfg.Moses:
			t.Name = scfg.MosesTable + strconv.Itoa(i)
		default:
			continue
		}
		t.rename(l.System)
	}
	for i, lm := range l.LanguageModels {
		usual := map[scfg.Format]string{scfg.Joshua: "lm_0", scfg.Moses: "LM0"}[l.System]
		l.model.NGrams[i].Feature = cmp.Or(lm.Name, usual, "LanguageModel")
	}
}

func (t *table) rename(system scfg.Format) {
	for id, name := range t.Features {
		if position, isDense := strings.CutPrefix(name, scfg.DensePrefix); isDense || system == scfg.Moses {
			t.Features[id] = t.Name + "_" + position
		}
	}
}

// checkWeights finds features and weights that have missed each other. Where weights of bare
// values are left over as well, they were meant for the table, which has been misread.
func (l *loader) checkWeights() error {
	hasWeight := func(name string) bool { _, ok := l.Weights[name]; return ok }
	if l.System == scfg.Moses && l.Functions != nil {
		for _, name := range l.mosesFeatures() {
			if !hasWeight(name) {
				return fmt.Errorf("the feature %s has no weight", name)
			}
		}
	}
	leftOver := maps.Clone(l.Weights)
	for _, t := range l.tables {
		for _, name := range t.Features {
			delete(leftOver, name)
		}
	}
	stray := slices.DeleteFunc(slices.Sorted(maps.Keys(leftOver)), func(name string) bool {
		return !denseWeight.MatchString(name) || strings.HasPrefix(name, joshuaGlue)
	})
	for _, t := range l.tables {
		if len(t.Features) == 0 || t.goal() != "" || slices.ContainsFunc(t.Features, hasWeight) {
			continue
		}
		missed := fmt.Sprintf("no weight matches a feature of %s, such as %s", t.Path, t.Features[0])
		if len(stray) > 0 {
			return fmt.Errorf("%s, while %s matches none: the table was read as %s; name its --format, or rename the weights", missed, stray[0], t.format)
		}
		l.Notes = append(l.Notes, missed+": all weigh 0")
	}
	for i, n := range l.model.NGrams {
		if !hasWeight(n.Feature) {
			l.Notes = append(l.Notes, fmt.Sprintf("%s has no weight, so %s counts for nothing", n.Feature, l.LanguageModels[i].Path))
		}
	}
	if len(l.model.NGrams) == 0 && (l.Weights["lm_0"] != 0 || l.Weights["LM0"] != 0) {
		l.Notes = append(l.Notes, "a language model has a weight, but there is no --lm")
	}
	return nil
}

// mosesFeatures lists those that a moses.ini must give a weight.
func (l *loader) mosesFeatures() (names []string) {
	for _, kind := range []string{"WordPenalty", "PhrasePenalty", "InputFeature"} {
		if name, ok := l.Functions[kind]; ok {
			names = append(names, name)
		}
	}
	for _, n := range l.model.NGrams {
		names = append(names, n.Feature)
	}
	for _, t := range l.tables {
		for _, name := range t.Features {
			if _, err := strconv.Atoi(strings.TrimPrefix(name, t.Name+"_")); err == nil {
				names = append(names, name)
			}
		}
	}
	return names
}
