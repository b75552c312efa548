// Package outputs decides which file of an output-only submission is the output of which test.
package outputs

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/files/filekind"
	"github.com/onlinejudge/onlinejudge/internal/text/suggest"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/problems"
)

// maxListed is how many names a message lists.
const maxListed = 5

// Test is what matching needs to know of a test.
type Test struct {
	// Name is a slash-separated path, such as secret/large/1.
	Name   string
	Sample bool
	// Key is equal for tests that accept the same outputs.
	Key string
}

// Match returns the files by the names of their tests, and a note on any that are left over.
//
// A file is for the tests whose names share the longest ending with its own, counted in whole parts of the path.
// Among those, a secret test comes before a sample. Tests with the same key share a file, unless each has its
// own. If there is one file and the secret tests have one key, only its extension matters.
func Match(files []problems.File, tests []Test) (byTest map[string]problems.File, note string, err error) {
	byTest = map[string]problems.File{}
	secret := withoutSamples(tests)
	var unused []string
	for _, file := range files {
		owners := ownersOf(file.Name, tests)
		if filekind.IsOutput(file.Name) && len(owners) == 0 && len(files) == 1 && haveOneKey(secret) {
			owners = secret
		}
		if len(owners) == 0 {
			unused = append(unused, file.Name)
		} else if !haveOneKey(owners) {
			return nil, "", fault.Invalidf("%s could be the output of %s: put it in a folder named for its group, "+
				"as in %s.out, and send a zip", file.Name, list(namesOf(owners)), owners[0].Name)
		}
		for _, test := range owners {
			if other, taken := byTest[test.Name]; taken && !bytes.Equal(other.Data, file.Data) {
				return nil, "", fault.Invalidf("%s and %s are both outputs for the test %s: send only one",
					other.Name, file.Name, test.Name)
			}
			byTest[test.Name] = file
		}
	}
	if len(byTest) == 0 {
		return nil, "", fault.Invalidf("this problem takes outputs and not a program, but no file is named for a test: "+
			"send NAME.out or NAME.txt for each of %s", list(namesOf(secret)))
	}
	shareAmongEqualKeys(byTest, secret)
	if len(unused) > 0 {
		note = "these files are left out, as they are the output of no test: " + list(unused)
	}
	return byTest, note, nil
}

// FileNames returns, by the name of each secret test, the shortest name of a file that [Match] takes for it.
func FileNames(tests []Test) map[string]string {
	names := map[string]string{}
	secret := withoutSamples(tests)
	for _, test := range secret {
		name := path.Base(test.Name) + ".out"
		for dir := path.Dir(test.Name); dir != path.Dir(dir) && !haveOneKey(ownersOf(name, secret)); dir = path.Dir(dir) {
			name = path.Base(dir) + "/" + name
		}
		names[test.Name] = name
	}
	return names
}

func ownersOf(file string, tests []Test) (owners []Test) {
	if !filekind.IsOutput(file) {
		return nil
	}
	name := strings.TrimSuffix(strings.TrimSuffix(file, path.Ext(file)), ".in") // as in 1.in.out
	longest := 1
	for _, test := range tests {
		shared := sharedEnding(name, test.Name)
		if shared > longest {
			longest = shared
			owners = nil
		}
		if shared == longest {
			owners = append(owners, test)
		}
	}
	return withoutSamples(owners)
}

// sharedEnding counts the parts in which two paths end alike.
func sharedEnding(a, b string) (parts int) {
	for a != path.Dir(a) && path.Base(a) == path.Base(b) {
		a = path.Dir(a)
		b = path.Dir(b)
		parts++
	}
	return parts
}

// withoutSamples returns the tests that are no samples, or all the tests if there are no such.
func withoutSamples(tests []Test) []Test {
	secret := slices.DeleteFunc(slices.Clone(tests), func(test Test) bool { return test.Sample })
	if len(secret) == 0 {
		return tests
	}
	return secret
}

func haveOneKey(tests []Test) bool {
	return !slices.ContainsFunc(tests, func(test Test) bool { return test.Key != tests[0].Key })
}

// shareAmongEqualKeys gives a secret test that has no file that of another secret test with the same key.
func shareAmongEqualKeys(byTest map[string]problems.File, secret []Test) {
	byKey := map[string]problems.File{}
	for _, test := range secret {
		if file, sent := byTest[test.Name]; sent {
			byKey[test.Key] = file
		}
	}
	for _, test := range secret {
		_, hasOwn := byTest[test.Name]
		if file, sent := byKey[test.Key]; sent && !hasOwn {
			byTest[test.Name] = file
		}
	}
}

func namesOf(tests []Test) (names []string) {
	for _, test := range tests {
		names = append(names, test.Name)
	}
	return names
}

func list(names []string) string {
	return strings.ToValidUTF8(suggest.List(names, maxListed), "\uFFFD")
}
