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
