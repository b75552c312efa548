package read

import (
	"slices"
	"testing"

	"github.com/onlinejudge/onlinejudge/internal/inputformat/parse"
)

func TestAColumnHoldsAVariablesCellsFromEveryPass(t *testing.T) {
	f, err := parse.File("f.yaml", []byte("format: [{repeat: 2, of: [line: {a: {values: 0..9, count: 2}}]}]"))
	if err != nil {
		t.Fatal(err)
	}
	tree, err := ParseTree(f, []byte("4 5\n6 7\n"))
	if err != nil {
		t.Fatal(err)
	}
	column := tree.Columns[len(f.Vars)-1]
	var cells []int64
	for position := range column.Length {
		item, cell := column.Locate(position)
		cells = append(cells, item.Cells[cell])
	}
	if !slices.Equal(cells, []int64{4, 5, 6, 7}) {
		t.Errorf("got %v", cells)
	}
	lower, err := ParseTree(f, []byte("9 0\n0 0\n"))
	if err != nil || !lower.Simpler(tree) || tree.Simpler(lower) || tree.Simpler(tree) {
		t.Errorf("of two equally long inputs, only the one with the lower total should be simpler (%v)", err)
	}
}
