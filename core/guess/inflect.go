package guess

import (
	"bytes"
	"strings"
)

// respell reads a word as a known one that differs in one place, such as by an accent.
func (g *Guesser) respell(key []byte) {
	respellings := &g.model.respellings
	for entry := range respellings.starts[1] {
		e := respellings.at(entry)
		for at := range key {
			if hasPrefix(key[at:], e.Old) {
				if word, _ := g.lookUp(key[:at], e.New, key[at+len(e.Old):]); word >= 0 {
					g.addReading(Reading{[maxParts]int32{word}, 1, e.Chance})
				}
			}
		}
	}
}

// inflect finds the known words with the same stem, and changes their translations as the endings call for.
func (g *Guesser) inflect(key []byte) {
	endings := &g.model.endings
	// An ending may include the stem's last letter.
	for cut, node := len(key)-1, int32(0); cut >= ShortestStem-1; cut-- {
		if node = endings.child(node, key[cut]); node < 0 {
			return
		}
		for entry := endings.starts[node]; entry < endings.starts[node+1]; entry++ {
			e := endings.at(entry)
			if cut < ShortestStem && !hasPrefix(key[cut:], e.New[:min(1, len(e.New))]) {
				continue
			}
			word, rules := g.lookUp(key[:cut], e.New, nil)
			if word < 0 {
				continue
			}
			g.addReading(Reading{[maxParts]int32{word}, 1, e.Chance})
			for rank := range min(rules.EndRule-rules.FirstRule, Translations) {
				g.translation = g.appendRule(g.translation[:0], rules.FirstRule+rank)
				g.inflectTranslation(entry, RankWeight(int(rank)))
			}
		}
	}
}

// appendRule appends the words that a rule writes, each after a space unless it is the first of dst.
func (g *Guesser) appendRule(dst []byte, rule int32) []byte {
	g.symbols = g.grammar.Output(g.symbols[:0], rule, 0)
	for _, symbol := range g.symbols {
		if !symbol.IsWord() {
			continue
		}
		if len(dst) > 0 {
			dst = append(dst, ' ')
		}
		dst = append(dst, g.grammar.Target.Word(int32(symbol))...)
	}
	return dst
}

func (g *Guesser) inflectTranslation(ending int32, trust float32) {
	inflections := &g.model.inflections
	for entry := inflections.starts[ending]; entry < inflections.starts[ending+1]; entry++ {
		e := inflections.at(entry)
		stem, ok := CutStem(g.translation, e.Old)
		if !ok {
			continue
		}
		head, tail, _ := strings.Cut(e.New, Stem)
		g.built = append(append(append(g.built[:0], head...), stem...), tail...)
		// Only the word in which the stem ends is new.
		end := len(head) + len(stem)
		word, _, _ := bytes.Cut(g.built[bytes.LastIndexByte(g.built[:end], ' ')+1:], []byte{' '})
		if listed := g.isListed(word); listed || trust == 1 && g.isPlausible(word) {
			g.addGuess(Guess{Text: g.built, Chance: trust * e.Chance, Unlisted: !listed})
		}
	}
}

// ShortestTargetStem is the least that an inflection leaves of a translation.
const ShortestTargetStem = 3

// CutStem returns what Stem stands for, if a translation fits a side of an inflection.
func CutStem(translation []byte, side string) (stem []byte, ok bool) {
	head, tail, _ := strings.Cut(side, Stem)
	if len(translation) < len(head)+ShortestTargetStem+len(tail) || !hasPrefix(translation, head) || !hasSuffix(translation, tail) {
		return nil, false
	}
	return translation[len(head) : len(translation)-len(tail)], true
}
