package vector

import "golang.org/x/sys/cpu"

// Without AVX2, the assembly jumps to the portable code.
var hasAVX2 = cpu.X86.HasAVX2 //nolint:unused // the assembly reads it

// AddScaled adds scale times a.
func (v *Vector) AddScaled(scale float32, a *Vector) { addScaledAVX2(v, scale, a) }

// AddProduct adds the product of a and b, element by element.
func (v *Vector) AddProduct(a, b *Vector) { addProductAVX2(v, a, b) }

// KeepWherePositive clears the elements at which a is not positive.
func (v *Vector) KeepWherePositive(a *Vector) { keepWherePositiveAVX2(v, a) }

// Dot is the scalar product.
func (v *Vector) Dot(a *Vector) float32 { return dotAVX2(v, a) }

//go:noescape
func addScaledAVX2(v *Vector, scale float32, a *Vector)

//go:noescape
func addProductAVX2(v, a, b *Vector)

//go:noescape
func keepWherePositiveAVX2(v, a *Vector)

//go:noescape
func dotAVX2(a, b *Vector) float32
