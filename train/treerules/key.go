package treerules

import "encoding/binary"

// A key spells a rule in tokens of four bytes, the highest first, so that sorted keys form a trie:
//
//	the state: its numbers of input and output fragments and their root labels, or 0 for the start;
//	each node of the fragments in preorder: its label and arity, or for a variable its label and place.
//
// Children are numbered in the order in which the input mentions them.
type key string

const (
	tokenSize = 4
	// variableFlag tells a variable's place from an arity.
	variableFlag = 1 << 31
)

func (k key) len() int { return len(k) / tokenSize }

func (k key) at(i int) uint32 { return binary.BigEndian.Uint32([]byte(k[i*tokenSize:][:tokenSize])) }

func appendTokens(dst []byte, first, second uint32) []byte {
	return binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(dst, first), second)
}

// join puts two small numbers into one token.
func join(high, low int) uint32 { return uint32(high<<16 | low) }

func split(token uint32) (high, low int) {
	return int(token &^ variableFlag >> 16), int(token & 0xffff)
}

// appendState spells the state of the nodes. Only the roots of a pair are in the start state.
func appendState(dst []byte, sides [2]side, nodes [2][]int32) []byte {
	if nodes[source][0] == 0 && nodes[target][0] == 0 {
		return binary.BigEndian.AppendUint32(dst, 0)
	}
	dst = binary.BigEndian.AppendUint32(dst, join(len(nodes[source]), len(nodes[target])))
	for s := range sides {
		for _, n := range nodes[s] {
			dst = binary.BigEndian.AppendUint32(dst, uint32(sides[s][n].label))
		}
	}
	return dst
}

func (k key) state() key {
	inputs, outputs := split(k.at(0))
	return k[:(1+inputs+outputs)*tokenSize]
}

// subtree returns the tokens of the tree that k starts with.
func (k key) subtree() key {
	at := 0
	for open := uint32(1); open > 0; open, at = open-1, at+2 {
		if arity := k.at(at + 1); arity < variableFlag {
			open += arity
		}
	}
	return k[:at*tokenSize]
}
