package judge

import (
	"hash/maphash"
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/compare"
)

// ExampleLimits say how many examples a summary keeps. The zero value keeps none.
type ExampleLimits struct {
	PerGroup int // a group keeps its gravest examples, and of equally grave ones the first
	Sources  int // the places that are kept for each example
	// BytesPerSeverity is a budget for more examples and places than those. One more is kept while the
	// examples, or the places, of its severity and all graver ones take less than this. So spelling findings
	// cannot crowd out graver findings.
	BytesPerSeverity int
}

// A keeper chooses the examples, and counts how often each occurs.
type keeper struct {
	ExampleLimits
	kept map[exampleKey]*Example

	exampleBytes, sourceBytes bytesBySeverity
}

type bytesBySeverity [compare.SeverityDestination + 1]int

// atLeast sums the bytes of one severity and of all graver ones. For the severity none, which an input has
// if both frames reject it, the sum leaves out spelling.
func (b *bytesBySeverity) atLeast(severity compare.Severity) int {
	sum := b[severity]
	for _, n := range b[max(severity, compare.SeveritySpelling)+1:] {
		sum += n
	}
	return sum
}

// An exampleKey is what all occurrences of one example have in common.
type exampleKey struct {
	group    *Group
	severity compare.Severity
	in       compare.Place
	text     uint64
	meant    string // by a slip, which depends on the kind of file that the text is in
	// portable is a hash of the portable spelling. It is set only if another base or encoding gives the text
	// another spelling than it had at its first occurrence.
	portable uint64
}

var seed = maphash.MakeSeed()

func hash(s string) uint64 { return maphash.String(seed, s) }

func (k *keeper) keyOf(g *Group, r *Result, f *run.Finding) exampleKey {
	text := r.Entry.Input
	if f.In == compare.InBase {
		text = r.Entry.Base.String()
	}
	key := exampleKey{group: g, severity: f.Severity, in: f.In, text: hash(r.options.Redactor.Level.Text(text))}
	if found := r.Slip(); found != nil {
		key.meant = found.Meant
	}
	first := k.kept[key]
	if first == nil || f.In == compare.InBase {
		return key
	}
	hasSameContext := first.Base.Text == r.Entry.Base.String() && first.Encoding == r.Frames.Encoding
	if !hasSameContext && first.portable != portableHash(r) {
		key.portable = portableHash(r)
	}
	return key
}

func portableHash(r *Result) uint64 {
	portable, _ := r.Frames.Portable()
	return hash(r.options.Redactor.Level.Text(portable.Text))
}

func (k *keeper) add(g *Group, r *Result, f *run.Finding) {
	if k.PerGroup == 0 {
		return
	}
	key := k.keyOf(g, r, f)
	e := k.kept[key]
	if e == nil {
		rank := len(g.Examples)
		for rank > 0 && g.Examples[rank-1].Severity < f.Severity {
			rank--
		}
		if rank >= k.PerGroup && k.exampleBytes.atLeast(f.Severity) >= k.BytesPerSeverity {
			return
		}
		e = newExample(r, f)
		e.key, e.portable = key, portableHash(r)
		k.insert(g, rank, e)
	}
	e.Count++
	e.MayGoElsewhere = e.MayGoElsewhere || r.Frames.Severity >= compare.SeverityPath
	if len(e.Sources) < k.Sources || k.sourceBytes.atLeast(f.Severity) < k.BytesPerSeverity {
		source := r.Entry.Place.String()
		e.Sources = append(e.Sources, source)
		k.sourceBytes[f.Severity] += len(source) + 16
		if f.In == compare.InBase {
			link := startOf(r.Record().Input)
			e.Links = append(e.Links, link)
			k.sourceBytes[f.Severity] += len(link) + 16
		}
	}
}

func (k *keeper) insert(g *Group, rank int, e *Example) {
	g.Examples = slices.Insert(g.Examples, rank, e)
	k.kept[e.key] = e
	k.exampleBytes[e.Severity] += e.bytes()
	if k.BytesPerSeverity == 0 && len(g.Examples) > k.PerGroup {
		delete(k.kept, g.Examples[k.PerGroup].key)
		g.Examples = g.Examples[:k.PerGroup]
	}
}
