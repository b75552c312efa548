package language

// This file reads Java projects as Maven and Gradle lay them out. It runs neither.

import (
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/text/lazyregexp"
	"github.com/onlinejudge/onlinejudge/problems"
)

var (
	manifestComment = lazyregexp.New(`(?s)<!--.*?-->|(?m:^[ \t]*//[^\n]*)`)
	// javaReleases match where a pom.xml or a Gradle script states its release, the most binding first.
	javaReleases = []*lazyregexp.Regexp{
		lazyregexp.New(`<(?:maven\.compiler\.)?release>\s*([^<\s]+)|options\.release\W+(?:set\W+)?(\d+)`),
		lazyregexp.New(`<(?:maven\.compiler\.)?source>\s*([\d$][^<\s]*)|sourceCompatibility[^\d\n]+([\d._]+)`),
		lazyregexp.New(`<java\.version>\s*([^<\s]+)|JavaLanguageVersion\.of\(\W*(\d+)`),
	}
	releaseNumber = lazyregexp.New(`^(?:1[._])?(\d{1,3})$`)
	// javaDependency matches one dependency of a pom.xml, or of a Gradle script's main code.
	javaDependency = lazyregexp.New(`(?s)<dependency>.*?</dependency>|` +
		`\b(?:implementation|api|compile|compileOnly)\b[ (]+(?:["']|libs\.|group)[^\n]*`)
	artifactName = lazyregexp.New(`<artifactId>\s*([\w.-]+)|["'][\w.-]+:([\w.-]+)|libs\.([\w.]+)|name\W+([\w.-]+)`)
)

// readJavaProject takes the release and the dependencies from the manifests, and puts the resources on the
// class path. The program runs from the class path, where a module's declaration has no effect.
func (l *Layout) readJavaProject() {
	if rest := slices.DeleteFunc(slices.Clone(l.Sources), func(source string) bool {
		return path.Base(source) == "module-info.java"
	}); len(rest) > 0 {
		l.Sources = rest
	}
	for _, file := range l.Files {
		_, name, isResource := strings.Cut("/"+file.Name, "/main/resources/")
		conflicts := func(other problems.File) bool { return pathsConflict(other.Name, name) }
		if isResource && !slices.ContainsFunc(l.Files, conflicts) && !slices.ContainsFunc(l.Extra, conflicts) {
			l.Extra = append(l.Extra, problems.File{Name: name, Data: file.Data})
		}
	}
	for _, manifest := range l.named("pom.xml", "build.gradle", "build.gradle.kts") {
		text := manifestComment.ReplaceAllString(l.text(manifest), "")
		if release := javaRelease(text); release != "" && l.Version.Name == "" {
			l.Version = Version{
				Manifest: manifest, Name: "Java " + release, Flags: []string{"--release=" + release},
				Retry: `-source|--release|cannot find symbol|does not exist|not visible|no suitable|cannot be applied|'var'`,
			}
		}
		for _, dependency := range javaDependency.FindAllString(text, -1) {
			if name := firstGroup(artifactName, dependency); name != "" && !strings.Contains(dependency, ">test<") {
				l.Dependencies = append(l.Dependencies, Dependency{
					Manifest: manifest, Name: name, Missing: `package \S+ does not exist\n\s*import `,
				})
			}
		}
	}
}

// javaRelease returns the number of the release that a manifest asks for, such as "8" for 1.8, or else "".
func javaRelease(manifest string) string {
	for _, pattern := range javaReleases {
		value := firstGroup(pattern, manifest)
		if property, ok := strings.CutPrefix(value, "${"); ok {
			_, value, _ = strings.Cut(manifest, "<"+strings.TrimSuffix(property, "}")+">")
			value, _, _ = strings.Cut(value, "<")
		}
		if release := firstGroup(releaseNumber, strings.TrimSpace(value)); release != "" {
			return release
		}
	}
	return ""
}
