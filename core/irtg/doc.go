// Package irtg implements interpreted regular tree grammars and their product with an n-gram model (Denkinger 2013).
package irtg
