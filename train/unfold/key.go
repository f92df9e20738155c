package unfold

import "encoding/binary"

// AppendKey spells the two sides of a tuple or a phrase as the key of a map.
func AppendKey[T ~int32](key []byte, source []int32, target []T) []byte {
	key = append(key, byte(len(source)))
	for _, word := range source {
		key = binary.AppendUvarint(key, uint64(word))
	}
	for _, word := range target {
		key = binary.AppendUvarint(key, uint64(word))
	}
	return key
}
