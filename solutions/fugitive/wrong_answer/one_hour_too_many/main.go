// Bug: the manhole counts as hour 0, so he gets one move too many.
package main

import (
	"bufio"
	"fmt"
	"os"
	"strconv"
	"strings"
)

var ways = []struct {
	dy, dx   int
	from, to string
}{{-1, 0, "1247", "1256"}, {1, 0, "1256", "1247"}, {0, -1, "1367", "1345"}, {0, 1, "1345", "1367"}}

func main() {
	words := bufio.NewScanner(os.Stdin)
	words.Split(bufio.ScanWords)
	next := func() int {
		words.Scan()
		v, _ := strconv.Atoi(words.Text())
		return v
	}
	for tc := range next() {
		n, m, start, limit := next(), next(), [2]int{next() + 1, next() + 1}, next()
		var pipe [52][52]rune
		for i := range n * m {
			pipe[i/m+1][i%m+1] = '0' + rune(next())
		}
		hour := map[[2]int]int{start: 0}
		for todo := [][2]int{start}; len(todo) > 0 && hour[todo[0]] < limit; todo = todo[1:] {
			p := todo[0]
			for _, w := range ways {
				q := [2]int{p[0] + w.dy, p[1] + w.dx}
				_, seen := hour[q]
				if !seen && strings.ContainsRune(w.from, pipe[p[0]][p[1]]) && strings.ContainsRune(w.to, pipe[q[0]][q[1]]) {
					hour[q], todo = hour[p]+1, append(todo, q)
				}
			}
		}
		fmt.Printf("#%d %d\n", tc+1, len(hour))
	}
}
