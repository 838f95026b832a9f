package judge

import (
	"encoding/binary"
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
	Sources [2]string        `json:"sources"`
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

// A role is a bit that says how a text has been seen.
type role uint8

const (
	asWritten role = 1 << iota
	asNormalized
	asSerialized
	asUnchanged // as an input that both frames leave as it is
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
	seen map[[8]byte]role // a uint64 as the key would pad each entry from 9 bytes to 16
	// firsts maps a normal form or a serialization to the first input that had it. Most inputs are unchanged
	// in both frames. Those are not kept, since their text is their normal form.
	firsts     map[firstKey]first
	firstBytes int
	pairs      [asSerialized + 1]int // the number of examples, by role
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
	return &distinctCounter{
		Distinct: Distinct{Examples: []Pair{}}, seen: map[[8]byte]role{}, firsts: map[firstKey]first{},
	}
}

func (d *distinctCounter) add(r *Result) {
	id := r.identity
	if d.see(hash(r.Entry.Input), asWritten)&asWritten == 0 {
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

// see gives a text a role, and returns the roles that the text had before.
func (d *distinctCounter) see(text uint64, as role) role {
	var key [8]byte
	binary.LittleEndian.PutUint64(key[:], text)
	before := d.seen[key]
	d.seen[key] = before | as
	return before
}

// isNew reports whether one frame's URL for an input, text, has not been seen before. other is the other
// frame's URL. isNew also records a pair if an earlier input has the same URL in only the first frame.
func (d *distinctCounter) isNew(r *Result, as role, text, other string) bool {
	key := firstKey{as, hash(text)}
	before := d.see(key.hash, as)
	switch earlier, isKept := d.firsts[key]; {
	case other == "":
	case isKept && earlier.other != hash(other):
		d.addPair(as, earlier.shown, r)
	case r.Entry.Input == text && text == other:
		d.see(key.hash, asUnchanged)
	case text != other && before&asUnchanged != 0:
		d.addPair(as, r.shown(redact.Input{Text: text}), r)
	case !isKept && d.firstBytes < maxFirstBytes:
		const overhead = 150
		kept := first{r.shownInput(), hash(other)}
		d.firsts[key] = kept
		d.firstBytes += len(kept.shown.Text+kept.shown.Base.Text+kept.shown.Source) + overhead
	}
	return before&as == 0
}

var frameOf = map[role]regress.Frame{asNormalized: regress.RFC, asSerialized: regress.WHATWG}

func (d *distinctCounter) addPair(as role, earlier redact.Input, r *Result) {
	if d.pairs[as] == pairsPerFrame {
		return
	}
	later := r.shownInput()
	pair := Pair{
		frameOf[as], [2]string{earlier.Text, later.Text}, [2]compare.Value{earlier.Base, later.Base},
		[2]string{earlier.Source, later.Source},
	}
	if !slices.ContainsFunc(d.Examples, func(p Pair) bool { return p.Inputs == pair.Inputs }) {
		d.Examples = append(d.Examples, pair)
		d.pairs[as]++
	}
}

func (r *Result) shownInput() redact.Input {
	return r.shown(redact.Input(read.InputOf(r.Entry.Input, r.Entry.Base, r.Input.Source)))
}

func (r *Result) shown(in redact.Input) redact.Input {
	in = r.options.Redactor.Input(in)
	in.Text, in.Base.Text = startOf(in.Text), startOf(in.Base.Text)
	return in
}
