package read

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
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

// startDocument marks the file as a document, whose links have the document's address as their base.
func (s *source) startDocument() {
	s.isDocument = true
	if s.Base == nil {
		s.add(Entry{
			Kind: Note, Why: "documents are given the address " + standIn.String() + "; --base names the real one",
		})
	}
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
	written := compare.CompareEncoded(template.Fill(href)[0].Text, fallback, encoding)
	address := written.WHATWG.String()
	switch {
	case compare.IsInlineContent(href), !written.WHATWG.Valid() && written.Outcome != compare.Refused:
		return fallback, "<base> is ignored, here and wherever it gives no usable URL", nil
	case written.Outcome == compare.Refused:
		return nil, "", errors.New("the base is past a limit: " + written.Reason())
	case len(address) > maxBase:
		return nil, "", errLongBase
	case template.Placeholders(href) != nil && !strings.Contains(href, "//"):
		return fallback, "", nil // nobody can say where it will lead
	}
	if portable, ok := compare.Compare(address, nil).Portable(); ok {
		address = portable.Text
	}
	if written.Outcome != compare.Agree {
		note = "the frames read <base> differently; its portable spelling is used, here and on any other such page"
	}
	return compare.NewBase(address), note, nil
}
