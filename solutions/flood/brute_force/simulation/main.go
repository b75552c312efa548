// Plays out the whole forest minute by minute, marking with S every square where
// the hedgehog can be.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strconv"
)

func main() {
	rows, width := read[int](), read[int]()+2
	// A frame of rock spares the bounds checks.
	forest := bytes.Repeat([]byte("X"), (rows+2)*width)
	for r := 1; r <= rows; r++ {
		copy(forest[r*width+1:], read[string]())
	}
	fmt.Println(play(forest, width))
}

func play(forest []byte, width int) string {
	for minute := 1; ; minute++ {
		beside := func(i int, what byte) bool {
			return forest[i-1] == what || forest[i+1] == what || forest[i-width] == what || forest[i+width] == what
		}
		next := bytes.Clone(forest)
		for i, square := range forest {
			switch {
			case square == 'D' && beside(i, 'S'):
				return strconv.Itoa(minute)
			case square != '.' && square != 'S':
			case beside(i, '*'):
				next[i] = '*'
			case beside(i, 'S'):
				next[i] = 'S'
			}
		}
		if bytes.Equal(next, forest) {
			return "KAKTUS"
		}
		forest = next
	}
}

var in = bufio.NewReader(os.Stdin)

func read[T int | string]() (value T) {
	if _, err := fmt.Fscan(in, &value); err != nil {
		panic(err)
	}
	return value
}
