package run

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// A HostCount is how many divergent inputs have one host.
type HostCount struct {
	Host  string `json:"host"`
	Count int    `json:"count"`
	// AtLeast says that there were too many hosts to count them all, so the count may be too low.
	AtLeast bool `json:"at_least,omitempty"`
}

const (
	namedHosts = 10
	maxHosts   = 100_000
	maxHost    = 255 // no name in the DNS is longer
)

type hostCounts struct {
	byHost    map[string]*int
	hasPruned bool
}

// countHost counts the host of an input on which the frames or the parsers diverge.
func (r *Run) countHost(j *Judgement) {
	c, source := &j.Frames, j.Input.Source
	host, _ := c.RFC.Host()
	if c.WHATWG.Valid() {
		host, _ = c.WHATWG.Host()
	}
	plain := redact.Input(read.InputOf(c.Input, c.Base, source))
	if r.Redactor.Input(plain) != plain {
		record := r.Redactor.Record(c, source)
		host = record.RFC.Components[compare.Host].Text
		if c.WHATWG.Valid() {
			host = record.WHATWG.Components[compare.Host].Text
		}
	}
	isStandIn := host == read.StandInHost || host == read.LogHost
	if host != "" && len(host) <= maxHost && !isStandIn {
		r.hosts.add(strings.ToLower(host))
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

func (h *hostCounts) mostFirst() []HostCount {
	list := make([]HostCount, 0, len(h.byHost))
	for host, count := range maps.All(h.byHost) {
		list = append(list, HostCount{host, *count, h.hasPruned})
	}
	slices.SortFunc(list, func(a, b HostCount) int {
		if a.Count != b.Count {
			return cmp.Compare(b.Count, a.Count)
		}
		return strings.Compare(a.Host, b.Host)
	})
	return list
}
