package problems_test

import (
	"fmt"
	"path"
	"strings"
	"testing"
)

func TestALegacySourceThatCanOnlyBePython2IsNamedSo(t *testing.T) {
	two := []string{
		"print 'a'", "if x: print x + 1", "print\"a\"", "print >>sys.stderr, (1)", "n = int(raw_input())", "for i in xrange(3): pass",
		"try: pass\nexcept ValueError, e: pass", "x = 10L", "d.iteritems()", "#!/usr/bin/env python\r\nimport Queue\r\n",
	}
	three := []string{
		"print('a')", "print (1)", "# print x\ns = '''\nprint x\nraw_input()'''", "xrange = range\nxrange(3)", "sprint = 1; print_it(1)",
		"try: input = raw_input\nexcept NameError: pass\nxrange(1)", "f = print\nx = 1", "#!/usr/bin/env python3\nprint x", "print(f'{x:<>9}')",
	}
	tree := files{}
	for language, all := range map[string][]string{"python2": two, "": three} {
		for i, source := range all {
			tree[fmt.Sprintf("submissions/wrong_answer/%s-%d.py", language, i)] = source
		}
	}
	seen := 0
	for _, s := range loadICPC(t, tree).Solutions {
		if want, _, ours := strings.Cut(path.Base(s.Program.Name), "-"); ours {
			if seen++; s.Program.Language != want {
				t.Errorf("%q has the language %q, want %q", s.Program.Files[0].Data, s.Program.Language, want)
			}
		}
	}
	equal(t, seen, len(tree))
}

func TestOnlyAToolIsRunByItsScripts(t *testing.T) {
	p := loadICPC(t, files{"input_validators/zz/run": "#!/bin/sh\n", "input_validators/zz/a.py": "", "submissions/wrong_answer/zz/run": "", "submissions/wrong_answer/zz/a.py": ""})
	equal(t, p.Validators[len(p.Validators)-1].Program.Language, "executable")
	equal(t, p.Solutions[len(p.Solutions)-1].Program.Language, "")
}
