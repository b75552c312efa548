package statement

import (
	"cmp"
	"errors"
	"html"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/problems"
)

const maxFigureSize = 32 << 20

const svgType = "image/svg+xml"

var mediaTypes = map[string]string{
	".png": "image/png", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".gif": "image/gif", ".webp": "image/webp",
	".svg": svgType, ".pdf": "application/pdf", ".eps": "application/postscript",
}

// findFigure returns the key in d.source.Figures that a name stands for.
func (d *document) findFigure(written string) (string, error) {
	names := []string{path.Clean(written)}
	if d.source.Format == problems.LaTeX {
		names = filekind.TeXFigureNames(written)
	}
	for _, name := range names {
		if _, found := d.source.Figures[name]; found {
			return name, nil
		}
	}
	if strings.Contains(written, "://") {
		return "", errors.New("it is on another site: put a copy in the statement's folder")
	}
	return "", errors.New(cmp.Or(d.source.Unread(names[0]),
		"put it in the statement's folder as a PNG, JPEG, GIF, SVG, WebP, PDF or EPS file"))
}

// readFigure reads the file of a figure, as it is.
func (d *document) readFigure(written string) (Figure, error) {
	name, err := d.findFigure(written)
	if figure, found := d.shown[name]; found || err != nil {
		return figure, err
	}
	file, err := d.source.Figures[name].Open()
	if err != nil {
		return Figure{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFigureSize+1))
	if len(data) > maxFigureSize {
		err = errors.New("it is over the limit of 32 MiB: make it smaller")
	}
	return Figure{Name: name, MediaType: mediaTypes[strings.ToLower(path.Ext(name))], Data: data}, err
}

// address publishes a figure, and returns what stands for its address until [Rendered.Parts].
func (d *document) address(figure Figure) string {
	d.shown[figure.Name] = figure
	return mark + figure.Name + mark
}

// image renders a figure, or a notice in its place.
func (d *document) image(name, alt, class string) string {
	figure, err := d.readFigure(name)
	if err == nil {
		figure, err = d.converter.toImage(figure)
	}
	if err != nil {
		d.warn(name, "the image %.80q is not shown: %v", name, err)
		return notice(strings.TrimSpace("image " + alt))
	}
	return `<img` + attribute("src", d.address(figure)) + ` alt="` + html.EscapeString(alt) + `"` +
		attribute("class", class) + `>`
}

// link returns the start tag of a link, or "" unless the target is a figure, a web page or a mailbox.
func (d *document) link(target string) string {
	scheme, _, hasScheme := strings.Cut(strings.ToLower(target), ":")
	if !hasScheme || !slices.Contains([]string{"http", "https", "mailto"}, scheme) {
		figure, err := d.readFigure(target)
		if err != nil {
			return ""
		}
		target = d.address(figure)
	}
	return "a" + attribute("href", target) + ` rel="noreferrer"`
}
