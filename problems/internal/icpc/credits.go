package icpc

import (
	"cmp"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/strictyaml"
)

// Credits are the keys of problem.yaml that say whose the problem is, in the legacy version's form.
type Credits struct {
	UUID, Author, Source, SourceURL, License, RightsOwner, Keywords string
}

// named is a person, a source or a keyword: a name, or a mapping that has one.
type named struct {
	Name string `yaml:"name"`
	URL  string `yaml:"url"`
}

// namedList is one [named] or a list of them, or else the "authors" of the key "credits".
type namedList []named

// UnmarshalNode accepts each of those shapes.
func (l *namedList) UnmarshalNode(node strictyaml.Node) error {
	if authors, found := node.Get("authors"); found {
		node = authors
	}
	items := []strictyaml.Node{node}
	if !node.IsScalar() && !node.IsMapping() {
		if err := strictyaml.Decode(node, &items); err != nil {
			return err
		}
	}
	for _, item := range items {
		next := named{Name: item.Text()}
		if item.IsMapping() {
			if _, err := strictyaml.DecodeForeign(item, &next, nil); err != nil {
				return err
			}
		}
		if next.Name != "" {
			*l = append(*l, next)
		}
	}
	return nil
}

func (l namedList) join(separator string) string {
	var names []string
	for _, item := range l {
		names = append(names, item.Name)
	}
	return strings.Join(names, separator)
}

// readCredits reads the keys of any version.
func readCredits(k *Keys) (c Credits) {
	var author, credits, sources, keywords namedList
	Take(k, "uuid", &c.UUID)
	Take(k, "source_url", &c.SourceURL)
	Take(k, "license", &c.License)
	Take(k, "rights_owner", &c.RightsOwner)
	Take(k, "author", &author)
	Take(k, "credits", &credits)
	Take(k, "source", &sources)
	Take(k, "keywords", &keywords)
	c.Author = cmp.Or(author.join(", "), credits.join(", "))
	c.Source = sources.join(", ")
	c.Keywords = keywords.join(" ")
	for _, source := range sources {
		c.SourceURL = cmp.Or(c.SourceURL, source.URL)
	}
	return c
}
