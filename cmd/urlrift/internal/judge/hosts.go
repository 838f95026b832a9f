package judge

import (
	"cmp"
	"maps"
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
	byHost    map[string]*int
	hasPruned bool
}

// addHostOf counts the host of a listed input.
func (h *hostCounts) addHostOf(r *Result) {
	c, source, redactor := &r.Frames, r.Input.Source, r.options.Redactor
	host, _ := c.RFC.Host()
	if c.WHATWG.Valid() {
		host, _ = c.WHATWG.Host()
	}
	plain := redact.Input(read.InputOf(c.Input, c.Base, source))
	if redactor.Input(plain) != plain {
		record := redactor.Record(c, source)
		host = record.RFC.Components[compare.Host].Text
		if c.WHATWG.Valid() {
			host = record.WHATWG.Components[compare.Host].Text
		}
	}
	isStandIn := host == read.StandInHost || host == read.LogHost
	if host != "" && len(host) <= maxHost && !isStandIn {
		h.add(strings.ToLower(host))
	}
}

func (h *hostCounts) add(host string) {
	if count := h.byHost[host]; count != nil {
		*count++
		return
	}
	if len(h.byHost) == maxHosts {
		for _, rare := range h.mostFirst()[maxHosts/2:] {
			delete(h.byHost, rare.Host)
		}
		h.hasPruned = true
	}
	h.byHost[strings.Clone(host)] = new(1)
}

func (h *hostCounts) mostFirst() []run.HostCount {
	list := make([]run.HostCount, 0, len(h.byHost))
	for host, count := range maps.All(h.byHost) {
		list = append(list, run.HostCount{Host: host, Count: *count, AtLeast: h.hasPruned})
	}
	slices.SortFunc(list, func(a, b run.HostCount) int {
		if a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return strings.Compare(a.Host, b.Host)
	})
	return list
}
