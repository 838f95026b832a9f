package compare

import (
	"iter"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/urlrift/urlrift/whatwg"
)

// A Spelling is an input written so that the frames agree on it.
type Spelling struct {
	Text string
	// ChangesRequest is set when WHATWG has a client send other bytes for Text than
	// for the input, as "?a%5B%5D=1" for "?a[]=1". They decode to the same.
	ChangesRequest bool
}

// Portable respells the input so that, with the same base, its outcome is
// [Agree], and its components, percent-decoded, are those that WHATWG read. A
// relative reference stays relative where it can. There is none when the input
// already agrees, when WHATWG rejects it, or when no such spelling exists.
func (r Result) Portable() (Spelling, bool) {
	if r.Outcome != Differ && r.Outcome != WHATWGOnly {
		return Spelling{}, false
	}
	if len(r.WHATWG.String()) > whatwg.MaxOpaquePathLength {
		return Spelling{}, false // as a whole it would be past every limit
	}
	want := whatwgComponents(&r.WHATWG)
	for text := range r.respellings(&want) {
		again := Compare(text, r.Base)
		if again.Outcome != Agree {
			continue
		}
		got := whatwgComponents(&again.WHATWG)
		if slices.EqualFunc(got[:], want[:], sameValueDecoded) &&
			undecodedPart(again.WHATWG) == undecodedPart(r.WHATWG) {
			changesRequest := !slices.Equal(got[:Fragment], want[:Fragment])
			return Spelling{text, changesRequest}, true
		}
	}
	return Spelling{}, false
}

// undecodedPart returns what a browser takes from an opaque path without percent-decoding it: the origin of a
// blob: URL, and the media type of a data: URL (Fetch Standard, "data: URL processor"). An escape would change it.
func undecodedPart(u whatwg.URL) (part string) {
	switch scheme, _ := u.Scheme(); scheme {
	case "blob":
		part, _ = u.Origin()
	case "data":
		if mediaType, _, hasBody := strings.Cut(u.String(), ","); hasBody {
			part = mediaType
		}
	}
	return part
}

func sameValueDecoded(a, b Value) bool { return a.Present == b.Present && sameDecoded(a.Text, b.Text) }

// respellings goes from the form nearest to the input to the absolute URL.
func (r *Result) respellings(read *Components) iter.Seq[string] {
	part := func(before string, c Component, after string) string {
		if !read[c].Present {
			return ""
		}
		if text := read[c].Text; c == Host && strings.HasPrefix(text, "[") {
			return text
		}
		return before + escapeForRFC(read[c].Text) + after
	}
	path, query, fragment := part("", Path, ""), part("?", Query, ""), part("#", Fragment, "")
	authority := ""
	if read[Host].Present {
		authority = "//" + part("", Userinfo, "@") + part("", Host, "") + part(":", Port, "")
	}
	pathAlone := path // as it has to be written with no authority before it
	if strings.HasPrefix(path, "//") {
		pathAlone = "/." + path
	}
	if r.Base != nil && r.WHATWG.HasOpaquePath() {
		pathAlone = respellDotSegments(path, "%2E") // or resolution would remove them
	}
	if authority == "" {
		path = pathAlone
	}

	return func(yield func(string) bool) {
		l := whatwg.Cut(r.Input, r.Base.WHATWG())
		if l.Relative {
			ownQuery := ""
			if l.PathEnd < l.QueryEnd {
				ownQuery = query
			}
			if !yield(relativePath(&l)+ownQuery+fragment) || !yield(pathAlone+query+fragment) {
				return
			}
		}
		if (l.Relative || l.AfterScheme == 0) && authority != "" && !yield(authority+path+query+fragment) {
			return
		}
		yield(read[Scheme].Text + ":" + authority + path + query + fragment)
	}
}

// relativePath respells the input's own path, unresolved.
func relativePath(l *whatwg.Layout) string {
	path, _ := unicode.UTF8.NewDecoder().String(l.Text[l.PathStart:l.PathEnd]) // it replaces, and never fails
	if l.Special {
		path = strings.ReplaceAll(path, `\`, "/")
	}
	path = respellDotSegments(escapeForRFC(path), ".")
	if first, _, _ := strings.Cut(path, "/"); strings.Contains(first, ":") {
		return "./" + path
	}
	return path
}

// respellDotSegments writes each dot of each dot segment, escaped or not, as dot.
func respellDotSegments(path, dot string) string {
	segments := strings.Split(path, "/")
	for i, segment := range segments {
		if n := dots(segment); n > 0 {
			segments[i] = strings.Repeat(dot, n)
		}
	}
	return strings.Join(segments, "/")
}

// dots is 1 for a single-dot URL path segment, 2 for a double-dot one, else 0.
func dots(segment string) int {
	switch {
	case sameDecoded(segment, "."):
		return 1
	case sameDecoded(segment, ".."):
		return 2
	}
	return 0
}
