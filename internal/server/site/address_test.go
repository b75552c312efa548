package site

import (
	"net/http"
	"net/http/httptest"
	"net/netip"
	"strings"
	"testing"
)

func forwardedRequest(sender string, forwardedFor ...string) *http.Request {
	r := httptest.NewRequest(http.MethodGet, "/", nil)
	r.RemoteAddr = sender
	r.Header = http.Header{"X-Forwarded-For": forwardedFor, "X-Forwarded-Proto": {"https"}}
	return r
}

func TestOnlyTrustedProxiesNameTheClient(t *testing.T) {
	const trusted = "127.0.0.1 ::1 10.0.0.0/24"
	for _, c := range []struct {
		proxies, sender string
		forwardedFor    []string
		client, scheme  string
	}{
		{"", "127.0.0.1:9", []string{"192.0.2.7"}, "127.0.0.1", "https"},
		{trusted, "192.0.2.1:9", []string{"192.0.2.7"}, "192.0.2.1", ""},
		{trusted, "127.0.0.1:9", nil, "127.0.0.1", "https"},
		{trusted, "[::1]:9", []string{"[2001:db8::7]:80"}, "2001:db8::7", "https"},
		{trusted, "[::ffff:127.0.0.1]:9", []string{"192.0.2.7"}, "192.0.2.7", "https"},
		{trusted, "127.0.0.1:9", []string{"192.0.2.66, 192.0.2.7"}, "192.0.2.7", "https"},
		{trusted, "127.0.0.1:9", []string{"192.0.2.66", "192.0.2.7, 10.0.0.5"}, "192.0.2.7", "https"},
		{trusted, "127.0.0.1:9", []string{"192.0.2.66, unknown"}, "127.0.0.1", "https"},
	} {
		proxies, err := ParseProxies(strings.Fields(c.proxies))
		if err != nil {
			t.Fatal(err)
		}
		r := proxies.unwrap(forwardedRequest(c.sender, c.forwardedFor...))
		if client, scheme := addressOf(r), r.Header.Get("X-Forwarded-Proto"); client != c.client || scheme != c.scheme {
			t.Errorf("%+v: got %s by %q", c, client, scheme)
		}
	}
	for _, text := range []string{"", "localhost", "10.0.0.0/33"} {
		if _, err := ParseProxies([]string{text}); err == nil {
			t.Errorf("%q is taken for a proxy", text)
		}
	}
}

func FuzzAClientCannotChooseItsAddress(f *testing.F) {
	f.Add("127.0.0.1, ,[::1]:1")
	proxies := Proxies{netip.MustParsePrefix("127.0.0.1/32")}
	f.Fuzz(func(t *testing.T, claimed string) {
		r := proxies.unwrap(forwardedRequest("127.0.0.1:9", claimed+", 192.0.2.7"))
		if got := addressOf(r); got != "192.0.2.7" {
			t.Errorf("got %s", got)
		}
	})
}
