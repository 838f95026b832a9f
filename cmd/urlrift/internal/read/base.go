package read

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// StandInHost is the host of the address that a document gets when --base is not given.
const StandInHost = "site.invalid"

var standIn = compare.NewBase("https://" + StandInHost + "/")

// address is a document's own URL: --base, plus its path if a folder was named.
func (s *source) address() *compare.Base {
	base := cmp.Or(s.Base, standIn)
	if s.InFolder == "" {
		return base
	}
	folder := base.String()
	if end := strings.IndexAny(folder, "?#"); end >= 0 {
		folder = folder[:end]
	}
	address := strings.TrimSuffix(folder, "/")
	for segment := range strings.SplitSeq(strings.TrimSuffix(s.InFolder, ".gz"), "/") {
		address += "/" + url.PathEscape(segment)
	}
	return compare.NewBase(address)
}

// maxBase caps the length of a <base>. Each relative link copies its base, so a huge one would take
// quadratic time.
const maxBase = 4 << 10

var errLongBase = fmt.Errorf("the base is over the cap of %d KiB", maxBase>>10)

// resolveBase resolves the href of a <base> as a browser does, and returns its portable spelling. So a fault
// in the <base> is one finding, and not a finding for each link.
func resolveBase(
	href string, fallback *compare.Base, encoding whatwg.Encoding,
) (resolved *compare.Base, note string, _ error) {
	written := compare.CompareEncoded(href, fallback, encoding)
	address := written.WHATWG.String()
	switch {
	case compare.HasPlaceholder(href):
		return fallback, "", nil // nobody can say where it will lead
	case compare.IsInlineContent(href), !written.WHATWG.Valid() && written.Outcome != compare.Refused:
		return fallback, "<base> is ignored, here and wherever it gives no usable URL", nil
	case written.Outcome == compare.Refused:
		return nil, "", errors.New("the base is past a limit: " + written.Reason())
	case len(address) > maxBase:
		return nil, "", errLongBase
	}
	if portable, ok := compare.Compare(address, nil).Portable(); ok {
		address = portable.Text
	}
	if written.Outcome != compare.Agree {
		note = "the frames read <base> differently; its portable spelling is used, here and on any other such page"
	}
	return compare.NewBase(address), note, nil
}

// A baseCache parses a base once for the neighbours that share it.
type baseCache struct {
	// mapsIRIs replaces a base that is an IRI by its portable spelling. Otherwise the "é" in a page's name
	// would be a finding of every link on the page.
	mapsIRIs bool
	written  string
	last     *compare.Base
}

func (c *baseCache) get(base string) *compare.Base {
	if c.last == nil || c.written != base {
		c.written = strings.Clone(base)
		c.last = compare.NewBase(c.written)
		if c.mapsIRIs {
			c.last = cmp.Or(portableIRI(c.written), c.last)
		}
	}
	return c.last
}

// portableIRI returns the portable spelling of a base that is a valid IRI and no URI. For any other base it
// returns nil.
func portableIRI(base string) *compare.Base {
	result := compare.Compare(base, nil)
	if result.Outcome != compare.WHATWGOnly || result.Severity > compare.SeverityVerdict {
		return nil
	}
	portable, ok := result.Portable()
	if _, err := rfc.IRI.Parse(base); err != nil || !ok {
		return nil
	}
	return compare.NewBase(portable.Text)
}
