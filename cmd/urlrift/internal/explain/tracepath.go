package explain

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

const pathState = "path state"

// maxDotSegments is how many dot segments get a step each, as in RFC 3986's working.
const maxDotSegments = 32

func (t *trace) writtenPath() string { return t.cut.Text[t.cut.PathStart:t.cut.PathEnd] }

func (t *trace) pathStartsWithSlash() bool {
	return strings.HasPrefix(t.writtenPath(), "/") || t.cut.Special && strings.HasPrefix(t.writtenPath(), `\`)
}

func (t *trace) path() {
	switch written := t.writtenPath(); {
	case t.cut.OpaquePath:
		t.opaquePath(written)
	case written != "":
		t.segments(written)
	case t.cut.Relative:
		t.takeFromBase(compare.Path, t.relativeState())
	case t.cut.Special:
		t.add(compare.Path, pathState, "a special URL has one segment at least, here an empty one", t.url[compare.Path])
	default:
		t.add(compare.Path, "path start state", "the scheme is not special, so the path stays empty",
			t.url[compare.Path])
	}
}

func (t *trace) opaquePath(written string) {
	const state = "opaque path state"
	t.add(compare.Path, state, `no "/" follows the scheme, so the path is opaque: it has no segments`, present(written))
	t.escapes(compare.Path, state, opaquePathSet, written)
	// A space at the end of the input has been stripped, so "?" or "#" follows this one.
	if strings.HasSuffix(written, " ") {
		t.add(compare.Path, state, `write the space before "?" or "#" as "%20"`, absent)
	}
	t.showFinalValue(compare.Path, state, written)
}

var startsWithDriveLetter = regexp.MustCompile(`^[/\\]?[A-Za-z][:|](?:[/\\]|$)`).MatchString

func (t *trace) segments(written string) {
	hasOwnDrive := t.isFile() && startsWithDriveLetter(written)
	hasBaseDrive := t.isFile() && t.cut.Relative && !hasOwnDrive && startsWithDriveLetter(t.base.Path())
	switch {
	case hasBaseDrive && (t.pathStartsWithSlash() || len(t.base.Path()) == len("/C:")):
		t.add(compare.Path, t.stateThatTakesFromBase(), "start from the base's Windows drive letter",
			present(t.base.Path()[:len("/C:")]))
	case !t.cut.Relative || t.pathStartsWithSlash():
	case hasOwnDrive:
		t.add(compare.Path, t.relativeState(),
			"the input starts with a Windows drive letter, so the base's path is not used", absent)
	default:
		t.add(compare.Path, t.relativeState(), "start from the base's path, and shorten it by its last segment",
			present(t.base.Path()[:max(strings.LastIndexByte(t.base.Path(), '/'), 0)]))
	}
	t.add(compare.Path, pathState, "take the path", present(written))
	if t.cut.Special && strings.Contains(written, `\`) {
		written = strings.ReplaceAll(written, `\`, "/")
		t.add(compare.Path, pathState, `"\" counts as "/", as the scheme is special`, present(written))
	}
	path := t.url[compare.Path].Text
	if path == written {
		return
	}
	t.escapes(compare.Path, pathState, pathSet, written)
	hasDrive := t.isFile() && startsWithDriveLetter(path)
	isBar := func(f compare.Finding) bool { return f.ID == "drive-letter-bar" && f.In == compare.InInput }
	if hasDrive && slices.ContainsFunc(t.result.Causes(), isBar) {
		t.add(compare.Path, pathState, `write the Windows drive letter with ":"`, present(path[1:len("/C:")]))
	}
	t.dotSegments(written, hasDrive)
	t.add(compare.Path, pathState, `the path is now`, t.url[compare.Path])
}

var escapedDots = strings.NewReplacer("%2e", ".", "%2E", ".")

func (t *trace) dotSegments(path string, hasDrive bool) {
	actions := map[string]string{
		".":  "is a single-dot segment: skip it",
		"..": "is a double-dot segment: shorten the path by the segment before it, if any",
	}
	if hasDrive {
		actions[".."] += ", but never by its Windows drive letter"
	}
	count, isLast := 0, false
	for segment := range strings.SplitSeq(path, "/") {
		action, isDots := actions[escapedDots.Replace(segment)]
		isLast = isDots
		if !isDots {
			continue
		}
		count++
		if count <= maxDotSegments {
			t.add(compare.Path, pathState, fmt.Sprintf("%q %s", segment, action), absent)
		}
	}
	if count > maxDotSegments {
		t.add(compare.Path, pathState, fmt.Sprintf("further dot segments, treated likewise: %d", count-maxDotSegments),
			absent)
	}
	if isLast {
		t.add(compare.Path, pathState, "a dot segment is the last, so append an empty segment", absent)
	}
}

const queryState = "query state"

func (t *trace) query() {
	written, ok := strings.CutPrefix(t.cut.Text[t.cut.PathEnd:t.cut.QueryEnd], "?")
	if !ok {
		t.takeFromBase(compare.Query, t.relativeState())
		return
	}
	t.add(compare.Query, queryState, `take the query, after "?"`, present(written))
	if t.url[compare.Query].Text == written {
		return
	}
	set := querySet
	if t.cut.Special {
		set = specialQuerySet
	}
	switch {
	case t.result.Encoding == "":
	case !t.cut.Special || t.cut.Scheme == "ws" || t.cut.Scheme == "wss":
		t.add(compare.Query, queryState, "with this scheme the encoding is UTF-8, and not the page's", absent)
	case t.result.Encoding == "iso-2022-jp": // its encoder has a state, so a character has no bytes of its own
		t.add(compare.Query, queryState,
			"encode it as a whole in iso-2022-jp, and percent-encode with the special-query percent-encode set",
			t.url[compare.Query])
		return
	default:
		set.encoding = t.result.Encoding
	}
	t.escapes(compare.Query, queryState, set, written)
	t.showFinalValue(compare.Query, queryState, written)
}

func (t *trace) fragment() {
	const state = "fragment state"
	if written, ok := strings.CutPrefix(t.cut.Text[t.cut.QueryEnd:], "#"); ok {
		t.add(compare.Fragment, state, `take the fragment, after "#"`, present(written))
		t.escapes(compare.Fragment, state, fragmentSet, written)
		t.showFinalValue(compare.Fragment, state, written)
	}
}
