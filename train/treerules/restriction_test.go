package treerules

import (
	"math/rand/v2"
	"testing"

	"github.com/treeling-mt/treeling/core/mbot"
)

// Each restriction gives its property by the second power, and the next looser one does not.
func TestRestrictionsGuaranteeTheirProperty(t *testing.T) {
	check := func(t *testing.T, pairs []Pair) {
		for restriction, property := range map[Restriction]mbot.Property{
			CopyFree: mbot.CopyFree, FiniteSynchronization: mbot.FiniteSynchronization, FinitelyCollapsing: mbot.FinitelyCollapsing,
		} {
			verdict := func(r Restriction, compose int) mbot.Verdict {
				return mbot.Regularity(must(Extract(pairs, Options{Class: mbot.MBOT, Restriction: r, Compose: compose})).Grammar()).Verdicts[property]
			}
			for _, compose := range []int{1, 3} {
				if v := verdict(restriction, compose); !v.Holds() || v.K > 2 {
					t.Errorf("composing %d: %v", compose, v)
				}
			}
			if v := verdict(restriction-1, 1); v.Holds() && v.K <= 2 {
				t.Errorf("holds without its restriction: %v", v)
			}
		}
	}
	t.Run("random", func(t *testing.T) { check(t, randomPairs(rand.New(rand.NewPCG(5, 6)), 5000)) })
	t.Run("real", func(t *testing.T) {
		pairs := sharedPairs(t, "tatoeba-de-en/dev.en.conllu.gz", "tatoeba-de-en/dev.de.conllu.gz")
		Align(pairs, nil)
		check(t, pairs)
	})
}
