package judge

import (
	"cmp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

const (
	namedHosts = 10
	maxHosts   = 100_000
	maxHost    = 255 // no name in the DNS is longer
)

type hostCounts struct {
	byHost    map[string]int
	hasPruned bool
}

// addHostOf counts the host of a listed input.
func (h *hostCounts) addHostOf(r *Result) {
	in := redact.Input(read.InputOf(r.Entry.Input, r.Entry.Base, r.Input.Source))
	byRFC, byWHATWG := r.Frames.Readings()
	if r.options.Redactor.Input(in) != in { // only then is a whole record needed, for its mask
		record := r.Record()
		byRFC, byWHATWG = record.RFC.Reading, record.WHATWG.Reading
	}
	host := cmp.Or(byWHATWG.Components[compare.Host], byRFC.Components[compare.Host]).Text
	isStandIn := host == read.StandInHost || host == read.LogHost
	if host != "" && len(host) <= maxHost && !isStandIn {
		h.add(strings.ToLower(host))
	}
}

func (h *hostCounts) add(host string) {
	if len(h.byHost) == maxHosts && h.byHost[host] == 0 {
		for _, rare := range h.mostFirst()[maxHosts/2:] {
			delete(h.byHost, rare.Host)
		}
		h.hasPruned = true
	}
	h.byHost[strings.Clone(host)]++ // the host may be part of a large block of a file
}

func (h *hostCounts) mostFirst() []run.HostCount {
	list := make([]run.HostCount, 0, len(h.byHost))
	for host, count := range h.byHost {
		list = append(list, run.HostCount{Host: host, Count: count, AtLeast: h.hasPruned})
	}
	slices.SortFunc(list, func(a, b run.HostCount) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Host, b.Host))
	})
	return list
}
