package handout

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/onlinejudge/onlinejudge/internal/judging/sample"
	"github.com/onlinejudge/onlinejudge/internal/text/transcript"
)

const (
	// halfColumns and fullColumns are how many characters of a sample fit in half and in all of a printed page's
	// width. They follow from print.css.
	halfColumns = 40
	fullColumns = 84
	// unbrokenLines is the length of the longest sample that is kept on one page.
	unbrokenLines = 25
)

type sampleView struct {
	Blocks []blockView
	// Stacked puts the blocks one below the other. Long lets a page end within them.
	Stacked, Long bool
	// Downloads are the files that no block links to.
	Downloads []download
}

type blockView struct {
	sample.Block
	Heading string
	// Link is the address of the file, if it can be downloaded.
	Link    string
	OnPaper bool
	// Wraps says that some line is wider than the paper.
	Wraps    bool
	Dialogue []passView
}

type passView struct {
	// Number is 0 for an only pass.
	Number int
	Turns  transcript.Pass
}

type download struct{ Name, Link string }

// viewSamples leaves out the samples that have nothing for a statement.
func viewSamples(samples []sample.Sample, downloads string) (views []sampleView) {
	for _, s := range samples {
		var view sampleView
		linked := map[string]bool{}
		for _, block := range s.Blocks {
			if block.Role == sample.InteractorInput {
				continue
			}
			shown := viewBlock(block, s.Number, downloads)
			width, lines := measure(block.Text)
			shown.Wraps = shown.OnPaper && !block.Binary && width > fullColumns
			view.Stacked = view.Stacked || width > halfColumns || block.Role == sample.Interaction
			view.Long = view.Long || lines+len(block.Text)/fullColumns > unbrokenLines
			view.Blocks = append(view.Blocks, shown)
			linked[block.File] = true
		}
		for _, file := range s.Files {
			if downloads != "" && !linked[file.Name] {
				view.Downloads = append(view.Downloads, download{file.Name, downloads + url.PathEscape(file.Name)})
			}
		}
		if len(view.Blocks)+len(view.Downloads) > 0 {
			views = append(views, view)
		}
	}
	return views
}

func viewBlock(block sample.Block, number int, downloads string) blockView {
	block.Text = strings.ToValidUTF8(block.Text, "\ufffd")
	view := blockView{Block: block, OnPaper: downloads == ""}
	if downloads != "" && block.File != "" {
		view.Link = downloads + url.PathEscape(block.File)
	}
	switch block.Role {
	case sample.Input:
		view.Heading = fmt.Sprintf("Sample input %d%s", number, block.Note)
	case sample.Answer:
		view.Heading = fmt.Sprintf("Sample output %d%s", number, block.Note)
	case sample.Interaction:
		view.Heading = fmt.Sprintf("Sample interaction %d", number)
		passes := block.Passes()
		for i, pass := range passes {
			view.Dialogue = append(view.Dialogue, passView{Turns: pass})
			if len(passes) > 1 {
				view.Dialogue[i].Number = i + 1
			}
		}
	default:
		view.Heading = fmt.Sprintf("%s, sample %d", block.Title, number)
	}
	return view
}

// measure returns the characters in the longest line of a text, and the number of its lines.
func measure(text string) (width, lines int) {
	for line := range strings.Lines(text) {
		width = max(width, utf8.RuneCountInString(strings.TrimSuffix(line, "\n")))
		lines++
	}
	return width, lines
}
