package icpc

import (
	"regexp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// CompileGlob compiles a pattern of submissions.yaml. The result also matches the paths beneath a match.
func CompileGlob(key strictyaml.Node) (*regexp.Regexp, error) {
	var expression strings.Builder
	depth := 0
	for _, r := range strings.TrimSuffix(key.Text(), "/") {
		part := regexp.QuoteMeta(string(r))
		switch {
		case r == '*':
			part = "[^/]*"
		case r == '{':
			part = "(?:"
			depth++
		case r == '}' && depth > 0:
			part = ")"
			depth--
		case r == ',' && depth > 0:
			part = "|"
		}
		expression.WriteString(part)
	}
	glob, err := regexp.Compile("^" + expression.String() + "(?:/|$)")
	if err != nil {
		return nil, key.Pos().Errorf("%.80q is not a pattern: close each { with }", key.Text())
	}
	return glob, nil
}
