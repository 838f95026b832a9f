package playground

import (
	"context"
	"io"
	"net/http"
	"time"

	"golang.org/x/sync/semaphore"
)

// An answer can take a hundred times the memory of its request, so large requests
// are worked on one at a time. Small ones have slots of their own, so that typing
// on the page never waits for a large one.
const (
	maxSmallBody = 64 << 10
	smallSlots   = 4
	largeSlots   = 1
	maxWait      = 5 * time.Second // leaves time to read the body within ReadTimeout
)

// limited lets a request wait for a slot before its body is read, and answers 503
// if none comes free in time.
func limited(serve http.HandlerFunc) http.HandlerFunc {
	small, large := semaphore.NewWeighted(smallSlots), semaphore.NewWeighted(largeSlots)
	return func(w http.ResponseWriter, r *http.Request) {
		slots := small
		if r.ContentLength < 0 || r.ContentLength > maxSmallBody {
			slots = large
		}
		ctx, cancel := context.WithTimeout(r.Context(), maxWait)
		defer cancel()
		if slots.Acquire(ctx, 1) != nil {
			// A client that is still sending would see a broken connection, and not the answer.
			_, _ = io.CopyN(io.Discard, r.Body, maxBody)
			w.Header().Set("Retry-After", "1")
			writeError(w, http.StatusServiceUnavailable, "the server is busy")
			return
		}
		defer slots.Release(1)
		serve(w, r)
	}
}
