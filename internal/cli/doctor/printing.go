package doctor

import (
	"context"
	"fmt"

	"github.com/onlinejudge/onlinejudge/internal/render/chromium"
	"github.com/onlinejudge/onlinejudge/internal/render/statement"
)

// tryPrinting prints one page with the browser, and looks for the programs and the font that statements need.
func tryPrinting(ctx context.Context) []Check {
	checks := []Check{tryBrowser(ctx), findMathFont(ctx)}
	for _, program := range statement.Programs() {
		check := Check{program.Name, Works, program.Path + ", for " + program.Purpose}
		if program.Path == "" {
			check = Check{program.Name, Missing, fmt.Sprintf("needed for %s; install %s", program.Purpose, program.Package)}
		}
		checks = append(checks, check)
	}
	return checks
}

// tryBrowser reports a browser that cannot start as missing, since judging does not depend on it.
func tryBrowser(ctx context.Context) Check {
	printer, err := chromium.Find()
	if err == nil {
		_, err = printer.PDF(ctx, []byte("<!doctype html><p>hello"))
	}
	if err != nil {
		return Check{"browser", Missing, err.Error()}
	}
	return Check{"browser", Works, printer.Path + " prints a PDF"}
}

func findMathFont(ctx context.Context) Check {
	const name, family = "maths font", "Latin Modern Math"
	found, err := chromium.HasFont(ctx, family)
	switch {
	case err != nil:
		return Check{name, Untried, "fc-list does not run, so the fonts are not known"}
	case !found:
		return Check{name, Missing, "without " + family + ", formulas print in a plainer font; install fonts-lmodern"}
	}
	return Check{name, Works, family}
}
