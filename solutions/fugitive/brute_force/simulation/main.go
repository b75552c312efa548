// Plays out the whole sewer hour by hour, trying every joint between two pipes.
package main

import (
	"bufio"
	"bytes"
	"fmt"
	"os"
	"strings"
)

// The pipes that open in each direction.
const (
	opensUp    = "1247"
	opensDown  = "1256"
	opensLeft  = "1367"
	opensRight = "1345"
)

func main() {
	for n := range read[int]() {
		rows, cols := read[int](), read[int]()
		row, col, hours := read[int](), read[int](), read[int]()
		pipes := make([]string, rows*cols)
		for i := range pipes {
			pipes[i] = read[string]()
		}
		possible := make([]byte, len(pipes))
		possible[row*cols+col] = 1
		for range hours - 1 {
			possible = anHourLater(possible, pipes, cols)
		}
		fmt.Printf("#%d %d\n", n+1, bytes.Count(possible, []byte{1}))
	}
}

func anHourLater(possible []byte, pipes []string, cols int) []byte {
	next := bytes.Clone(possible)
	join := func(a int, aOpens string, b int, bOpens string) {
		if strings.Contains(aOpens, pipes[a]) && strings.Contains(bOpens, pipes[b]) {
			next[a] |= possible[b]
			next[b] |= possible[a]
		}
	}
	for i := range pipes {
		if i%cols > 0 {
			join(i-1, opensRight, i, opensLeft)
		}
		if i >= cols {
			join(i-cols, opensDown, i, opensUp)
		}
	}
	return next
}

var in = bufio.NewReader(os.Stdin)

func read[T int | string]() (value T) {
	if _, err := fmt.Fscan(in, &value); err != nil {
		panic(err)
	}
	return value
}
