// Package compare reads one string in two frames, RFC 3986 and the WHATWG URL
// Standard, and says where they disagree, why, how much that matters, and how
// to write the string so that they agree.
//
// [Compare] does only what the outcome and severity need. Causes, the portable
// spelling and the record are worked out when asked for. Everything here is
// safe for concurrent use, and nothing fetches a URL or resolves a name.
package compare

import (
	"errors"
	"strings"
	"sync"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// A Result is both readings of one input. A rejection is a result like any other.
type Result struct {
	Input string
	Base  *Base // nil for none
	// Encoding is the output encoding of the input's page. It is empty for UTF-8.
	Encoding whatwg.Encoding

	// RFC is the RFC 3986 reading, resolved if there is a base. Where it is not
	// valid it holds the lenient split.
	RFC rfc.Reference
	// WHATWG is the URL Standard's reading, and the zero value where that fails.
	WHATWG whatwg.URL

	Outcome  Outcome
	Severity Severity

	differing      componentSet
	isOnlyNonASCII bool  // then differing is not filled in
	err            error // why WHATWG is not valid
}

// Compare reads input in both frames. The base may be nil. A frame that rejects
// the base rejects the input.
func Compare(input string, base *Base) (r Result) {
	r.read(input, base)
	return r
}

// CompareEncoded is [Compare] for a link on a page in the given encoding, which
// governs WHATWG's reading of the query: see [whatwg.ParseEncoded]. With an unknown
// encoding the input is [Refused].
//
//nolint:revive // It is named after Compare, which it stands beside.
func CompareEncoded(input string, base *Base, encoding whatwg.Encoding) (r Result) {
	if output := encoding.Output(); output != whatwg.UTF8 {
		r.Encoding = output
	}
	r.read(input, base)
	return r
}

// read fills in all but r.Encoding.
func (r *Result) read(input string, base *Base) {
	base = base.orEmpty()
	r.Input, r.Base = input, base
	// Splitting first, well before the result is read, is 3% quicker than splitting after the limits are checked.
	r.RFC = rfc.Split(input)
	if r.Encoding == "" {
		r.WHATWG, r.err = whatwg.Parse(input, base.WHATWG())
	} else {
		r.WHATWG, r.err = whatwg.ParseEncoded(input, base.WHATWG(), r.Encoding)
	}
	if base != nil && base.err != nil && !isRefusal(r.err) {
		r.WHATWG, r.err = whatwg.URL{}, base.err
	}
	if isRefusal(r.err) {
		r.Outcome, r.RFC = Refused, rfc.Reference{}
		return
	}
	if base != nil {
		r.RFC = base.rfc.Resolve(r.RFC)
	}
	switch validByRFC := r.RFC.Valid(); {
	case r.err != nil && validByRFC:
		r.Outcome, r.Severity = RFCOnly, SeverityVerdict
	case r.err != nil:
		r.Outcome = Neither
	case !validByRFC && r.hasOnlyNonASCII():
		r.Outcome, r.Severity, r.isOnlyNonASCII = WHATWGOnly, SeverityVerdict, true
	case !validByRFC:
		r.Outcome = WHATWGOnly
		r.setDifferences()
	case r.RFC.String() == r.WHATWG.String() && len(r.RFC.Path()) == len(r.WHATWG.Path()):
		// Both frames cut the same valid text alike, but for "x:/.//a": its "/." is a
		// segment to RFC 3986, and to WHATWG only keeps "//" from starting a host.
		r.Outcome = Agree
	default:
		r.Outcome = Differ
		r.setDifferences()
	}
}

func failureOf(err error) *whatwg.Failure {
	failure, _ := errors.AsType[*whatwg.Failure](err)
	return failure
}

// isRefusal reports whether err is about a limit, and so is no verdict.
func isRefusal(err error) bool { return err != nil && failureOf(err) == nil }

// Failure is the validation error that made WHATWG reject the input or its base,
// and is otherwise zero.
func (r Result) Failure() whatwg.ValidationError {
	if failure := failureOf(r.err); failure != nil {
		return failure.Cause
	}
	return 0
}

// Reason names the limit that a [Refused] input is past, and is otherwise empty.
func (r Result) Reason() string {
	if r.Outcome != Refused || r.err == nil {
		return ""
	}
	reason := r.err.Error()
	if limit, ok := errors.AsType[*whatwg.LimitError](r.err); ok {
		reason = limit.Limit
	}
	if r.Base != nil && errors.Is(r.err, r.Base.err) {
		return "base: " + reason
	}
	return reason
}

// A Base is a base as both frames read it, parsed once. Many goroutines may
// share one. The zero value is the empty text, which both frames reject as a base.
type Base struct {
	text   string
	rfc    rfc.Reference
	whatwg *whatwg.Base
	err    error // why whatwg is nil

	candidates func() []candidate
}

// NewBase takes text as written. It cannot fail: a base that a frame rejects
// shows in each result.
func NewBase(text string) *Base {
	b := &Base{text: text}
	b.whatwg, b.err = whatwg.NewBase(text)
	if isRefusal(b.err) {
		return b
	}
	b.rfc = rfc.Split(b.withoutFragment())
	if !b.rfc.Valid() {
		b.rfc = rfc.Split(text)
	}
	b.candidates = sync.OnceValue(b.detect)
	return b
}

// orEmpty returns b, unless that is the zero value.
func (b *Base) orEmpty() *Base {
	if b != nil && b.whatwg == nil && b.err == nil {
		return NewBase("")
	}
	return b
}

// String returns the base as written, and "" for nil.
func (b *Base) String() string {
	if b == nil {
		return ""
	}
	return b.text
}

// RFC returns the base's own RFC 3986 reading. It serves as a base when it is
// valid and has a scheme.
func (b *Base) RFC() rfc.Reference {
	if b == nil {
		return rfc.Reference{}
	}
	return b.rfc
}

// WHATWG returns the base's own WHATWG reading, or nil where that fails.
func (b *Base) WHATWG() *whatwg.Base {
	if b == nil {
		return nil
	}
	return b.whatwg
}

// Section 5.1 strips the fragment before anything else.
func (b *Base) withoutFragment() string {
	text, _, _ := strings.Cut(b.text, "#")
	return text
}

// violations does not parse a valid base again, since every rejected input would pay for that.
func (b *Base) violations() []rfc.Violation {
	if _, isURI := b.rfc.Scheme(); isURI && b.rfc.Valid() {
		return nil
	}
	return violationsOf(rfc.URI, b.withoutFragment())
}

func violationsOf(p rfc.Production, s string) []rfc.Violation {
	_, err := p.Parse(s)
	if syntax, ok := errors.AsType[*rfc.SyntaxError](err); ok {
		return syntax.Violations
	}
	return nil
}
