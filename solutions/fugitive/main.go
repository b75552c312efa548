// The reference solver of "fugitive": a breadth-first search, one layer an hour.
// He may wait, so every square that he has reached by the last hour counts.
package main

import (
	"bufio"
	"fmt"
	"log"
	"os"
	"strconv"
)

// sides is the set of directions in which a pipe opens.
type sides uint8

const (
	up sides = 1 << iota
	down
	left
	right
)

// pipes is indexed by the numbers of the input.
var pipes = [...]sides{0, up | down | left | right, up | down, left | right, up | right, down | right, down | left, up | left}

var moves = [...]struct {
	row, col   int
	exit, back sides
}{{-1, 0, up, down}, {1, 0, down, up}, {0, -1, left, right}, {0, 1, right, left}}

type square struct{ row, col int }

func main() {
	in := bufio.NewScanner(os.Stdin)
	in.Split(bufio.ScanWords)
	for n := range number(in) {
		rows, cols := number(in), number(in)
		manhole := square{number(in), number(in)}
		lastHour := number(in)
		sewer := make([][]sides, rows)
		for r := range sewer {
			sewer[r] = make([]sides, cols)
			for c := range cols {
				sewer[r][c] = pipes[number(in)]
			}
		}
		fmt.Printf("#%d %d\n", n+1, hideouts(sewer, manhole, lastHour))
	}
}

// hideouts counts the squares where the fugitive can be at lastHour.
func hideouts(sewer [][]sides, manhole square, lastHour int) int {
	seen := map[square]bool{manhole: true}
	layer := []square{manhole}
	for hour := 1; hour < lastHour; hour++ {
		var next []square
		for _, at := range layer {
			for _, move := range moves {
				to := square{at.row + move.row, at.col + move.col}
				if opens(sewer, at, move.exit) && opens(sewer, to, move.back) && !seen[to] {
					seen[to] = true
					next = append(next, to)
				}
			}
		}
		layer = next
	}
	return len(seen)
}

// opens reports whether s is on the grid and holds a pipe that opens to that side.
func opens(sewer [][]sides, s square, side sides) bool {
	inside := s.row >= 0 && s.row < len(sewer) && s.col >= 0 && s.col < len(sewer[s.row])
	return inside && sewer[s.row][s.col]&side != 0
}

func number(in *bufio.Scanner) int {
	if !in.Scan() {
		log.Fatal("the input ends early")
	}
	n, err := strconv.Atoi(in.Text())
	if err != nil {
		log.Fatal(err)
	}
	return n
}
