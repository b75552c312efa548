package site

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies are the addresses of the reverse proxies whose X-Forwarded-For and X-Forwarded-Proto are believed.
type Proxies []netip.Prefix

// ParseProxies reads addresses such as 127.0.0.1, and networks such as 10.0.0.0/24.
func ParseProxies(texts []string) (proxies Proxies, err error) {
	for _, text := range texts {
		network, err := netip.ParsePrefix(text)
		if address, isAddress := parseAddress(text); isAddress {
			network, err = address.Prefix(address.BitLen())
		}
		if err != nil {
			return nil, fmt.Errorf("%.80q is not an IP address or network; write it as 127.0.0.1 or 10.0.0.0/24", text)
		}
		proxies = append(proxies, network)
	}
	return proxies, nil
}

// parseAddress reads an IP address, with or without a port.
func parseAddress(text string) (netip.Addr, bool) {
	text = strings.TrimSpace(text)
	if host, _, err := net.SplitHostPort(text); err == nil {
		text = host
	}
	address, err := netip.ParseAddr(text)
	return address.Unmap().WithZone(""), err == nil
}

func (p Proxies) contain(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// unwrap returns the request as the client sent it. Without any proxies it changes nothing, so a proxy that is not
// declared can still mark a request as HTTPS: all that this gains a sender is a stricter cookie.
func (p Proxies) unwrap(r *http.Request) *http.Request {
	if len(p) == 0 {
		return r
	}
	unwrapped := r.WithContext(r.Context())
	sender, _ := parseAddress(r.RemoteAddr)
	if !p.contain(sender) {
		unwrapped.Header = r.Header.Clone()
		unwrapped.Header.Del("X-Forwarded-Proto")
		return unwrapped
	}
	// Each proxy appends the address of its sender. All that is before the last untrusted one may be made up.
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		address, isAddress := parseAddress(hop)
		if !isAddress || !p.contain(sender) {
			break
		}
		sender = address
	}
	unwrapped.RemoteAddr = netip.AddrPortFrom(sender, 0).String()
	return unwrapped
}

// addressOf returns the client's IP address.
func addressOf(r *http.Request) string {
	host, _, _ := net.SplitHostPort(r.RemoteAddr)
	return host
}
