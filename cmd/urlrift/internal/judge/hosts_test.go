package judge

import (
	"strconv"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
)

func TestHostsAreCountedInBoundedMemory(t *testing.T) {
	h := hostCounts{byHost: map[string]int{}}
	for i := range 2 * maxHosts {
		h.add("h" + strconv.Itoa(i))
		if i%1000 == 0 {
			h.add("often")
		}
	}
	if top := h.mostFirst()[0]; len(h.byHost) > maxHosts ||
		top != (run.HostCount{Host: "often", Count: 200, AtLeast: true}) {
		t.Errorf("%d hosts are kept, and the first is %v", len(h.byHost), top)
	}
}
