package run

import (
	"strconv"
	"testing"
)

func TestHostsAreCountedInBoundedMemory(t *testing.T) {
	h := hostCounts{byHost: map[string]*int{}}
	for i := range 2 * maxHosts {
		h.add("h" + strconv.Itoa(i))
		if i%1000 == 0 {
			h.add("often")
		}
	}
	if top := h.mostFirst()[0]; len(h.byHost) > maxHosts || top != (HostCount{"often", 200, true}) {
		t.Errorf("%d hosts are kept, and the first is %v", len(h.byHost), top)
	}
}
