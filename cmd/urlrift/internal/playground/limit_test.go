package playground

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestRequestsPastTheLimitWaitOrGet503(t *testing.T) {
	const unknown = -1
	for _, tc := range []struct {
		name    string
		work    time.Duration
		lengths []int64
		want    []int
	}{
		{"large ones wait", maxWait / 4, []int64{2 << 20, 2 << 20, 2 << 20}, []int{200, 200, 200}},
		{"but not for long", 2 * maxWait, []int64{2 << 20, 2 << 20, unknown}, []int{200, 503, 503}},
		{"small ones pass them", 2 * maxWait, []int64{2 << 20, 2 << 20, 50}, []int{200, 503, 200}},
		{"and have a limit too", 2 * maxWait, []int64{50, 50, 50, 50, 50}, []int{200, 200, 200, 200, 503}},
	} {
		synctest.Test(t, func(t *testing.T) {
			serve := limited(func(http.ResponseWriter, *http.Request) { time.Sleep(tc.work) })
			got := make([]int, len(tc.lengths))
			for i, length := range tc.lengths {
				go func() {
					request := httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/api/compare",
						strings.NewReader("{}"))
					request.ContentLength = length
					response := httptest.NewRecorder()
					serve(response, request)
					got[i] = response.Code
				}()
				synctest.Wait()
			}
			time.Sleep(time.Hour) // on synctest's clock
			synctest.Wait()
			if !slices.Equal(got, tc.want) {
				t.Errorf("%s: got %v, want %v", tc.name, got, tc.want)
			}
		})
	}
}
