package web

import "github.com/onlinejudge/onlinejudge/internal/server/site"

// Proxies is [site.Proxies].
type Proxies = site.Proxies

// ParseProxies is [site.ParseProxies].
var ParseProxies = site.ParseProxies
