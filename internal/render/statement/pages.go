package statement

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge"
)

const maxPages = 50

// Pages draws each page of a statement that is a PDF.
func Pages(ctx context.Context, engine *judge.Engine, pdf []byte) (pages []Figure, err error) {
	c := converter{ctx: ctx, engine: engine}
	for len(pages) <= maxPages {
		number := strconv.Itoa(len(pages) + 1)
		image, err := c.pdfToSVG(pdf, number)
		if err != nil && len(pages) > 0 && strings.Contains(err.Error(), "Wrong page range") {
			return pages, nil // This is how pdftocairo says that there is no further page.
		}
		if err != nil {
			return nil, err
		}
		pages = append(pages, Figure{Name: number + ".svg", MediaType: svgType, Data: image})
	}
	return nil, fmt.Errorf("it is past the limit of %d pages: shorten it", maxPages)
}
