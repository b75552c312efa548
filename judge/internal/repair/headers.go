package repair

// This file finds the standard headers that a C++ program has left out because its author's library includes
// them with <iostream>, as Microsoft's and Apple's do. GCC's library does not.

import (
	"maps"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
)

// impliedHeader is a header that another library's <iostream> includes.
type impliedHeader struct {
	name string
	// suppliers are the other headers that declare the same names.
	suppliers []string
	// use matches a name from the header, joined to the token after it.
	use *lazyregexp.Regexp
}

var impliedHeaders = []impliedHeader{
	{"algorithm", nil, lazyregexp.New(`^(?:sort|stable_sort|reverse|find|find_if|count|count_if|transform|` +
		`unique|remove_if|m(?:in|ax)_element)\($`)},
	{"cfloat", []string{"float.h"}, lazyregexp.New(`^(?:FLT|L?DBL)_(?:MIN|MAX|EPSILON)\W`)},
	{"climits", []string{"limits.h"}, lazyregexp.New(`^U?(?:CHAR|SHRT|INT|L?LONG)_(?:MIN|MAX)\W`)},
	{"cmath", []string{"math.h"}, lazyregexp.New(`^(?:(?:sqrt|cbrt|pow|exp|log|log2|log10|fabs|fmod|fmin|fmax|` +
		`floor|ceil|l?l?round|trunc|hypot|a?(?:sin|cos|tan)h?|atan2)[fl]?|isnan|isinf)\($`)},
	{"cstring", []string{"string.h"}, lazyregexp.New(`^(?:str(?:len|n?cpy|n?cat|n?cmp|r?chr|str|tok)|` +
		`mem(?:set|cpy|move|cmp))\($`)},
	{"limits", nil, lazyregexp.New(`^numeric_limits<$`)},
}

// findImpliedHeaders records each name that the program uses from a header that a file has left out.
func (r *windowsRepair) findImpliedHeaders() {
	for _, s := range r.sources {
		included := r.includedBy(s)
		if !included["iostream"] && !included["stdafx.h"] && !included["pch.h"] || included["bits/stdc++.h"] {
			continue
		}
		for _, header := range impliedHeaders {
			if included[header.name] || slices.ContainsFunc(header.suppliers, func(h string) bool { return included[h] }) {
				continue
			}
			for i, t := range s.tokens {
				isMember := s.text(i-1) == "." || s.text(i-1) == "->"
				if !isMember && !r.defined[t.text] && header.use.MatchString(t.text+s.text(i+1)) {
					r.implied[t.text] = header.name
				}
			}
		}
	}
}

// includedBy returns the headers, in lower case, that a file includes itself or through the program's headers.
func (r *windowsRepair) includedBy(s *source) map[string]bool {
	included := map[string]bool{}
	for pending := []*source{s}; len(pending) > 0; pending = pending[1:] {
		for _, t := range pending[0].tokens {
			match := includeDirective.FindStringSubmatch(t.text)
			if match == nil || included[strings.ToLower(match[3])] {
				continue
			}
			included[strings.ToLower(match[3])] = true
			if own := r.sources[findFile(r.files, match[3])]; own != nil {
				pending = append(pending, own)
			}
		}
	}
	return included
}

// addedHeaders returns the headers to add, in order and in angle brackets.
func (r *windowsRepair) addedHeaders() (headers []string) {
	for _, name := range slices.Compact(slices.Sorted(maps.Values(r.implied))) {
		headers = append(headers, "<"+name+">")
	}
	return headers
}
