package judge

import (
	"slices"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress"
)

// Distinct counts the distinct URLs, as written and in each frame. A frame's count leaves out the inputs
// that the frame rejects.
type Distinct struct {
	Written       int    `json:"written"`
	RFC           int    `json:"rfc"`            // as normalized
	WHATWG        int    `json:"whatwg"`         // as serialized
	RFCRejects    int    `json:"rfc_rejects"`    // of Written
	WHATWGRejects int    `json:"whatwg_rejects"` // of Written
	Examples      []Pair `json:"examples"`
}

// A Pair is two inputs that one frame takes for the same URL, and the other keeps apart.
type Pair struct {
	SameIn  regress.Frame    `json:"same_in"`
	Inputs  [2]string        `json:"inputs"`
	Bases   [2]compare.Value `json:"bases"`
	Sources [2]string        `json:"sources"` // empty for an input whose place was not kept
}

// An identity has the URL that each frame reads in an input. The text is empty for a frame that rejects the
// input.
type identity struct{ rfc, whatwg string }

func identityOf(c *compare.Result) *identity {
	var id identity
	if c.RFC.Valid() {
		id.rfc = c.RFC.Normalize().String()
	}
	if c.WHATWG.Valid() {
		id.whatwg = c.WHATWG.String()
	}
	return &id
}

// A text can be seen in three roles: as an input, as RFC 3986's normal form, and as WHATWG's serialization.
const (
	asWritten role = 1 << iota
	asNormalized
	asSerialized
)

const (
	pairsPerFrame = 3
	// maxFirstBytes bounds the memory for inputs that are kept in case a later input forms a [Pair] with
	// them.
	maxFirstBytes = 16 << 20
)

// A distinctCounter counts distinct URLs. To save memory it keeps a hash of each text, and not the text.
type distinctCounter struct {
	Distinct
	seen textSet
	// firsts maps a normal form or a serialization to the first input that had it. An input that both frames
	// leave unchanged is not kept.
	firsts     map[firstKey]first
	firstBytes int
}

type firstKey struct {
	role role
	hash uint64
}

type first struct {
	shown redact.Input
	other uint64 // the hash of the URL that the other frame reads in the input
}

func newDistinctCounter() *distinctCounter {
	return &distinctCounter{Distinct: Distinct{Examples: []Pair{}}, firsts: map[firstKey]first{}}
}

func (d *distinctCounter) add(r *Result) {
	id := r.identity
	if d.seen.add(hash(r.Entry.Input), asWritten)&asWritten == 0 {
		d.Written++
		if id.rfc == "" {
			d.RFCRejects++
		}
		if id.whatwg == "" {
			d.WHATWGRejects++
		}
	}
	if id.rfc != "" && d.isNew(r, asNormalized, id.rfc, id.whatwg) {
		d.RFC++
	}
	if id.whatwg != "" && d.isNew(r, asSerialized, id.whatwg, id.rfc) {
		d.WHATWG++
	}
}

// isNew reports whether one frame's URL for an input, text, has not been seen before. other is the other
// frame's URL. On the way, isNew records a pair if an earlier input has the same text and another other.
func (d *distinctCounter) isNew(r *Result, as role, text, other string) bool {
	key := firstKey{as, hash(text)}
	before := d.seen.add(key.hash, as)
	isOwnIdentity := r.Entry.Input == text && text == other
	switch earlier, isKept := d.firsts[key]; {
	case other == "":
	case isKept && earlier.other != hash(other):
		d.addPair(as, earlier.shown, r)
	case isKept || isOwnIdentity:
	case before&asWritten != 0 && r.Entry.Input != text && d.wantsPair(as) && isApart(text, other, as):
		d.addPair(as, shownInput(redact.Input{Text: text}, r.options.Redactor), r)
	case d.firstBytes < maxFirstBytes:
		const overhead = 80
		kept := first{r.shownInput(), hash(other)}
		d.firsts[key] = kept
		d.firstBytes += len(kept.shown.Text+kept.shown.Base.Text+kept.shown.Source) + overhead
	}
	return before&as == 0
}

// isApart reports whether one frame leaves an input unchanged, while the other frame reads it as a URL other
// than url.
func isApart(input, url string, sameAs role) bool {
	id := identityOf(new(compare.Compare(input, nil)))
	same, other := id.rfc, id.whatwg
	if sameAs == asSerialized {
		same, other = other, same
	}
	return same == input && other != "" && other != url
}

var frameOf = map[role]regress.Frame{asNormalized: regress.RFC, asSerialized: regress.WHATWG}

func (d *distinctCounter) wantsPair(as role) bool {
	count := 0
	for _, pair := range d.Examples {
		if pair.SameIn == frameOf[as] {
			count++
		}
	}
	return count < pairsPerFrame
}

func (d *distinctCounter) addPair(as role, earlier redact.Input, r *Result) {
	if !d.wantsPair(as) {
		return
	}
	later := r.shownInput()
	pair := Pair{
		frameOf[as], [2]string{earlier.Text, later.Text}, [2]compare.Value{earlier.Base, later.Base},
		[2]string{earlier.Source, later.Source},
	}
	if !slices.ContainsFunc(d.Examples, func(p Pair) bool { return p.Inputs == pair.Inputs }) {
		d.Examples = append(d.Examples, pair)
	}
}

func (r *Result) shownInput() redact.Input {
	return shownInput(redact.Input(read.InputOf(r.Entry.Input, r.Entry.Base, r.Input.Source)), r.options.Redactor)
}

func shownInput(in redact.Input, redactor redact.Redactor) redact.Input {
	in = redactor.Input(in)
	in.Text, in.Base.Text = startOf(in.Text), startOf(in.Base.Text)
	return in
}
