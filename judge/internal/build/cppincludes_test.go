package build

import (
	"slices"
	"strings"
	"testing"
)

var leadingHeaderCases = map[string]string{
	"#include <map>\n#include<set> // Why.\r\n\n/* * */ # include <list>\nint x;": "map set list",
	"// C:\\Users\\me\n#include <map>\n":                                          "map",
	"#define _USE_MATH_DEFINES\n#include <cmath>\n":                               "cmath",
	"#include <map>\n#define int long\n#include <set>\n":                          "map",
	"#include <map>\n#include \"mine.h\"\n#include <set>\n":                       "map",
	"#include <map>\n#include <mine.h>\n#include <set>\n":                         "map",
	"#include <map> #include <set>\n":                                             "map",
	"#include <map> /*\n*/ #include <set>\n":                                      "map",
	"#include <map>\\\n#include <set>\n":                                          "map",
	"#define _USE_MATH_DEFINES \\\n#include <cmath>\n":                            "",
	"#pragma pack(1)\n#include <map>\n":                                           "",
	"#if 0\n#include <map>\n#endif\n":                                             "",
	"/*\n#include <map>\n*/":                                                      "",
	"// \\\n#include <map>\n":                                                     "",
	"// \\ \n#include <map>\n":                                                    "",
	"// ??/\n#include <map>\n":                                                    "",
}

func TestOnlyIncludesThatNothingPrecedesAreLeading(t *testing.T) {
	for source, want := range leadingHeaderCases {
		if got := strings.Join(leadingHeaders([]byte(source)), " "); got != want {
			t.Errorf("%q starts with %q, want %q", source, got, want)
		}
	}
}

// FuzzLeadingHeaders checks that nothing but the name of a standard header can get into a shared entry.
func FuzzLeadingHeaders(f *testing.F) {
	for source := range leadingHeaderCases {
		f.Add(source)
	}
	f.Fuzz(func(t *testing.T, source string) {
		for _, header := range leadingHeaders([]byte(source)) {
			var found bool
			_, source, found = strings.Cut(source, "<"+header+">")
			if !found || !slices.Contains(standardHeaders, header) {
				t.Fatalf("%q is not the next standard header", header)
			}
		}
	})
}
