// Bug: a square that never floods keeps the time 0, which reads as "flooded already".
package main

import (
	"bufio"
	"fmt"
	"os"
	"strings"
)

func main() {
	h, w := read[int](), read[int]()+1
	grid := strings.Repeat("X", w)
	for range h {
		grid += read[string]() + "X"
	}
	grid += strings.Repeat("X", w)

	wet := times(grid, w, '*', func(p, _ int) bool { return grid[p] != 'D' })
	walk := times(grid, w, 'S', func(p, t int) bool { return grid[p] == 'D' || t < wet[p] })
	if t := walk[strings.IndexByte(grid, 'D')]; t > 0 {
		fmt.Println(t - 1)
	} else {
		fmt.Println("KAKTUS")
	}
}

// times counts from 1, and leaves 0 where the search does not reach.
func times(grid string, w int, from rune, ok func(p, t int) bool) []int {
	t := make([]int, len(grid))
	var todo []int
	for p, ch := range grid {
		if ch == from {
			t[p], todo = 1, append(todo, p)
		}
	}
	for i := 0; i < len(todo); i++ {
		p := todo[i]
		for _, q := range []int{p - 1, p + 1, p - w, p + w} {
			if grid[q] != 'X' && t[q] == 0 && ok(q, t[p]+1) {
				t[q], todo = t[p]+1, append(todo, q)
			}
		}
	}
	return t
}

var in = bufio.NewReader(os.Stdin)

func read[T int | string]() (value T) {
	if _, err := fmt.Fscan(in, &value); err != nil {
		panic(err)
	}
	return value
}
