// Package icpcflags reads the arguments of the ICPC package format's default output validator.
package icpcflags

import (
	"fmt"
	"math"
	"strconv"
)

// Flags are the validator's settings.
type Flags struct {
	CaseSensitive, SpaceSensitive bool
	// Numbers says that a tolerance was given. Without one, numbers compare as text.
	Numbers            bool
	Absolute, Relative float64
}

// Parse reads the arguments. If a tolerance is given twice the later one counts, so that a test
// can override its problem's.
func Parse(args []string) (Flags, error) {
	var f Flags
	for i := 0; i < len(args); i++ {
		switch flag := args[i]; flag {
		case "case_sensitive":
			f.CaseSensitive = true
		case "space_change_sensitive":
			f.SpaceSensitive = true
		case "float_tolerance", "float_absolute_tolerance", "float_relative_tolerance":
			i++
			if i == len(args) {
				return f, fmt.Errorf("%s has no value: follow it with a number such as 1e-6", flag)
			}
			if err := f.setTolerance(flag, args[i]); err != nil {
				return f, err
			}
		default:
			return f, fmt.Errorf("the default output validator has no flag %q: "+
				"use case_sensitive, space_change_sensitive, "+
				"float_tolerance, float_absolute_tolerance or float_relative_tolerance", flag)
		}
	}
	return f, nil
}

func (f *Flags) setTolerance(flag, text string) error {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || value < 0 || math.IsNaN(value) || math.IsInf(value, 0) {
		return fmt.Errorf("%s is %q: give a number of 0 or more, such as 1e-6", flag, text)
	}
	f.Numbers = true
	if flag != "float_relative_tolerance" {
		f.Absolute = value
	}
	if flag != "float_absolute_tolerance" {
		f.Relative = value
	}
	return nil
}
