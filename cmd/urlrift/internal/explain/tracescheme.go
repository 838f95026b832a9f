package explain

import (
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// scheme reports whether the parser goes on.
func (t *trace) scheme() bool {
	kind := ", which is not special"
	if t.cut.Special {
		kind = ", which is special"
	}
	if t.hasOwnScheme() {
		action := "take the scheme"
		if t.cut.Text[:t.cut.AfterScheme-1] != t.cut.Scheme {
			action = "lowercase the scheme"
		}
		t.set(compare.Scheme, "scheme state", action+kind, t.cut.Scheme)
		return true
	}
	t.add(compare.Scheme, "no scheme state", "the input does not start with a scheme", absent)
	if t.result.Failure() == whatwg.MissingSchemeNonRelativeURL {
		t.fail(compare.Scheme, "no scheme state")
		return false
	}
	t.set(compare.Scheme, t.relativeState(), "take the base's scheme"+kind, t.cut.Scheme)
	return true
}
