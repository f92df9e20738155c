// Package mbot implements weighted multi bottom-up tree transducers (Maletti 2011), with the narrower
// synchronous tree substitution grammars and the wider tree-sequence grammars.
//
// A rule of a synchronous grammar pairs one piece of the input tree with one of the output. In an MBOT, the output
// of a state is a sequence of fragments, which the rule above may put far apart. So one English verb can become
// the two ends of a German clause:
//
//	S -> s(?NP, ?V, ?NP:2) => s(?NP, ?V, ?NP:2, ?V)
//	V -> saw => hat, gesehen
//
// Start with [Read] and [Grammar.Apply], as the examples do. Each [Grammar] is an interpreted regular tree grammar
// over tuples of trees ([Grammar.IRTG]), so package irtg does the work of [Grammar.Parse], [Grammar.Decode] and
// [Grammar.Train].
//
// The rest is the paper's constructions. [Compose] makes one transducer of two, and [Binarize] one with two states a
// rule. [Backward] finds the inputs of a regular set of outputs, which are regular again. The outputs of a regular
// set need not be: [Regularity] tests for that, with [Power], and [Forward] builds them where they are.
//
// To read the code, begin with grammar.go, then irtg.go and apply.go.
package mbot
