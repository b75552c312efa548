package board

import (
	"fmt"
	"math"
)

// InWords is the colour's name. For a colour that has only a value, it is the nearest everyday name and the value.
func (c Color) InWords() string {
	var red, green, blue uint8
	if _, err := fmt.Sscanf(c.RGB, "#%02x%02x%02x", &red, &green, &blue); c.Name != "" || err != nil {
		return c.Name
	}
	return everydayName(float64(red)/255, float64(green)/255, float64(blue)/255) + " (" + c.RGB + ")"
}

// everydayName takes components from 0 to 1.
func everydayName(red, green, blue float64) string {
	brightest := max(red, green, blue)
	darkest := min(red, green, blue)
	isGrey := brightest-darkest < 0.12
	// The hue is in degrees, with red at 0, green at 120 and blue at 240.
	hue := math.Mod(math.Atan2(math.Sqrt(3)*(green-blue), 2*red-green-blue)*180/math.Pi+360, 360)
	isRed := hue < 15 || hue >= 345
	switch {
	case isGrey && brightest < 0.2:
		return "black"
	case isGrey && darkest > 0.85:
		return "white"
	case isGrey:
		return "grey"
	case isRed && darkest > 0.55:
		return "pink"
	case isRed:
		return "red"
	case hue < 45 && brightest < 0.7:
		return "brown"
	case hue < 45:
		return "orange"
	case hue < 70:
		return "yellow"
	case hue < 165:
		return "green"
	case hue < 190:
		return "turquoise"
	case hue < 255:
		return "blue"
	case hue < 295 || brightest < 0.7:
		return "purple"
	}
	return "pink"
}
