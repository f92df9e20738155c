// Package vector is the arithmetic of the neural model. Every product is rounded on
// its own and sums are taken in one order, so the assembly for amd64 and the
// portable code give the same bits.
package vector

import "unsafe"

// Width is the length of every vector, a multiple of 32.
const Width = 128

// A Vector is an embedding or a hidden layer.
type Vector [Width]float32

func addScaled(v *Vector, scale float32, a *Vector) {
	for i := 0; i < Width-3; i += 4 {
		v[i] += float32(scale * a[i])
		v[i+1] += float32(scale * a[i+1])
		v[i+2] += float32(scale * a[i+2])
		v[i+3] += float32(scale * a[i+3])
	}
}

func addProduct(v, a, b *Vector) {
	for i := 0; i < Width-3; i += 4 {
		v[i] += float32(a[i] * b[i])
		v[i+1] += float32(a[i+1] * b[i+1])
		v[i+2] += float32(a[i+2] * b[i+2])
		v[i+3] += float32(a[i+3] * b[i+3])
	}
}

func keepWherePositive(v, a *Vector) {
	// Masks, because the signs are too random for a branch.
	bits, signs := (*[Width]int32)(unsafe.Pointer(v)), (*[Width]int32)(unsafe.Pointer(a))
	for i := range bits {
		bits[i] &= int32(-int64(signs[i]) >> 63)
	}
}

func dot(a, b *Vector) float32 {
	var s0, s1, s2, s3, s4, s5, s6, s7 float32
	for i := 0; i < Width-7; i += 8 {
		s0 += float32(a[i] * b[i])
		s1 += float32(a[i+1] * b[i+1])
		s2 += float32(a[i+2] * b[i+2])
		s3 += float32(a[i+3] * b[i+3])
		s4 += float32(a[i+4] * b[i+4])
		s5 += float32(a[i+5] * b[i+5])
		s6 += float32(a[i+6] * b[i+6])
		s7 += float32(a[i+7] * b[i+7])
	}
	return ((s0 + s4) + (s2 + s6)) + ((s1 + s5) + (s3 + s7))
}
