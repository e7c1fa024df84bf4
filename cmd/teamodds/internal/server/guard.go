package server

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// guarded refuses requests from other sites, and those that reach us under
// another site's name, as they would after DNS rebinding.
func guarded(host string, next http.Handler) http.Handler {
	next = http.NewCrossOriginProtection().Handler(next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", policy)
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		w.Header().Set("Cache-Control", "no-cache")
		origin := r.Header.Get("Origin")
		switch {
		case !isOurs(r, host):
			http.Error(w, "teamodds answers only at the address that it printed.", http.StatusForbidden)
		case origin != "" && origin != "http://"+r.Host:
			http.Error(w, "teamodds answers only its own page.", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func isOurs(r *http.Request, host string) bool {
	asked := (&url.URL{Host: r.Host}).Hostname()
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	if strings.EqualFold(asked, "localhost") || host != "" && strings.EqualFold(asked, host) {
		return true
	}
	ip := net.ParseIP(asked)
	return ip.IsLoopback() || local != nil && local.IP.Equal(ip)
}
