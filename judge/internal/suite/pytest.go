package suite

import (
	"context"
	"path"
	"slices"
	"strings"

	"github.com/onlinejudge/onlinejudge/judge/internal/build"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
	"github.com/onlinejudge/onlinejudge/problems"
	"github.com/onlinejudge/onlinejudge/sandbox"
)

// pytest runs files for pytest or unittest. Its harness checks the syntax, which saves starting Python for that.
type pytest struct{ *Runner }

func (pytest) language() string { return "python3" }

func (p pytest) compile(ctx context.Context, l *language.Language, program problems.Program) (*build.Built, error) {
	files := append(slices.Clip(p.Suite.Files), harness("judge_pytest.py"))
	layout, err := l.ArrangePytest(program, files, p.Suite.Modules, p.Builder.Encoding)
	if err != nil {
		return nil, err
	}
	return p.Builder.BuildArranged(ctx, program, build.Arranged{Language: l, Layout: layout, AsIs: true})
}

func (p pytest) args(mode string, cases ...string) []string {
	return append([]string{mode, p.Suite.Files[0].Name, strings.Join(language.TopModules(p.Suite.Modules), " ")}, cases...)
}

func (p pytest) checkReady(run harnessRun) error {
	if run.startsWith(missingEvent) {
		return fault.NoToolchainf("these tests need pytest, which %s lacks. Install it; on Debian or Ubuntu: "+
			"sudo apt install python3-pytest, or elsewhere: %[1]s -m pip install pytest", run.events[0].text)
	}
	return run.checkReady("pytest", p.Limits)
}

func (p pytest) run(ctx context.Context, built *build.Built, cases []string, limits sandbox.Limits) (batch, error) {
	run, err := p.start(ctx, built, limits, len(cases), p.args("run", cases...)...)
	if err != nil {
		return batch{}, err
	}
	b := run.read(built)
	if len(run.events) > 1 && run.events[1].kind == syntaxEvent {
		b.syntaxError = run.events[1].text
	}
	b.notes = p.notesOnScripts(run.events)
	return b, p.checkReady(run)
}

// notesOnScripts names the modules that did not load to their end. Students see the notes even if all cases are
// hidden, so none holds text from the run.
func (p pytest) notesOnScripts(events []event) (notes []string) {
	causes := map[eventKind]string{scriptEvent: "reads input or exits", raisedEvent: "raises an exception"}
	submitted := language.TopModules(p.Suite.Modules)
	for _, e := range events {
		top, _, isInner := strings.Cut(e.id, ".")
		if causes[e.kind] == "" || !slices.Contains(submitted, top) {
			continue
		}
		subject := top + ".py"
		if isInner {
			subject = "a module of " + top
		}
		notes = append(notes, subject+" "+causes[e.kind]+" when it is imported, so only its definitions "+
			`were used; put such code under if __name__ == "__main__":`)
	}
	return distinct(notes)
}

func (p pytest) list(ctx context.Context, reference problems.Program) (listing Listing, err error) {
	empty := emptyProgram(reference, "python3", "judge_empty.py", "")
	stated := p.Suite.Modules
	own := *p.Runner
	own.Suite.Modules = nil
	p.Runner = &own
	listWith := func(built *build.Built, mode, remedy string) (run harnessRun, err error) {
		if run, err = p.startListing(ctx, built, p.args(mode)...); err == nil {
			err = p.checkReady(run)
		}
		if err == nil {
			listing.Cases, err = p.listed(run, remedy)
			listing.Skipped = run.count(skipEvent)
		}
		return run, err
	}
	err = p.withReference(ctx, empty, func(built *build.Built) error {
		run, err := listWith(built, "imports", "mend the file")
		if err == nil {
			own.Suite.Modules, err = p.submittedModules(run.events, stated, reference)
		}
		if err == nil && len(reference.Files) == 0 {
			_, err = listWith(built, "list-alone",
				`mend the file, or give the problem a "reference" if it needs a working submission to load`)
		}
		return err
	})
	if err == nil && len(reference.Files) > 0 {
		err = p.withReference(ctx, reference, func(built *build.Built) error {
			_, err := listWith(built, "list", "mend the file or the reference")
			return err
		})
	}
	listing.Modules = own.Suite.Modules
	return listing, err
}

// submittedModules decides which of the modules that the tests use are a submission's. They are those that the
// problem states, else those that the reference has, else the only one that the host lacks.
func (p pytest) submittedModules(events []event, stated []string, reference problems.Program) ([]string, error) {
	var inReference, missing, mentioned []string
	isNeeded := map[string]bool{}
	for _, e := range events {
		switch {
		case e.id == "":
		case hasModule(reference, e.id) && !slices.Contains([]string{"conftest", "pytest", "unittest"}, e.id) &&
			(e.text == "" || !isIncluded(reference, e.id)):
			inReference = append(inReference, e.id)
		case e.text == "" && (e.kind == importEvent || e.kind == conditionalEvent):
			missing = append(missing, e.id)
			isNeeded[e.id] = isNeeded[e.id] || e.kind == importEvent
		case e.text == "":
			mentioned = append(mentioned, e.id)
		}
	}
	missing = distinct(missing)
	modules := stated
	for _, found := range [][]string{distinct(inReference), onlyOne(missing), onlyOne(distinct(mentioned))} {
		if len(modules) == 0 {
			modules = found
		}
	}
	missing = slices.DeleteFunc(slices.Clone(missing), func(name string) bool {
		return slices.Contains(language.TopModules(modules), name) || len(modules) > 0 && !isNeeded[name]
	})
	switch {
	case len(missing) > 0:
		return nil, fault.NoToolchainf("%s imports %s, which this host's Python lacks. Install each that is a library, "+
			`and list the submission's own modules beside "pytest", as in modules: [%s]`, p.title(),
			strings.Join(missing, ", "), strings.Join(append(slices.Clip(modules), missing[len(missing)-1]), ", "))
	case len(modules) == 0:
		return nil, fault.Invalidf("%s imports nothing that could be the submission; "+
			`name its module beside "pytest", as in modules: [stats]`, p.title())
	}
	return modules, nil
}

// hasModule reports whether a program has a module or a package of that name, in any folder.
func hasModule(program problems.Program, module string) bool {
	return slices.ContainsFunc(program.Files, func(file problems.File) bool {
		return path.Base(file.Name) == module+".py" ||
			path.Ext(file.Name) == ".py" && strings.Contains("/"+file.Name, "/"+module+"/")
	})
}

// isIncluded reports whether the problem supplies the module.
func isIncluded(program problems.Program, module string) bool {
	return hasModule(problems.Program{Files: slices.Concat(program.Include["python3"], program.Include["default"])}, module)
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }

func onlyOne(names []string) []string {
	if len(names) != 1 {
		return nil
	}
	return names
}
