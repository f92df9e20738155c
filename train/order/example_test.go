package order_test

import (
	"fmt"
	"slices"

	network "github.com/treeling-mt/treeling/core/order"
	"github.com/treeling-mt/treeling/train/align"
	"github.com/treeling-mt/treeling/train/order"
)

func ExampleLearn() {
	const times = 1000
	corpus := align.NewCorpus(slices.Repeat([]string{"la casa roja"}, times), slices.Repeat([]string{"the red house"}, times))
	links := slices.Repeat([][]align.Link{{{Source: 0, Target: 0}, {Source: 1, Target: 2}, {Source: 2, Target: 1}}}, times)

	var reading network.Reading
	var hidden network.Layer
	reading.Read(order.Learn(corpus, links, 50_000, nil), []network.Word{network.WordOf("la"), network.WordOf("casa"), network.WordOf("roja")})
	fmt.Println("la casa swap:", reading.Swap(&hidden, 0, 1, 2) > 0)
	fmt.Println("casa roja swap:", reading.Swap(&hidden, 1, 2, 3) > 0)
	// Output:
	// la casa swap: false
	// casa roja swap: true
}
