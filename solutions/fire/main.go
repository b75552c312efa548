// The reference solver of "fire": one breadth-first search moves the fire and Jane.
//
// A square belongs to whichever reaches it first. The fire is ahead of Jane in the
// queue, so it wins ties. It need not cross her squares, as she would be first to
// everything beyond them.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
)

const (
	free = '.'
	fire = 'F'
	jane = 'J'
)

type visit struct{ row, col, minute int32 }

var moves = [...]struct{ row, col int32 }{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

func main() {
	in := bufio.NewScanner(os.Stdin)
	in.Split(bufio.ScanWords)
	for n := range number(in) {
		rows, cols := number(in), number(in)
		maze := make([][]byte, rows)
		for r := range maze {
			maze[r] = []byte(word(in))
		}
		if minutes, ok := escape(maze, int32(rows), int32(cols)); ok {
			fmt.Printf("Case %d: %d\n", n+1, minutes)
		} else {
			fmt.Printf("Case %d: IMPOSSIBLE\n", n+1)
		}
	}
}

// escape returns the fewest minutes that Jane needs. It marks each square of the
// maze with the one who claims it.
func escape(maze [][]byte, rows, cols int32) (minutes int32, ok bool) {
	queue := make([]visit, 0, rows*cols)
	queue = appendAll(queue, maze, fire)
	queue = appendAll(queue, maze, jane)
	for head := 0; head < len(queue); head++ {
		at := queue[head]
		who := maze[at.row][at.col]
		for _, move := range moves {
			r, c := at.row+move.row, at.col+move.col
			inside := r >= 0 && r < rows && c >= 0 && c < cols
			if !inside && who == jane {
				return at.minute + 1, true
			}
			if inside && maze[r][c] == free {
				maze[r][c] = who
				queue = append(queue, visit{r, c, at.minute + 1})
			}
		}
	}
	return 0, false
}

// appendAll queues every square that holds who, at minute 0.
func appendAll(queue []visit, maze [][]byte, who byte) []visit {
	for r, row := range maze {
		for c, square := range row {
			if square == who {
				queue = append(queue, visit{row: int32(r), col: int32(c)})
			}
		}
	}
	return queue
}

func word(in *bufio.Scanner) string {
	if !in.Scan() {
		log.Fatal("the input ends early")
	}
	return in.Text()
}

func number(in *bufio.Scanner) int {
	n, err := strconv.Atoi(word(in))
	if err != nil {
		log.Fatal(err)
	}
	return n
}
