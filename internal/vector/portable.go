//go:build !amd64

package vector

// AddScaled adds scale times a.
func (v *Vector) AddScaled(scale float32, a *Vector) { addScaled(v, scale, a) }

// AddProduct adds the product of a and b, element by element.
func (v *Vector) AddProduct(a, b *Vector) { addProduct(v, a, b) }

// KeepWherePositive clears the elements at which a is not positive.
func (v *Vector) KeepWherePositive(a *Vector) { keepWherePositive(v, a) }

// Dot is the scalar product.
func (v *Vector) Dot(a *Vector) float32 { return dot(v, a) }
