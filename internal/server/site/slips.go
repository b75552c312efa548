package site

import (
	"net/netip"
	"net/url"
	"strings"

	"github.com/onlinejudge/onlinejudge/internal/render/style"
	"github.com/onlinejudge/onlinejudge/internal/server/folder"
)

// SendSlips sends the page of password slips. configured is the server's address from its settings, or empty.
func (x Exchange) SendSlips(slips folder.Slips, configured string) error {
	slips.Address = x.SlipAddress(configured)
	body, err := slips.HTML()
	if err != nil {
		return err
	}
	policy := strings.Replace(contentPolicy, "style-src 'self'", "style-src "+style.HashSource(folder.SlipsCSS), 1)
	x.W.Header().Set("Content-Security-Policy", policy)
	x.Send(HTMLText, body)
	return nil
}

// SlipAddress returns the address that the request asks for on the slips. By default it is the configured one, or
// else the one that the admin uses, unless only the server's own machine can reach that.
func (x Exchange) SlipAddress(configured string) string {
	if query := x.R.URL.Query(); query.Has("url") {
		return strings.TrimSpace(query.Get("url"))
	}
	if configured != "" {
		return configured
	}
	address := url.URL{Scheme: "http", Host: x.R.Host}
	if x.IsSecure() {
		address.Scheme = "https"
	}
	ip, _ := netip.ParseAddr(address.Hostname())
	if ip.IsLoopback() || ip.IsUnspecified() || address.Hostname() == "localhost" {
		return ""
	}
	return address.String()
}
