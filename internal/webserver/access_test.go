package webserver

import (
	"io/fs"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"example.com/tictactoe/internal/app"
	"example.com/tictactoe/internal/ui/web"
)

func TestRequestWithoutTokenOfItsPortIsRefused(t *testing.T) {
	t.Parallel()
	g := startGame(t)
	otherRunToken := startGame(t).host.token
	for page, otherPage := range map[testPage]testPage{g.host: g.guest, g.guest: g.host} {
		for _, page.token = range []string{"", page.token[1:], page.token + "2", otherPage.token, otherRunToken} {
			page.fetch(page.newMoveRequest(1), http.StatusUnauthorized)
			for _, path := range []string{"/events", "/heartbeat"} {
				page.fetch(page.newRequest(http.MethodPost, path, ""), http.StatusUnauthorized)
				page.fetch(page.newRequest(http.MethodGet, path, ""), http.StatusNotFound)
			}
		}
	}
	g.host.openStream("browser=a").waitForMoves()
}

func TestRequestIsCheckedForHostOriginAndClient(t *testing.T) {
	t.Parallel()
	g := startGame(t)
	guestSeat := newSeat(t.Context(), g.server.controller, app.Guest, testJoinCode, web.Options{})
	handler := (&endpoint{seats: []*seat{g.server.hostSeat, guestSeat}}).newHandler()
	const accepted, unauthorized, forbidden = http.StatusNoContent, http.StatusUnauthorized, http.StatusForbidden
	for _, test := range []struct {
		name, clientIP, host, header            string
		expectedHostStatus, expectedGuestStatus int
	}{
		{"this computer", "127.0.0.1", "127.0.0.1:80", "Origin: http://127.0.0.1:80", accepted, accepted},
		{"IPv6 loopback", "[::1]", "[::1]:80", "Sec-Fetch-Site: same-origin", accepted, accepted},
		{"localhost", "127.0.0.1", "localhost", "", accepted, accepted},
		{"another computer", "192.0.2.2", "192.0.2.1:80", "", unauthorized, accepted},
		{"another computer with a false Host", "192.0.2.2", "127.0.0.1:80", "", unauthorized, accepted},
		{"TCP tunnel", "127.0.0.1", "192.0.2.1:80", "", unauthorized, accepted},
		{"proxy", "127.0.0.1", "localhost", "X-Forwarded-For: 192.0.2.2", unauthorized, accepted},
		{"RFC 7239 proxy", "127.0.0.1", "localhost", "Forwarded: for=192.0.2.2", unauthorized, accepted},
		{"DNS rebinding", "127.0.0.1", "127.0.0.1.example.com", "", forbidden, forbidden},
		{"another site", "127.0.0.1", "127.0.0.1:80", "Origin: http://example.com", forbidden, forbidden},
		{"another port", "127.0.0.1", "127.0.0.1:80", "Sec-Fetch-Site: same-site", forbidden, forbidden},
	} {
		for token, expectedStatus := range map[string]int{
			g.host.token: test.expectedHostStatus, strings.ToUpper(testJoinCode): test.expectedGuestStatus,
		} {
			request := httptest.NewRequest(http.MethodPost, "/heartbeat", nil)
			request.RemoteAddr, request.Host = test.clientIP+":50000", test.host
			request.Header.Set("Authorization", "Bearer "+token)
			if name, value, hasHeader := strings.Cut(test.header, ": "); hasHeader {
				request.Header.Set(name, value)
			}
			response := httptest.NewRecorder()
			if handler.ServeHTTP(response, request); response.Code != expectedStatus {
				t.Errorf("%s, token %s: got status %d, expected %d", test.name, token, response.Code, expectedStatus)
			}
		}
	}
}

func TestOversizedRequestIsRefused(t *testing.T) {
	t.Parallel()
	g := startGame(t)
	body := strings.Repeat(" ", 5<<10)
	_, message := g.guest.fetch(g.guest.newRequest(http.MethodPost, "/command", body), http.StatusRequestEntityTooLarge)
	if !strings.Contains(message, "4 kB") {
		t.Errorf("got %q, expected the limit of 4 kB", message)
	}
	request := g.guest.newMoveRequest(1)
	request.Header.Set("Cookie", strings.Repeat("a", 2*maxHeaderBytes))
	g.guest.fetch(request, http.StatusRequestHeaderFieldsTooLarge)
}

func TestEveryAssetIsServedCompressedWithPolicy(t *testing.T) {
	t.Parallel()
	page := startGame(t).guest
	page.token = ""
	requireNoError(t, fs.WalkDir(web.Assets(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		expectedContent, err := fs.ReadFile(web.Assets(), name)
		header, content := page.fetch(page.newRequest(http.MethodGet, "/"+name, ""), http.StatusOK)
		if content != string(expectedContent) || header.Get("Content-Security-Policy") != contentSecurityPolicy {
			t.Errorf("%s: got %d bytes with %v, expected the file and the policy", name, len(content), header)
		}
		return err
	}))
	request := page.newRequest(http.MethodGet, "/", "")
	request.Header.Set("Accept-Encoding", "gzip") // With an explicit header, the client does not decompress.
	if header, _ := page.fetch(request, http.StatusOK); header.Get("Content-Encoding") != "gzip" {
		t.Errorf("got %v, expected gzip", header)
	}
	for _, path := range []string{"/missing.js", "/..%2fview.go", "/..%2fassets/index.html"} {
		page.fetch(page.newRequest(http.MethodGet, path, ""), http.StatusNotFound)
	}
}
