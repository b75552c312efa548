// The reference solver of "flood": one breadth-first search finds when each square
// floods, and a second walks the hedgehog through the squares that are still dry.
package main

import (
	"bufio"
	"fmt"
	"log"
	"math"
	"os"
)

const (
	rock     = 'X'
	water    = '*'
	hedgehog = 'S'
	den      = 'D'

	never = math.MaxInt
)

type (
	forest []string
	square struct{ row, col int }
)

var moves = [...]square{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}

func main() {
	in := bufio.NewReader(os.Stdin)
	var rows, cols int
	if _, err := fmt.Fscan(in, &rows, &cols); err != nil {
		log.Fatal(err)
	}
	f := make(forest, rows)
	for r := range f {
		if _, err := fmt.Fscan(in, &f[r]); err != nil {
			log.Fatal(err)
		}
	}

	floods := f.spread(water, func(s square, _ int) bool { return f[s.row][s.col] != den })
	arrives := f.spread(hedgehog, func(s square, minute int) bool { return minute < floods[s.row][s.col] })
	goal := f.find(den)[0]
	if minutes := arrives[goal.row][goal.col]; minutes != never {
		fmt.Println(minutes)
	} else {
		fmt.Println("KAKTUS")
	}
}

// spread returns the minute at which each square is first reached from the
// squares that hold source, going round rocks and whatever mayEnter refuses.
func (f forest) spread(source byte, mayEnter func(s square, minute int) bool) [][]int {
	reached := make([][]int, len(f))
	for r, row := range f {
		for range row {
			reached[r] = append(reached[r], never)
		}
	}
	queue := f.find(source)
	for _, s := range queue {
		reached[s.row][s.col] = 0
	}
	for ; len(queue) > 0; queue = queue[1:] {
		at := queue[0]
		minute := reached[at.row][at.col] + 1
		for _, move := range moves {
			to := square{at.row + move.row, at.col + move.col}
			if f.passable(to) && reached[to.row][to.col] == never && mayEnter(to, minute) {
				reached[to.row][to.col] = minute
				queue = append(queue, to)
			}
		}
	}
	return reached
}

func (f forest) passable(s square) bool {
	return s.row >= 0 && s.row < len(f) && s.col >= 0 && s.col < len(f[s.row]) && f[s.row][s.col] != rock
}

func (f forest) find(what byte) []square {
	var found []square
	for r, row := range f {
		for c := range row {
			if row[c] == what {
				found = append(found, square{r, c})
			}
		}
	}
	return found
}
