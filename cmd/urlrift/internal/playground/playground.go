// Package playground serves the page of "urlrift serve", and the API behind it.
// It keeps and logs nothing.
package playground

import (
	_ "embed"
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"time"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/look"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/render"
)

var (
	//go:embed index.html
	indexHTML string
	//go:embed playground.css
	playgroundCSS string
	//go:embed main.js
	mainJS string
	//go:embed notation.js
	notationJS string
	//go:embed view.js
	viewJS string
)

const policy = "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self'; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"

type route struct {
	method string
	serve  http.HandlerFunc
}

func file(contentType, text string) route {
	return route{http.MethodGet, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentType+"; charset=utf-8")
		_, _ = io.WriteString(w, text) // a client that has gone needs no answer
	}}
}

var routes = map[string]route{
	"/":            file("text/html", indexHTML),
	"/style.css":   file("text/css", look.CSS+playgroundCSS),
	"/main.js":     file("text/javascript", mainJS),
	"/notation.js": file("text/javascript", notationJS),
	"/view.js":     file("text/javascript", viewJS),
	"/favicon.ico": {http.MethodGet, func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNoContent) }},
	"/lessons":     {http.MethodGet, serveLessons},
	"/api/compare": {http.MethodPost, serveCompare},
}

// NewServer returns the server for a listener on the given host name or address.
func NewServer(listenHost string) *http.Server {
	return &http.Server{
		Handler:           handler{listenHost},
		ReadHeaderTimeout: 5 * time.Second, ReadTimeout: 15 * time.Second, WriteTimeout: 30 * time.Second, IdleTimeout: time.Minute,
		MaxHeaderBytes: 64 << 10,
	}
}

type handler struct{ listenHost string }

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-store")
	switch route, known := routes[r.URL.Path]; {
	case !h.isOwnHost(r):
		fail(w, http.StatusForbidden, "the Host header is not this server's")
	case isFromAnotherSite(r):
		fail(w, http.StatusForbidden, "requests from other sites are refused")
	case !known:
		fail(w, http.StatusNotFound, "no such page")
	case r.Method != route.method && (r.Method != http.MethodHead || route.method != http.MethodGet):
		w.Header().Set("Allow", route.method)
		fail(w, http.StatusMethodNotAllowed, "use "+route.method)
	default:
		route.serve(w, r)
	}
}

// isOwnHost keeps out a site whose name has been pointed at this machine. The
// port is not checked, since forwarding changes it.
func (h handler) isOwnHost(r *http.Request) bool {
	host, _, err := net.SplitHostPort(r.Host)
	if err != nil {
		host = strings.Trim(r.Host, "[]")
	}
	address, err := netip.ParseAddr(host)
	if err != nil {
		return strings.EqualFold(host, "localhost") || host != "" && strings.EqualFold(host, h.listenHost)
	}
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return address.IsLoopback() || address == local.AddrPort().Addr().Unmap()
}

// isFromAnotherSite lets a shared link be followed from anywhere.
func isFromAnotherSite(r *http.Request) bool {
	if r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Mode") == "navigate" {
		return false
	}
	site, origin := r.Header.Get("Sec-Fetch-Site"), r.Header.Get("Origin")
	_, originHost, _ := strings.Cut(origin, "://")
	return site == "cross-site" || site == "same-site" || site != "same-origin" && origin != "" && originHost != r.Host
}

func answer[T any](w http.ResponseWriter, status int, v T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = render.JSONLine(w, v) // a client that has gone needs no answer
}

func fail(w http.ResponseWriter, status int, message string) {
	answer(w, status, map[string]string{"error": message})
}
