package statement

import (
	"bytes"
	"image/jpeg"
	"image/png"
	"strconv"
	"strings"
)

// pageWidth is the width of a statement's text in CSS pixels, by which lengths on paper are scaled.
const pageWidth = 640

// lengthUnits are in shares of the width of the text, which is 16 cm on paper.
var lengthUnits = table(`textwidth=1 linewidth=1 columnwidth=1 hsize=1 paperwidth=1.3 textheight=1.4
	cm=0.0625 mm=0.00625 in=0.159 pt=0.0022 bp=0.0022 px=0.0016 em=0.024 ex=0.0105 baselineskip=0.03`)

// pageShare reads a length, such as 4cm or 0.3\textwidth, as a share of the width of the text. It returns 0 for
// one that it cannot read. A number alone is a share.
func pageShare(length string) float64 {
	length = strings.Trim(length, blanks+"{}")
	unit := strings.TrimLeft(length, "0123456789.")
	factor, err := strconv.ParseFloat(length[:len(length)-len(unit)], 64)
	if err != nil && unit != "" {
		factor = 1
	}
	if unit != "" {
		size, _ := strconv.ParseFloat(lengthUnits()[`\`+strings.TrimLeft(unit, blanks+`\`)], 64)
		factor *= size
	}
	return min(factor, 2)
}

// widthClass gives a share of the page in tenths, as there can be no inline style.
func widthClass(share float64) string {
	if share <= 0 {
		share = 0.3
	}
	return "w" + strconv.Itoa(min(max(int(share*10+0.5), 1), 10))
}

// imageOptions say how to show a figure. Zero fields are left to the figure itself.
type imageOptions struct {
	alt string
	// width and height are the values of those attributes.
	width, height string
	scale         float64
	// page is a page of a PDF, from 1.
	page int
}

// graphicsOptions reads the options of \includegraphics.
func (d *document) graphicsOptions(written string) (o imageOptions) {
	for s := (scanner{written}); s.rest != ""; {
		option, _ := s.until(",")
		key, value, _ := strings.Cut(option, "=")
		value = strings.Trim(value, blanks+"{}")
		switch key, share := strings.TrimSpace(key), pageShare(value); {
		case key == "width" && share > 0:
			o.width = strconv.Itoa(min(max(int(share*100+0.5), 1), 100)) + "%"
			if !strings.Contains(value, `\`) {
				o.width = strconv.Itoa(int(share * pageWidth))
			}
		case key == "height" && share > 0:
			o.height = strconv.Itoa(int(share * pageWidth))
		case key == "scale":
			o.scale, _ = shareOf(value, 100)
			o.scale *= 100
		case key == "page":
			o.page, _ = strconv.Atoi(value)
		case key == "alt":
			o.alt = value
		case key == "trim" || key == "viewport" || key == "angle" && value != "0":
			d.warn(option, "the image is shown without its %s: edit the image itself", key)
		}
	}
	return o
}

// sizeAttributes returns the width or the height of the <img> of a figure.
func (o imageOptions) sizeAttributes(figure Figure) string {
	if o.width == "" && o.height != "" {
		return attribute("height", o.height)
	}
	if pixels := pixelWidth(figure); o.width == "" && o.scale > 0 && pixels > 0 {
		return attribute("width", strconv.Itoa(max(int(float64(pixels)*o.scale), 1)))
	}
	return attribute("width", o.width)
}

// pixelWidth returns the width of a PNG or JPEG, and 0 for any other figure.
func pixelWidth(figure Figure) int {
	config, err := png.DecodeConfig(bytes.NewReader(figure.Data))
	if err != nil {
		config, _ = jpeg.DecodeConfig(bytes.NewReader(figure.Data))
	}
	return config.Width
}
