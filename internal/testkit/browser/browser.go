// Package browser drives Chromium, which can reach only 127.0.0.1, for the tests of a site's pages.
package browser

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// patience is far more than a step takes on a loaded machine.
const patience = 2 * time.Minute

// sharedChromium starts the one Chromium of all tests, as a start takes seconds.
var sharedChromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.WindowSize(1200, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
		// Chromium otherwise drops the keys that reach a page before it is first drawn.
		chromedp.Flag("allow-pre-commit-input", true),
		// Each window would otherwise start processes to draw its toolbar, and each page one for the next.
		chromedp.Flag("disable-features", "Translate,InitialWebUI,WebUIReloadButton,WebUIOmniboxPopup,"+
			"WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
	})
	for _, flag := range []string{
		"disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update",
		"disable-sync", "no-proxy-server",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, release := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, quit := chromedp.NewContext(ctx)
	quitChromium = func() {
		quit()
		release()
	}
	return ctx, chromedp.Do(ctx)
})

var quitChromium = func() {}

// Quit ends the Chromium, if a test started it. A package's TestMain must call it.
func Quit() { quitChromium() }

// Tab has cookies of its own, and is shut when the test ends.
type Tab struct {
	t   testing.TB
	ctx context.Context
	url string
}

// NewLenientTab returns a tab for the site at url. It ignores the console, where a refused form is an error,
// and answers no dialog. The test is skipped if Chromium is not installed.
func NewLenientTab(t testing.TB, url string) *Tab {
	testenv.Need(t, "chromium")
	shared, err := sharedChromium()
	if err != nil {
		t.Fatal(err)
	}
	ctx, shut := chromedp.NewContext(shared, chromedp.WithNewBrowserContext())
	t.Cleanup(shut)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatal(err)
	}
	return &Tab{t, ctx, url}
}

// NewTab is like [NewLenientTab], but the tab confirms every dialog, and fails the test on anything
// that the console calls an error, which a breach of the content policy is.
func NewTab(t testing.TB, url string) *Tab {
	var listening sync.WaitGroup
	t.Cleanup(listening.Wait) // This runs after the tab is shut.
	tab := NewLenientTab(t, url)
	ctx := tab.ctx
	messages, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, cdppage.JavascriptDialogOpening)
	listening.Go(func() {
		for m, err := range messages {
			if err == nil && (m.Type == "error" || m.IsException() || m.Source == "security") {
				t.Errorf("the console says: %s", m)
			}
		}
	})
	listening.Go(func() {
		for _, err := range dialogs {
			if err == nil { // If this fails, so does the step that waits on it.
				accept := cdppage.HandleJavaScriptDialogParams{Accept: true}
				_, _ = chromedp.Call(ctx, cdppage.HandleJavaScriptDialog, accept)
			}
		}
	})
	return tab
}

func run[T any](tab *Tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

// Do runs actions, and fails the test if one fails.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	if _, err := run(tab, chromedp.Steps(steps...)); err != nil {
		tab.t.Fatal(err)
	}
}

// Open loads a page of the site.
func (tab *Tab) Open(path string) {
	tab.t.Helper()
	tab.Do(chromedp.Navigate(tab.url + path))
}

// Until waits for a JavaScript condition. It may be asked while a page is being replaced.
func (tab *Tab) Until(condition string) {
	tab.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(25 * time.Millisecond) {
		holds, err := run(tab, chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(`+condition+`)`))
		if holds {
			return
		}
		if time.Now().After(deadline) {
			text, _ := run(tab, chromedp.Evaluate[string]("location + document.body.innerText"))
			tab.t.Fatalf("%s never held (%v) in %s", condition, err, text)
		}
	}
}

// Find is JavaScript for the first visible element with the text.
func Find(selector, text string) string {
	const script = "[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))"
	return fmt.Sprintf(script, selector, text)
}

// Sees waits for the text. It does not reload the page.
func (tab *Tab) Sees(selector, text string) {
	tab.t.Helper()
	tab.Until(Find(selector, text))
}

// Focus puts the focus on the first visible element with the text.
func (tab *Tab) Focus(selector, text string) {
	tab.t.Helper()
	tab.Until(fmt.Sprintf("(%s).focus() ?? document.activeElement.matches(%q)", Find(selector, text), selector))
}

// Type presses keys. Unlike [chromedp.KeyEvent], it sends each character with its keydown event, as a keyboard
// does, so that a script which handles the key can keep it from being typed.
func (tab *Tab) Type(keys string) {
	tab.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		down.Text = events[1].Text
		tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
			_, err := chromedp.Call(ctx, input.DispatchKeyEvent, down)
			_, _ = chromedp.Call(ctx, input.DispatchKeyEvent, up) // The key may have led away from the page.
			return err
		}))
	}
}

// Fill types into the first visible element that matches.
func (tab *Tab) Fill(selector, keys string) {
	tab.t.Helper()
	tab.Focus(selector, "")
	tab.Type(keys)
}

// Navigate presses keys, and waits for the page that they lead to.
func (tab *Tab) Navigate(keys string) {
	tab.t.Helper()
	tab.Until("window.left = true")
	tab.Type(keys)
	tab.Until("!window.left")
}

// Press uses the keyboard on a link or a button.
func (tab *Tab) Press(text string) {
	tab.t.Helper()
	tab.Focus("a, button", text)
	tab.Navigate(kb.Enter)
}

// TabTo presses Tab until an element that matches and has the text has the focus.
func (tab *Tab) TabTo(selector, text string) {
	tab.t.Helper()
	const most = 100
	isThere := fmt.Sprintf("document.activeElement.matches(%q) && document.activeElement.textContent.includes(%q)",
		selector, text)
	for range most {
		tab.Type(kb.Tab)
		if found, _ := run(tab, chromedp.Evaluate[bool](isThere)); found {
			return
		}
	}
	tab.t.Fatalf("Tab does not reach %s with the text %q", selector, text)
}

// Login fills in the form of the login page, which must have the focus.
func (tab *Tab) Login(username, password string) {
	tab.t.Helper()
	tab.Until(`document.activeElement.name === "username"`)
	tab.Navigate(username + kb.Tab + password + kb.Enter)
}
