package statement

import (
	"bytes"
	"cmp"
	"errors"
	"html"
	"io"
	"net/http"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/problems"
)

const (
	maxFigureSize = 32 << 20
	// maxShownBytes bounds a page that holds its figures.
	maxShownBytes = 128 << 20
)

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
		for _, folder := range d.graphicsPaths {
			names = append(names, filekind.TeXFigureNames(path.Join(folder, written))...)
		}
	}
	for _, name := range names {
		if _, found := d.source.Figures[name]; found {
			return name, nil
		}
	}
	if strings.HasPrefix(written, "http:") || strings.HasPrefix(written, "https:") {
		return "", errors.New("it is on another site: put a copy in the statement's folder")
	}
	return "", errors.New(cmp.Or(d.source.Unread(names[0]),
		"put it in the statement's folder as a PNG, JPEG, GIF, SVG, WebP, PDF or EPS file"))
}

// readFigure reads the file of a figure, as it is.
func (d *document) readFigure(written string) (Figure, error) {
	name, err := d.findFigure(written)
	if err != nil {
		return Figure{}, err
	}
	return d.once(name, func() (Figure, error) { return readFigure(name, d.source.Figures[name]) })
}

// once calls load the first time that it gets a key.
func (d *document) once(key string, load func() (Figure, error)) (Figure, error) {
	result, done := d.loaded[key]
	if !done {
		result.figure, result.err = load()
		d.loaded[key] = result
	}
	return result.figure, result.err
}

func readFigure(name string, source problems.Data) (Figure, error) {
	file, err := source.Open()
	if err != nil {
		return Figure{}, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, maxFigureSize+1))
	switch {
	case len(data) > maxFigureSize:
		err = errors.New("it is over the limit of 32 MiB: make it smaller")
	case bytes.HasPrefix(data, []byte("version https://git-lfs.")):
		err = errors.New("it is a pointer of Git LFS: run git lfs pull")
	case err == nil && len(data) == 0:
		err = errors.New("the file is empty: save it again")
	}
	return Figure{Name: name, MediaType: mediaTypes[strings.ToLower(path.Ext(name))], Data: data}, err
}

// address returns what stands for the address of a figure until [Rendered.Parts].
func (d *document) address(figure Figure) (string, error) {
	if d.shownBytes+len(figure.Data) > maxShownBytes {
		return "", errors.New("a statement can show 128 MiB of figures: make them smaller")
	}
	d.shownBytes += len(figure.Data)
	d.figures[figure.Name] = figure
	return mark + figure.Name + mark, nil
}

// image renders a figure, or a notice in its place.
func (d *document) image(name string, options imageOptions) string {
	if d.keepsSource {
		return "<img" + attribute("src", name) + ">"
	}
	figure, err := d.readFigure(name)
	if page := max(options.page, 1); err == nil {
		figure, err = d.once(figure.Name+mark+strconv.Itoa(page), func() (Figure, error) {
			return d.converter.toImage(figure, page)
		})
	}
	var address string
	if err == nil {
		address, err = d.address(figure)
	}
	if err != nil {
		d.warn(name, "the image %.80q is not shown: %v", name, err)
		if options.alt != "" {
			return notice("image “" + options.alt + "”")
		}
		return notice("image")
	}
	if figure.MediaType != svgType && !strings.HasPrefix(http.DetectContentType(figure.Data), "image/") {
		d.warn(name, "the file %.80q holds no image that a browser knows: save it again", name)
	}
	return `<img` + attribute("src", address) + ` alt="` + html.EscapeString(options.alt) + `"` +
		options.sizeAttributes(figure) + `>`
}

// link returns the start tag of a link, or "" unless the target is a figure, a web page or a mailbox.
func (d *document) link(target string) string {
	scheme, _, hasScheme := strings.Cut(strings.ToLower(target), ":")
	address := target
	if !d.keepsSource && (!hasScheme || !slices.Contains([]string{"http", "https", "mailto"}, scheme)) {
		figure, err := d.readFigure(target)
		if err == nil {
			address, err = d.address(figure)
		}
		if err != nil && !hasScheme && !strings.HasPrefix(target, "#") {
			d.warn(target, "the link to %.80q is left out: link to a figure, or to an address with https://", target)
		}
		if err != nil {
			return ""
		}
	}
	return "a" + attribute("href", address) + ` rel="noreferrer"`
}
