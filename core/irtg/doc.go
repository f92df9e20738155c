// Package irtg implements interpreted regular tree grammars, and their product with an n-gram model (Denkinger 2013).
//
// A regular tree grammar ([RTG]) generates weighted trees of labels, the derivations. An [Interpretation] gives each
// derivation a value: its homomorphism turns the derivation into a term, and its [Algebra] evaluates the term, to a
// string, a tree or a tuple of them. A [Grammar] is an RTG with any number of interpretations. With one over strings
// it is a context-free grammar, with two a synchronous one, and with trees on a side a tree transducer:
//
//	NP -> r(N, A)  [es] *(?1, ?2)  [en] *(?2, ?1)
//
// To translate is to parse in one interpretation and evaluate in another. Start with the example, which does that:
// [ReadAlto] reads a grammar, [Grammar.ParseForest] packs all derivations of some values into a [Forest],
// [Forest.Best] ranks them, and [Interpretation.Evaluate] spells one out.
//
// An n-gram model is itself a grammar, whose states are the words at the margins of a string. [Grammar.Product]
// multiplies it in, in the paper's three steps: [NGramRTG], [InverseHomomorphism] and [Hadamard]. That is exact, and
// large; [Grammar.Decode] searches the same product for one input, with a beam. A [Trainer] learns weights from a corpus.
//
// To read the code, begin with grammar.go, then operation.go: a term of any algebra becomes an [Operation] on tuples
// of strings, so that one parser (parse.go) and one product (product.go) serve them all.
package irtg
