// Bug: the array has room for 200 rows but not for the frame round them.
package main

import (
	"bufio"
	"fmt"
	"os"
)

type (
	board [201][202]byte
	entry struct{ y, x, time int }
)

func main() {
	for n := range read[int]() {
		var b board
		var fires, jane []entry
		height, width := read[int](), read[int]()
		for y := 1; y <= height; y++ {
			copy(b[y][1:], read[string]())
			for x := 1; x <= width; x++ {
				switch b[y][x] {
				case 'F':
					fires = append(fires, entry{y, x, 0})
				case 'J':
					jane = append(jane, entry{y, x, 0})
				}
			}
		}
		fmt.Printf("Case %d: %s\n", n+1, b.search(append(fires, jane...)))
	}
}

func (b *board) search(todo []entry) string {
	for i := 0; i < len(todo); i++ {
		e := todo[i]
		for _, d := range [][2]int{{0, 1}, {1, 0}, {0, -1}, {-1, 0}} {
			y, x := e.y+d[0], e.x+d[1]
			if b[y][x] == '.' {
				b[y][x] = b[e.y][e.x]
				todo = append(todo, entry{y, x, e.time + 1})
			} else if b[y][x] == 0 && b[e.y][e.x] == 'J' {
				return fmt.Sprint(e.time + 1)
			}
		}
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
