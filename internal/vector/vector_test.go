package vector

import (
	"math/rand/v2"
	"testing"
)

func TestEveryProcessorGivesTheSameBits(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var a, b, fast Vector
		for i := range a {
			a[i], b[i], fast[i] = float32(random.NormFloat64()), float32(random.IntN(5)-2)/3, random.Float32()
		}
		portable := fast
		fast.AddScaled(0.3, &a)
		addScaled(&portable, 0.3, &a)
		fast.AddProduct(&a, &b)
		addProduct(&portable, &a, &b)
		fast.KeepWherePositive(&b)
		keepWherePositive(&portable, &b)
		if fast != portable || fast.Dot(&a) != dot(&portable, &a) {
			t.Fatalf("%v\nis not\n%v", fast, portable)
		}
		for i := range b {
			if (b[i] > 0) != (fast[i] != 0) {
				t.Fatalf("%v is left where the mask is %v", fast[i], b[i])
			}
		}
	}
}
