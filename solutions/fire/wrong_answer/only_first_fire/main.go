// Bug: only the first F spreads.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strconv"
)

func main() {
	for n := range read[int]() {
		h, w := read[int](), read[int]()+2
		grid := make([]byte, (h+2)*w)
		for y := range h {
			copy(grid[(y+1)*w+1:], read[string]())
		}
		fmt.Printf("Case %d: %s\n", n+1, solve(grid, w))
	}
}

func solve(grid []byte, w int) string {
	var front []int
	if f := bytes.IndexByte(grid, 'F'); f >= 0 {
		front = append(front, f)
	}
	front = append(front, bytes.IndexByte(grid, 'J'))
	for t := 1; len(front) > 0; t++ {
		var next []int
		for _, p := range front {
			for _, q := range [...]int{p - w, p + w, p - 1, p + 1} {
				if grid[q] == 0 && grid[p] == 'J' {
					return strconv.Itoa(t)
				}
				if grid[q] == '.' {
					grid[q] = grid[p]
					next = append(next, q)
				}
			}
		}
		front = next
	}
	return "IMPOSSIBLE"
}

var in = bufio.NewReader(os.Stdin)

func read[T int | string]() (value T) {
	if _, err := fmt.Fscan(in, &value); err != nil {
		panic(err)
	}
	return value
}
