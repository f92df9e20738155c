package corpus

import (
	"fmt"
	"strings"

	"github.com/treeling-mt/treeling/core/detect"
	"github.com/treeling-mt/treeling/core/table"
)

const pollSize = 200 // sentences

// A poll is what the detector makes of a sample of one side's sentences.
type poll struct {
	votes map[string]int
	total int
}

func (c *Corpus) poll() (source, target poll) {
	source.votes, target.votes = map[string]int{}, map[string]int{}
	for i := 0; i < len(c.Pairs); i += len(c.Pairs)/pollSize + 1 {
		if pair := c.Pairs[i]; pair.Source != pair.Target {
			source.add(pair.Source)
			target.add(pair.Target)
		}
	}
	return source, target
}

func (p *poll) add(text string) {
	if strings.Count(text, " ") >= 2 {
		p.votes[detect.Detect(text)[0].Language]++
		p.total++
	}
}

func (p poll) of(tag string) (votes int, known bool) {
	for _, language := range detect.Languages {
		if table.Fit(language, tag) > 0 {
			return p.votes[language], true
		}
	}
	return 0, false
}

// orient turns the pairs round if they are plainly the wrong way, and reports whether either way is plain.
func (c *Corpus) orient(from, to string) (plain bool) {
	source, target := c.poll()
	support := func(from, to string) int {
		a, _ := source.of(from)
		b, _ := target.of(to)
		return a + b
	}
	forwards, backwards := support(from, to), support(to, from)
	if backwards > 4*forwards+2 && 3*backwards > source.total+target.total {
		for i, pair := range c.Pairs {
			c.Pairs[i] = Pair{pair.Target, pair.Source}
		}
		return true
	}
	return forwards > 4*backwards
}

// checkLanguages refuses a side that is plainly in another language, for formats that need not state theirs.
func (c *Corpus) checkLanguages(from, to string) error {
	source, target := c.poll()
	for i, p := range []poll{source, target} {
		wanted := []string{from, to}[i]
		if other := p.insteadOf(wanted); other != "" {
			return fmt.Errorf("the side that should be %s reads as %s", wanted, other)
		}
	}
	return nil
}

// insteadOf returns the language that the sample is plainly in, if that is not the wanted one.
func (p poll) insteadOf(wanted string) string {
	votes, known := p.of(wanted)
	for _, other := range detect.Languages {
		if known && p.total >= 20 && 10*votes < p.total && 4*p.votes[other] > 3*p.total {
			return other
		}
	}
	return ""
}
