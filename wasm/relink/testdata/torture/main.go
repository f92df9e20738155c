// Torture is resumed in every way that Go's runtime knows, inside loops of every shape.
package main

import (
	"fmt"
	"iter"
	"regexp"
	"runtime"
	"slices"
)

func main() {
	fmt.Println(switching(), deep(20000), recovering(), tangled(0), tangled(1), collecting(), pulling())
	fmt.Println(regexp.MustCompile(`(a|bc)+d`).FindAllString("abcd xd bcbcad", -1))
}

func switching() (sum int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
	outer:
		for i := range 30 {
			for j := range i {
				if j == 17 {
					continue outer
				}
				for k := j; k%5 != 0; k++ {
					numbers <- i*j + k
				}
				runtime.Gosched()
			}
		}
	}()
	for n := range numbers {
		sum = (sum*31 + n) % 1000003
	}
	return sum
}

func deep(n int) (sum int) {
	for i := range 3 {
		if sum += i; i == 1 && n > 0 {
			sum += deep(n - 1)
		}
	}
	return sum
}

func recovering() (caught int) {
	risk := func(i int) {
		for range 2 {
			defer func() {
				if recover() != nil {
					caught += i
				}
			}()
		}
		var absent *int
		switch small := make([]int, 3); i % 4 {
		case 0:
			caught += *absent
		case 1:
			caught += small[i]
		case 2:
			panic(i)
		}
	}
	for i := range 20 {
		risk(i)
	}
	return caught
}

// tangled has a loop with two entries.
func tangled(n int) int {
	if n%2 == 1 {
		goto odd
	}
even:
	n += 3
	runtime.Gosched()
odd:
	if n *= 2; n < 1000 {
		goto even
	}
	return n
}

func collecting() int {
	kept := map[int][]int{}
	for i := range 100000 {
		kept[i%997] = append(make([]int, i%50), i)
		if i%40000 == 0 {
			runtime.GC()
		}
	}
	return slices.Max(kept[5]) + len(kept)
}

func pulling() (text string) {
	next, stop := iter.Pull(slices.Values([]string{"a", "b", "c"}))
	defer stop()
	for s, ok := next(); ok; s, ok = next() {
		text += s
	}
	return text
}
