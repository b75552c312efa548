package icpc

import (
	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// generatorsFile is where BAPCtools describes a package's tests.
const generatorsFile = "generators/generators.yaml"

// MissingRemedy says how to get the tests in p.Missing.
func (p *Package) MissingRemedy() string {
	if p.Root.Join(generatorsFile).Present() {
		return `run "bt generate" in its folder, which makes the tests of ` + generatorsFile + ", or get a full copy"
	}
	return "get a full copy, or run its generators"
}

// CountUngenerated returns how many more secret tests generators.yaml describes than p.Data holds, and warns of
// them. BAPCtools keeps generated tests out of Git, so a fresh clone has only those that were written by hand.
func (p *Package) CountUngenerated() int {
	secret := p.Data.Folders["secret"]
	if secret == nil || len(p.Missing) > 0 {
		return 0
	}
	data, _ := p.ReadKeys(p.Root.Join(generatorsFile)).node("data") // a file that does not parse describes nothing
	group, _ := data.Get("secret")
	described := countDescribed(group)
	present := len(secret.AllCases())
	if described <= present {
		return 0
	}
	p.Warn(`%s describes at least %d secret tests, but data/secret has %d: run "bt generate" in the package's folder`,
		p.Root.Join(generatorsFile), described, present)
	return described - present
}

// countDescribed returns a lower bound of the tests that a group or a test of generators.yaml stands for.
func countDescribed(node strictyaml.Node) (count int) {
	data, isGroup := node.Get("data")
	if !isGroup {
		if node.Text() != "" || node.Has("in") || node.Has("copy") || node.Has("generate") {
			return 1
		}
		return 0
	}
	mappings := []strictyaml.Node{data}
	if data.IsList() {
		_ = strictyaml.Decode(data, &mappings) // a list with a blank item describes nothing
	}
	for _, mapping := range mappings {
		for _, entry := range KeysOf(mapping).Entries {
			count += countDescribed(entry.Value)
		}
	}
	return count
}
