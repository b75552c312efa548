// Package chromium prints an HTML page as a PDF with the host's Chromium or Chrome.
package chromium

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"
)

// Setting is the environment variable that names the browser.
const Setting = "JUDGE_BROWSER"

const (
	timeLimit = 3 * time.Minute
	remedy    = `install Chromium (on Debian, "apt install chromium") or set $` + Setting + ` to its path`
)

var programs = []string{
	"chromium", "chromium-browser", "google-chrome", "google-chrome-stable",
	"/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
	"/Applications/Chromium.app/Contents/MacOS/Chromium",
}

// Browser is a program that can print.
type Browser struct {
	Path string
	// Yield runs it at the lowest priority.
	Yield bool
}

// Find returns the browser that [Setting] names, or else the first that is installed.
func Find() (Browser, error) {
	if named := os.Getenv(Setting); named != "" {
		path, err := exec.LookPath(named)
		if err != nil {
			return Browser{}, fmt.Errorf("$%s names no program: %w; correct it, or unset it", Setting, err)
		}
		return Browser{Path: path}, nil
	}
	for _, name := range programs {
		if path, err := exec.LookPath(name); err == nil {
			return Browser{Path: path}, nil
		}
	}
	return Browser{}, errors.New("a PDF needs Chromium or Chrome, and neither is on the PATH; " + remedy)
}

// PDF prints a page, which must need no other file. The page's own CSS sets the paper and the margins.
func (b Browser) PDF(ctx context.Context, page []byte) ([]byte, error) {
	dir, err := os.MkdirTemp("", "judge-print-")
	if err == nil {
		defer os.RemoveAll(dir)
		dir, err = filepath.Abs(dir)
	}
	if err != nil {
		return nil, err
	}
	source, target := filepath.Join(dir, "page.html"), filepath.Join(dir, "page.pdf")
	if err := os.WriteFile(source, page, 0o600); err != nil {
		return nil, err
	}
	limited, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	said, err := b.run(limited, dir, "--print-to-pdf="+target, (&url.URL{Scheme: "file", Path: source}).String())
	switch {
	case ctx.Err() != nil:
		return nil, ctx.Err()
	case limited.Err() != nil:
		return nil, fmt.Errorf("%s made no PDF within %s; print fewer problems at once, or use smaller figures",
			b.Path, timeLimit)
	case err != nil:
		return nil, b.failure(err.Error(), said)
	}
	pdf, _ := os.ReadFile(target) // An absent file fails the check below.
	if !bytes.HasPrefix(pdf, []byte("%PDF-")) || !bytes.HasSuffix(bytes.TrimSpace(pdf), []byte("%%EOF")) {
		return nil, b.failure("it wrote no whole PDF", said)
	}
	return pdf, nil
}

// run keeps all the browser's files in dir, and returns what it wrote to stderr.
func (b Browser) run(ctx context.Context, dir string, args ...string) (said string, err error) {
	profile := filepath.Join(dir, "profile")
	flags := []string{
		"--headless", "--disable-gpu", "--no-first-run", "--disable-extensions", "--disable-dev-shm-usage",
		"--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND",
		"--no-pdf-header-footer", "--generate-pdf-document-outline", "--user-data-dir=" + profile,
	}
	if os.Geteuid() == 0 {
		flags = append(flags, "--no-sandbox") // Chromium refuses to start as root without it.
	}
	command := exec.CommandContext(ctx, b.Path, append(flags, args...)...)
	// The crash handler writes under XDG_CONFIG_HOME, whatever the profile. The home folder may be read-only.
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+dir, "XDG_CACHE_HOME="+dir)
	var stderr strings.Builder
	command.Stderr = &stderr
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = 5 * time.Second
	if err := command.Start(); err != nil {
		return "", err
	}
	if b.Yield {
		_ = yield(command.Process.Pid) // It may have ended already.
	}
	if err = command.Wait(); errors.Is(err, exec.ErrWaitDelay) {
		err = nil // A helper of the browser has outlived it.
	}
	removeSocket(profile)
	return stderr.String(), err
}

// removeSocket removes the folder that a killed browser leaves in the host's temporary one. It cannot be moved
// beside the profile, since the path of the socket in it must be short.
func removeSocket(profile string) {
	if socket, err := os.Readlink(filepath.Join(profile, "SingletonSocket")); err == nil {
		folder := filepath.Dir(socket)
		for _, path := range []string{socket, filepath.Join(folder, "SingletonCookie"), folder} {
			_ = os.Remove(path)
		}
	}
}

// failure quotes the line of stderr that is most likely to name the cause.
func (b Browser) failure(cause, said string) error {
	telling := ""
	for line := range strings.Lines(strings.TrimSpace(said)) {
		telling = strings.TrimSpace(line)
		if strings.Contains(line, "FATAL") || strings.Contains(line, "No usable sandbox") {
			break
		}
	}
	if telling != "" {
		cause += fmt.Sprintf(": %.300s", telling)
	}
	if strings.Contains(strings.ToLower(telling), "sandbox") {
		return fmt.Errorf("%s cannot start its sandbox (%s); allow user namespaces, "+
			`or on Debian run "apt install chromium-sandbox"`, b.Path, cause)
	}
	return fmt.Errorf("%s could not print (%s); %s", b.Path, cause, remedy)
}
