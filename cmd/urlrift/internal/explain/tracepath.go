package explain

import (
	"fmt"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

const pathState = "path state"

// maxDotSegments is how many dot segments get a step each, as in RFC 3986's working.
const maxDotSegments = 32

func (t *trace) path() {
	written := t.writtenPath()
	switch {
	case t.cut.OpaquePath:
		t.opaquePath(written)
	case written != "":
		if t.cut.HasAuthority {
			t.leadingBackslash("path start state")
		}
		if t.startsWithSlash(written) {
			written = "/" + written[1:]
		}
		t.set(compare.Path, pathState, "take the path", written)
		t.readSegments(written)
	case t.cut.Relative: // the path is the base's
	case t.cut.Special:
		t.set(compare.Path, pathState, "a special URL has one segment at least, here an empty one", "/")
	default:
		t.set(compare.Path, "path start state", "the scheme is not special, so the path stays empty", "")
	}
}

const backslashIsSlash = `"\" counts as "/", as the scheme is special`

// leadingBackslash is for the first character of a path, which a state before the path state takes.
func (t *trace) leadingBackslash(state string) {
	if strings.HasPrefix(t.writtenPath(), `\`) {
		t.add(compare.Path, state, backslashIsSlash, absent)
	}
}

func (t *trace) opaquePath(written string) {
	const state = "opaque path state"
	t.set(compare.Path, state, "take the path", written)
	path := t.percentEncode(compare.Path, state, c0ControlSet, written)
	// A space at the end of the input has been stripped, so "?" or "#" follows this one.
	if rest, ok := strings.CutSuffix(path, " "); ok {
		t.set(compare.Path, state, `write the space before "?" or "#" as "%20"`, rest+"%20")
		return
	}
	t.update(compare.Path, state, path)
}

// splitPath cuts a path that the path state reads.
func (t *trace) splitPath(path string) []string {
	if t.cut.Special {
		path = strings.ReplaceAll(path, `\`, "/")
	}
	return strings.Split(strings.TrimPrefix(path, "/"), "/")
}

func (t *trace) readSegments(written string) {
	if t.cut.Special && strings.Contains(written, `\`) {
		t.set(compare.Path, pathState, backslashIsSlash, strings.ReplaceAll(written, `\`, "/"))
	}
	encoder := t.newEncoder(compare.Path, pathState, pathSet)
	dotSegments := 0
	segments := t.splitPath(written)
	for _, segment := range segments {
		if !isDotSegment(segment) {
			t.appendSegment(encoder.encode(segment))
			continue
		}
		action, dropped := t.dotSegment(segment)
		dotSegments++
		if dotSegments <= maxDotSegments {
			t.add(compare.Path, pathState, action, dropped)
		}
	}
	if dotSegments > maxDotSegments {
		t.add(compare.Path, pathState, fmt.Sprintf("further dot segments, treated likewise: %d", dotSegments-maxDotSegments), absent)
	}
	encoder.finish()
	if isDotSegment(segments[len(segments)-1]) {
		t.segments = append(t.segments, "")
		t.add(compare.Path, pathState, "a dot segment is the last, so append an empty segment", absent)
	}
	t.update(compare.Path, pathState, "/"+strings.Join(t.segments, "/"))
}

func (t *trace) appendSegment(segment string) {
	if t.isFile() && len(t.segments) == 0 && isDriveLetter(segment) && !isNormalizedDriveLetter(segment) {
		segment = segment[:1] + ":"
		t.add(compare.Path, pathState, `write the Windows drive letter with ":"`, present(segment))
	}
	t.segments = append(t.segments, segment)
}

// dotSegment acts on a dot segment, and says what it did.
func (t *trace) dotSegment(segment string) (action string, dropped compare.Value) {
	if decodeDots(segment) == "." {
		return fmt.Sprintf("%q is a single-dot segment: skip it", segment), absent
	}
	action, dropped = t.shorten()
	return fmt.Sprintf("%q is a double-dot segment: %s", segment, action), dropped
}

// shorten is the standard's "shorten a URL's path". It says what it did.
func (t *trace) shorten() (action string, dropped compare.Value) {
	if len(t.segments) == 0 {
		return "the path has no segment to drop", absent
	}
	last := len(t.segments) - 1
	segment := t.segments[last]
	if t.isFile() && last == 0 && isNormalizedDriveLetter(segment) {
		return "the only segment is a Windows drive letter, so it stays", absent
	}
	t.segments = t.segments[:last]
	return "shorten the path by", present(segment)
}

var escapedDots = strings.NewReplacer("%2e", ".", "%2E", ".")

func decodeDots(segment string) string { return escapedDots.Replace(segment) }

func isDotSegment(segment string) bool {
	dots := decodeDots(segment)
	return dots == "." || dots == ".."
}

// startsWithDriveLetter is about the path as written, after its first slash if it has one.
func (t *trace) startsWithDriveLetter() bool { return isDriveLetter(t.splitPath(t.writtenPath())[0]) }

func isDriveLetter(s string) bool {
	if len(s) != len("C:") {
		return false
	}
	isAlpha := 'a' <= s[0] && s[0] <= 'z' || 'A' <= s[0] && s[0] <= 'Z'
	return isAlpha && (s[1] == ':' || s[1] == '|')
}

func isNormalizedDriveLetter(s string) bool { return isDriveLetter(s) && s[1] == ':' }
