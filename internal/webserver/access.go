package webserver

import (
	"crypto/subtle"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/listen"
)

// contentSecurityPolicy allows only the page's own files, and no inline script or style.
const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; " +
	"connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// newHandler returns the routes of the endpoint, behind the checks that apply to every request.
func (e *endpoint) newHandler() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /", newAssetHandler())
	// The event stream is a POST too: opening it takes the seat, and proxies buffer a POST's response less often.
	routes.Handle("POST /events", e.requireToken((*seat).serveEvents))
	routes.Handle("POST /heartbeat", e.requireToken((*seat).serveHeartbeat))
	routes.Handle("POST /command", e.requireToken((*seat).serveCommand))
	sameOriginRoutes := http.NewCrossOriginProtection().Handler(routes)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "no-store")
		// Any other name could belong to a site that has pointed it at this computer, which is DNS rebinding.
		if _, isIPAddress := parseHostIP(r.Host); !isIPAddress {
			http.Error(w, "Open this page by its IP address. A proxy must set the Host header to an IP address "+
				"or localhost.", http.StatusForbidden)
			return
		}
		sameOriginRoutes.ServeHTTP(w, r)
	})
}

// requireToken returns a handler that calls serve with the seat whose token the request has.
func (e *endpoint) requireToken(serve func(*seat, http.ResponseWriter, *http.Request)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		seatIndex := slices.IndexFunc(e.seats, func(s *seat) bool { return s.isAuthorized(r) })
		if seatIndex < 0 {
			// There is no lockout after wrong codes, because through a tunnel the guest has the same IP address.
			w.Header().Set("Connection", "close")
			w.Header().Set("WWW-Authenticate", "Bearer")
			http.Error(w, "That is not the code of this game.", http.StatusUnauthorized)
			return
		}
		seat := e.seats[seatIndex]
		if conn, _ := r.Context().Value(connContextKey{}).(*listen.Conn); e.pendingConns.Remove(conn) {
			seat.conns.Add(conn)
		}
		if seat.requestLimiter.Wait(r.Context()) == nil {
			serve(seat, w, r)
		}
	}
}

// isAuthorized reports whether r may act for the seat. A token is case-insensitive, because a guest may type it.
func (s *seat) isAuthorized(r *http.Request) bool {
	credentials := strings.ToLower(r.Header.Get("Authorization"))
	hasToken := subtle.ConstantTimeCompare([]byte(credentials), []byte("bearer "+strings.ToLower(s.token))) == 1
	return hasToken && (s.role != app.Host || isLocalRequest(r))
}

// isLocalRequest reports whether r comes from a browser on this computer. A tunnel also connects from loopback, but
// its requests have another Host, or a header that names the original client.
func isLocalRequest(r *http.Request) bool {
	remoteIP, _ := parseHostIP(r.RemoteAddr)
	hostIP, _ := parseHostIP(r.Host)
	isForwarded := r.Header.Get("Forwarded") != "" || r.Header.Get("X-Forwarded-For") != ""
	return remoteIP.IsLoopback() && hostIP.IsLoopback() && !isForwarded
}

// parseHostIP returns the IP address in "HOST" or "HOST:PORT". ok is false if HOST is a name other than localhost.
func parseHostIP(hostAndPort string) (ip netip.Addr, ok bool) {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	if strings.EqualFold(host, "localhost") {
		return netip.IPv6Loopback(), true
	}
	ip, err := netip.ParseAddr(host)
	return ip, err == nil
}
