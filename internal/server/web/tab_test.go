package web

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	cdppage "github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// browser is a Chromium that can reach only the site.
type browser struct {
	t   *testing.T
	ctx context.Context
	url string
}

// listen serves the site on loopback until the test ends, and returns its address.
func (s *site) listen() string {
	t := s.t
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	serving, stop := context.WithCancel(context.Background())
	served := make(chan error)
	go func() { served <- s.server.Serve(serving, listener, nil) }()
	t.Cleanup(func() {
		stop()
		check(t, <-served)
	})
	return "http://" + listener.Addr().String()
}

// sharedChromium starts the one Chromium of all tests, as a start takes seconds. [TestMain] calls quitChromium.
var sharedChromium = sync.OnceValues(func() (context.Context, error) {
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(must(exec.LookPath("chromium"))),
		chromedp.WindowSize(1200, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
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

func newBrowser(s *site) *browser {
	testenv.Need(s.t, "chromium")
	ctx, err := sharedChromium()
	check(s.t, err)
	return &browser{s.t, ctx, s.listen()}
}

// tab has cookies of its own. It confirms every dialog, and fails the test on anything
// that the console calls an error, which a breach of the content policy is.
type tab struct{ browser }

// newLenientTab ignores the console, where a refused form is an error. It answers no dialog.
func (b *browser) newLenientTab() *tab {
	ctx, shut := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	b.t.Cleanup(shut)
	check(b.t, chromedp.Do(ctx))
	return &tab{browser{b.t, ctx, b.url}}
}

func (b *browser) newTab() *tab {
	var listening sync.WaitGroup
	b.t.Cleanup(listening.Wait) // This runs after the tab is shut.
	tab := b.newLenientTab()
	ctx := tab.ctx
	messages, dialogs := chromedp.Console(ctx), chromedp.Events(ctx, cdppage.JavascriptDialogOpening)
	listening.Go(func() {
		for m, err := range messages {
			if err == nil && (m.Type == "error" || m.IsException() || m.Source == "security") {
				b.t.Errorf("the console says: %s", m)
			}
		}
	})
	listening.Go(func() {
		for _, err := range dialogs {
			if err == nil { // If this fails, so does the step that waits on it.
				_, _ = chromedp.Call(ctx, cdppage.HandleJavaScriptDialog, cdppage.HandleJavaScriptDialogParams{Accept: true})
			}
		}
	})
	return tab
}

func run[T any](tab *tab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithTimeout(tab.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, action)
}

func (tab *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	_, err := run(tab, chromedp.Steps(steps...))
	check(tab.t, err)
}

func (tab *tab) open(path string) {
	tab.t.Helper()
	tab.do(chromedp.Navigate(tab.url + path))
}

// until waits for a JavaScript condition. It may be asked while a page is being replaced.
func (tab *tab) until(condition string) {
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

// find is JavaScript for the first visible element with the text.
func find(selector, text string) string {
	return fmt.Sprintf("[...document.querySelectorAll(%q)].find((e) => e.checkVisibility() && e.textContent.includes(%q))", selector, text)
}

// sees waits for the text. It does not reload the page.
func (tab *tab) sees(selector, text string) {
	tab.t.Helper()
	tab.until(find(selector, text))
}

func (tab *tab) focus(selector, text string) {
	tab.t.Helper()
	tab.until("(" + find(selector, text) + ").focus() ?? document.activeElement.matches(" + strconv.Quote(selector) + ")")
}

func (tab *tab) fill(selector, keys string) {
	tab.t.Helper()
	tab.focus(selector, "")
	tab.do(chromedp.KeyEvent(keys))
}

// navigate presses keys, and waits for the page that they lead to.
func (tab *tab) navigate(keys string) {
	tab.t.Helper()
	tab.until("window.left = true")
	tab.do(chromedp.KeyEvent(keys))
	tab.until("!window.left")
}

// press uses the keyboard on a link or a button.
func (tab *tab) press(text string) {
	tab.t.Helper()
	tab.focus("a, button", text)
	tab.navigate(kb.Enter)
}

func (tab *tab) login(username string) {
	tab.t.Helper()
	tab.until(`document.activeElement.name === "username"`)
	tab.navigate(username + kb.Tab + passwordOf(username) + kb.Enter)
}
