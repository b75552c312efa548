package build

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/onlinejudge/onlinejudge/internal/files/system"
	"github.com/onlinejudge/onlinejudge/judge/internal/fault"
	"github.com/onlinejudge/onlinejudge/judge/internal/language"
)

const locateTimeout = 30 * time.Second

var systemBins = []string{"/usr/local/bin", "/usr/bin", "/bin"}

// toolchain is a language's programs as they are installed on this host.
type toolchain struct {
	*language.Language
	// compile and run start with the real path of their program.
	compile, run []string
	env, read    []string
	// bins are the folders of those programs.
	bins []string
	// identity changes with the language's [entryIdentity] and with its programs.
	identity string
	// base is the language's toolchain, if this one has a problem's own commands.
	base *toolchain
}

func findToolchain(l *language.Language) (*toolchain, error) {
	t := &toolchain{
		Language: l, compile: slices.Clone(l.Compile), run: slices.Clone(l.Run),
		read: system.Existing(l.Read), identity: entryIdentity(*l),
	}
	found := map[string]string{}
	for _, command := range [][]string{t.compile, t.run} {
		if len(command) == 0 || strings.Contains(command[0], "{") {
			continue
		}
		name := command[0]
		if found[name] == "" {
			path, err := t.add(name)
			if err != nil {
				return nil, fault.NoToolchainf("%s needs %s: %v. %s", l.Name, name, err, installAdvice(l))
			}
			found[name] = path
			t.bins = append(t.bins, filepath.Dir(path))
		}
		command[0] = found[name]
	}
	t.env = slices.Concat(environment(t.bins), t.env, l.Env)
	return t, nil
}

// entryIdentity serialises a language's entry. Grading results are stored under it, so a change to its
// form, or a new field in the entry, makes every class be judged again.
func entryIdentity(l language.Language) string { return fmt.Sprintf("%q", l) }

func environment(bins []string) []string {
	return []string{"PATH=" + strings.Join(slices.Concat(bins, systemBins), ":"), "LANG=C.UTF-8"}
}

func installAdvice(l *language.Language) string {
	if l.Install == "" {
		return "Install it and put it on the PATH"
	}
	return "Install it; on Debian or Ubuntu: " + l.Install
}

// add finds one program, and lets runs read its installation.
func (t *toolchain) add(name string) (string, error) {
	path, err := lookPath(name)
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(path)
	if err == nil && len(t.Locate) > 0 && t.Locate[0] == name && isShim(name, resolved) {
		resolved, err = locate(path, t.Locate[1:])
	}
	if err != nil {
		return "", err
	}
	info, err := os.Stat(resolved)
	if err != nil {
		return "", err
	}
	t.identity += fmt.Sprintf(" %q %d %d", resolved, info.Size(), info.ModTime().UnixNano())
	t.read = append(t.read, installation(resolved)...)
	// Conda's wrapper scripts find their programs through this variable.
	prefix := filepath.Dir(filepath.Dir(resolved))
	if t.env == nil && len(system.Existing([]string{filepath.Join(prefix, "conda-meta")})) > 0 {
		t.env = []string{"CONDA_PREFIX=" + prefix}
	}
	// A system program keeps the name it was called by, which can decide what it does.
	if called := filepath.Join(filepath.Dir(resolved), filepath.Base(name)); isSameFile(called, info) {
		return called, nil
	}
	return resolved, nil
}

// isSameFile reports whether path is a symbolic link to the file info in the same folder.
func isSameFile(path string, info os.FileInfo) bool {
	target, err := os.Readlink(path)
	other, statErr := os.Stat(path)
	return err == nil && !strings.Contains(target, "/") && statErr == nil && os.SameFile(info, other)
}

// lookPath searches PATH, but skips ccache, which needs a home folder to write to.
func lookPath(name string) (string, error) {
	dirs := filepath.SplitList(os.Getenv("PATH"))
	if filepath.IsAbs(name) {
		dirs = []string{"/"}
	}
	for _, dir := range dirs {
		path, err := exec.LookPath(filepath.Join(dir, name))
		resolved, _ := filepath.EvalSymlinks(path)
		if err == nil && filepath.IsAbs(dir) && filepath.Base(resolved) != "ccache" {
			return path, nil
		}
	}
	return "", exec.ErrNotFound
}

// isShim recognises the scripts and proxies of version managers, which do not work in the sandbox.
func isShim(name, resolved string) bool {
	file, err := os.Open(resolved)
	if err != nil {
		return false
	}
	defer file.Close()
	var magic [2]byte
	_, _ = file.Read(magic[:])
	return string(magic[:]) == "#!" || !strings.HasPrefix(filepath.Base(resolved), name)
}

// locate asks a shim for the real program, or for the folder whose bin holds it.
func locate(shim string, args []string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), locateTimeout)
	defer cancel()
	command := exec.CommandContext(ctx, shim, args...)
	var stderr strings.Builder
	command.Stderr = &stderr
	output, err := command.Output()
	if err != nil {
		said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n\n")
		return "", fmt.Errorf("%s does not work: %s", shim, cmp.Or(said, err.Error()))
	}
	path := strings.TrimSpace(string(output))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		path = filepath.Join(path, "bin", filepath.Base(shim))
	}
	return filepath.EvalSymlinks(path)
}

// installation lists what runs must read to use the program: the folder above
// its bin, unless that is a folder that holds other things too.
func installation(program string) []string {
	if _, visible := system.Within(program, system.Paths()); visible {
		return nil
	}
	bin := filepath.Dir(program)
	prefix := filepath.Dir(bin)
	if filepath.Base(bin) != "bin" {
		return []string{program}
	}
	home, _ := os.UserHomeDir()
	cwd, _ := os.Getwd()
	for _, private := range []string{home, cwd, filepath.Join(home, ".local"), "/opt", "/usr/local", os.TempDir()} {
		private, _ = filepath.EvalSymlinks(private)
		if _, inside := system.Within(private, []string{prefix}); inside || prefix == "/" {
			return append(system.Existing([]string{filepath.Join(prefix, "lib")}), program)
		}
	}
	return []string{prefix}
}

// checkInterpreter refuses a script whose interpreter is not among the system's
// programs. A submission must not choose what else of the host it may read.
func checkInterpreter(name, interpreter string) error {
	candidates := []string{interpreter}
	if !filepath.IsAbs(interpreter) {
		candidates = nil
		for _, bin := range systemBins {
			candidates = append(candidates, filepath.Join(bin, interpreter))
		}
	}
	for _, candidate := range candidates {
		resolved, err := filepath.EvalSymlinks(candidate)
		if _, visible := system.Within(resolved, system.Paths()); err == nil && visible {
			return nil
		}
	}
	return fault.NoToolchainf("%s: the script asks for %s, which is not among the system's programs; "+
		"install it, or add a language for it", name, interpreter)
}
