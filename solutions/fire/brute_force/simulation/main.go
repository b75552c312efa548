// Plays out the whole maze minute by minute, marking with J every square where
// Jane can be. Too slow for the largest tests.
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
		rows, width := read[int](), read[int]()+2
		// A frame of 'o' stands for the outside.
		maze := bytes.Repeat([]byte("o"), (rows+2)*width)
		for r := 1; r <= rows; r++ {
			copy(maze[r*width+1:], read[string]())
		}
		fmt.Printf("Case %d: %s\n", n+1, play(maze, width))
	}
}

func play(maze []byte, width int) string {
	for minute := 1; ; minute++ {
		beside := func(i int, what byte) bool {
			return maze[i-1] == what || maze[i+1] == what || maze[i-width] == what || maze[i+width] == what
		}
		next := bytes.Clone(maze)
		for i, square := range maze {
			switch {
			case square != '.' && square != 'J':
			case square == 'J' && beside(i, 'o'):
				return strconv.Itoa(minute)
			case beside(i, 'F'):
				next[i] = 'F'
			case beside(i, 'J'):
				next[i] = 'J'
			}
		}
		if bytes.Equal(next, maze) {
			return "IMPOSSIBLE"
		}
		maze = next
	}
}

var in = bufio.NewReader(os.Stdin)

func read[T int | string]() (value T) {
	if _, err := fmt.Fscan(in, &value); err != nil {
		panic(err)
	}
	return value
}
