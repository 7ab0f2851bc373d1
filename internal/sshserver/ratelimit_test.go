package sshserver

import (
	"fmt"
	"io"
	"net"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	tea "charm.land/bubbletea/v2"
)

// These tests run on synctest's fake clock, which also fails a test that would block forever.

func TestInputQueueLimitsRateAndKeepsBothEndsOfFlood(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		queue := startInputQueue(strings.NewReader("first\n"+strings.Repeat("flood\r\n", 10_000)+"last"), readLines)
		synctest.Wait()
		startTime := time.Now()
		got, err := io.ReadAll(queue)
		requireNoError(t, err)
		if expected := "first\n" + strings.Repeat("flood\n", maxQueuedEvents-2) + "last\n"; string(got) != expected {
			t.Errorf("got %q, expected %q", got, expected)
		}
		if elapsed := time.Since(startTime); elapsed < maxQueuedEvents*minEventInterval || elapsed > time.Second/2 {
			t.Errorf("got %d lines in %v, expected one per %v", maxQueuedEvents, elapsed, minEventInterval)
		}
	})
}

func TestWindowSizesAreThrottledToLatest(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		const finalWidth = 1000
		sizes := make(chan tea.WindowSizeMsg, 1)
		go func() {
			for width := range finalWidth + 1 {
				replaceWindowSize(sizes, tea.WindowSizeMsg{Width: width})
				time.Sleep(time.Second / finalWidth)
			}
		}()
		sizeCount := 1
		for throttledSizes := throttleWindowSizes(t.Context(), sizes); (<-throttledSizes).Width != finalWidth; {
			sizeCount++
		}
		if maxCount := int(time.Second/minResizeInterval) + 2; sizeCount > maxCount {
			t.Errorf("got %d sizes in one second, expected at most %d", sizeCount, maxCount)
		}
		time.Sleep(minResizeInterval) // Let the background goroutines finish their last sleep.
	})
}

func TestLimitedConnLimitsBytes(t *testing.T) {
	t.Parallel()
	const byteCount = 2 * maxBytesPerSecond
	for _, sessionStarted := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			serverConn, clientConn := net.Pipe()
			conn := newLimitedConn(serverConn)
			defer conn.Close()
			if sessionStarted {
				conn.removeHandshakeLimits()
			}
			go fmt.Fprint(clientConn, strings.Repeat("z", byteCount))
			startTime := time.Now()
			n, err := io.CopyN(io.Discard, conn, byteCount)
			if !sessionStarted && (err == nil || n > 2*maxHandshakeBytes) {
				t.Errorf("got %d bytes and error %v, expected the handshake limit to apply", n, err)
			}
			elapsed := time.Since(startTime)
			if sessionStarted && (err != nil || elapsed.Round(time.Second) != 2*time.Second) {
				t.Errorf("got %d bytes in %v and error %v, expected %d bytes in 2s", n, elapsed, err, byteCount)
			}
		})
	}
}
