package web

import (
	"context"
	"net"
	"testing"

	chromium "github.com/onlinejudge/onlinejudge/internal/testkit/browser"
	"github.com/onlinejudge/onlinejudge/internal/testkit/testenv"
)

// listen serves the site on loopback until the test ends, and returns its address.
func (s *testSite) listen() string {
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

// browser opens tabs on one site.
type browser struct {
	t   *testing.T
	url string
}

func newBrowser(s *testSite) *browser {
	testenv.Need(s.t, "chromium")
	return &browser{s.t, s.listen()}
}

type tab struct {
	*chromium.Tab
	t *testing.T
}

func (b *browser) newTab() *tab        { return &tab{chromium.NewTab(b.t, b.url), b.t} }
func (b *browser) newLenientTab() *tab { return &tab{chromium.NewLenientTab(b.t, b.url), b.t} }

var quitChromium, find = chromium.Quit, chromium.Find

func (tab *tab) login(username string) {
	tab.t.Helper()
	tab.Login(username, passwordOf(username))
}
