package webserver

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"

	"example.com/tictactoe/internal/ui/web"
)

// An assetHandler serves the page's embedded files. It compresses each on its first request, and not at start-up.
type assetHandler struct {
	// contentTypes is keyed by extension. Package mime would read the system's table, which on Windows can give
	// JavaScript a type that browsers refuse to run.
	contentTypes map[string]string

	mu              sync.Mutex
	compressedFiles map[string][]byte
}

func newAssetHandler() *assetHandler {
	return &assetHandler{
		contentTypes: map[string]string{
			".html":        "text/html; charset=utf-8",
			".css":         "text/css; charset=utf-8",
			".js":          "text/javascript; charset=utf-8",
			".svg":         "image/svg+xml",
			".png":         "image/png",
			".webmanifest": "application/manifest+json",
		},
		compressedFiles: map[string][]byte{},
	}
}

func (h *assetHandler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := cmp.Or(strings.TrimPrefix(r.URL.Path, "/"), "index.html")
	contentType, hasContentType := h.contentTypes[path.Ext(name)]
	content, err := web.ReadAsset(name)
	if err != nil || !hasContentType {
		http.NotFound(w, r)
		return
	}
	if strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		content = h.compressOnce(name, content)
		w.Header().Set("Content-Encoding", "gzip")
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	// Without a validator, no-cache fetches the file every time. Unlike no-store, it allows the back/forward cache.
	w.Header().Set("Cache-Control", "no-cache")
	_, _ = w.Write(content)
}

// compressOnce returns content in the gzip format, and caches the result under name.
func (h *assetHandler) compressOnce(name string, content []byte) []byte {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.compressedFiles[name] == nil {
		var buffer bytes.Buffer
		compressor := gzip.NewWriter(&buffer)
		_, _ = compressor.Write(content) // Writing to a bytes.Buffer cannot fail.
		_ = compressor.Close()
		h.compressedFiles[name] = buffer.Bytes()
	}
	return h.compressedFiles[name]
}
