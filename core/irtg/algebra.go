package irtg

// An Algebra says what the symbols of a term do. Its value is the name of Alto's class.
type Algebra string

// The algebras.
const (
	Strings          Algebra = "StringAlgebra"
	WideStrings      Algebra = "WideStringAlgebra"
	Trees            Algebra = "TreeAlgebra"
	TreesWithArities Algebra = "TreeWithAritiesAlgebra"
	TreeTuples       Algebra = "RightMbotAlgebra"
	StringTuples     Algebra = "LcfrsAlgebra"
	TagStrings       Algebra = "TagStringAlgebra"
	TagTrees         Algebra = "TagTreeAlgebra"
)

// algebras lists them all.
func algebras() []Algebra {
	return []Algebra{Strings, WideStrings, Trees, TreesWithArities, TreeTuples, StringTuples, TagStrings, TagTrees}
}

// OfTrees reports whether the values are made of trees, and not of strings.
func (a Algebra) OfTrees() bool {
	return a == Trees || a == TreesWithArities || a == TreeTuples || a == TagTrees
}

func (a Algebra) ofTuples() bool { return a == TreeTuples || a == StringTuples }
