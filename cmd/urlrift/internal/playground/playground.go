// Package playground serves the page of "urlrift serve", and the API behind it.
// It keeps and logs nothing.
package playground

import (
	"net"
	"net/http"
	"net/netip"
	"path"
	"strings"
	"time"

	"github.com/urlrift/urlrift/cmd/internal/page"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/output"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/playground/engine"
)

const policy = page.Policy + "; script-src 'self'; frame-ancestors 'none'"

var contentTypes = map[string]string{".html": "text/html", ".css": "text/css", ".js": "text/javascript"}

type route struct {
	method string
	serve  http.HandlerFunc
}

func (r route) allows(method string) bool {
	return method == r.method || (method == http.MethodHead && r.method == http.MethodGet)
}

func file(name string, text []byte) route {
	return route{http.MethodGet, func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", contentTypes[path.Ext(name)]+"; charset=utf-8")
		_, _ = w.Write(text) // a client that has gone needs no answer
	}}
}

func serveLessons(w http.ResponseWriter, _ *http.Request) {
	writeJSON(w, http.StatusOK, engine.NewLessons())
}

func newRoutes() map[string]route {
	routes := map[string]route{
		"/lessons":     {http.MethodGet, serveLessons},
		"/api/compare": {http.MethodPost, limited(serveCompare)},
	}
	for name, text := range page.Served() {
		routes["/"+strings.TrimSuffix(name, page.Index)] = file(name, text)
	}
	return routes
}

// NewServer returns the server for a listener on the given host name or address.
func NewServer(listenHost string) *http.Server {
	return &http.Server{
		Handler:           handler{listenHost, newRoutes()},
		ReadHeaderTimeout: 5 * time.Second,
		ReadTimeout:       15 * time.Second,
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       time.Minute,
		MaxHeaderBytes:    64 << 10,
	}
}

type handler struct {
	listenHost string
	routes     map[string]route
}

func (h handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Security-Policy", policy)
	w.Header().Set("X-Content-Type-Options", "nosniff")
	w.Header().Set("Referrer-Policy", "no-referrer")
	w.Header().Set("Cache-Control", "no-store")
	route, known := h.routes[r.URL.Path]
	switch {
	case !h.isOwnHost(r):
		writeError(w, http.StatusForbidden, "the Host header is not this server's")
	case isFromAnotherSite(r):
		writeError(w, http.StatusForbidden, "requests from other sites are refused")
	case !known:
		writeError(w, http.StatusNotFound, "no such page")
	case !route.allows(r.Method):
		w.Header().Set("Allow", route.method)
		writeError(w, http.StatusMethodNotAllowed, "use "+route.method)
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
		isListenHost := host != "" && strings.EqualFold(host, h.listenHost)
		return isListenHost || strings.EqualFold(host, "localhost")
	}
	local, _ := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return address.IsLoopback() || address == local.AddrPort().Addr().Unmap()
}

// isFromAnotherSite reports whether another site's page made the request. Following
// a link to the playground does not count, so that links can be shared.
func isFromAnotherSite(r *http.Request) bool {
	followsLink := r.Method == http.MethodGet && r.URL.Path == "/" && r.Header.Get("Sec-Fetch-Mode") == "navigate"
	if followsLink {
		return false
	}
	switch r.Header.Get("Sec-Fetch-Site") {
	case "cross-site", "same-site":
		return true
	case "same-origin":
		return false
	}
	origin := r.Header.Get("Origin")
	_, originHost, _ := strings.Cut(origin, "://")
	return origin != "" && originHost != r.Host
}

func writeJSON[T any](w http.ResponseWriter, status int, v T) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = output.WriteJSONLine(w, v) // a client that has gone needs no answer
}

func writeError(w http.ResponseWriter, status int, message string) {
	writeJSON(w, status, map[string]string{"error": message})
}
