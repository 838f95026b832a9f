package compare

import (
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// detect returns the candidates in the base's own text.
func (b *Base) detect() []candidate {
	d := &detection{Layout: whatwg.Cut(b.text, nil), in: InBase, written: b.text}
	if b.err != nil {
		d.failure = failureOf(b.err).Cause
	} else {
		d.url = b.whatwg.URL()
	}
	return d.detect()
}

// appendInherited adds those of the base's candidates that affect a differing
// component which the input takes from the base.
func (r *Result) appendInherited(kept []candidate, input *detection) []candidate {
	inherited := input.inheritedComponents() & r.differing
	for _, c := range r.Base.candidates() {
		c.affects &= inherited
		isMerged := c.affects == Path.set() && input.PathEnd > 0
		if isMerged && !r.survivesMerge(&c) {
			continue
		}
		if isMerged && c.ID == dotSegments {
			c.severities |= canCausePath
		}
		if !c.affects.has(Path) {
			c.severities &^= canCausePath
		}
		if c.affects != 0 || c.ID == invalidBase {
			kept = append(kept, c)
		}
	}
	return kept
}

func (d *detection) inheritedComponents() componentSet {
	replacesPath := d.isSlash(0) && !d.driveQuirks().inherited || d.startsWithDriveLetter()
	switch {
	case d.AfterScheme > 0:
		return 0
	case !d.Relative:
		return Scheme.set()
	case replacesPath:
		return Scheme.set() | authoritySet
	case d.QueryEnd > 0:
		return Scheme.set() | authoritySet | Path.set()
	}
	return everySet &^ Fragment.set()
}

// survivesMerge reports whether a candidate in the base's path still matters once
// the input's path is merged with it (section 5.2.3) and dot segments are gone.
// The space in the base "http://h/a b/c" does for "x", and does not for "../x".
func (r *Result) survivesMerge(c *candidate) bool {
	ref, base := rfc.Split(r.Input), r.Base.text
	changesPath := func(otherBase string) bool {
		return rfc.Split(otherBase).Resolve(ref).Path() != r.RFC.Path()
	}
	switch {
	case !changesPath(r.Base.whatwg.URL().String()):
		return false // the path is the same with the base as WHATWG spells it
	case c.ID == dotSegments:
		// The merge drops the last segment of "http://h/a/b/..", where WHATWG has obeyed it.
		rest := base[c.End:]
		isLast := rest == "" || rest[0] == '?' || rest[0] == '#' || rest[0] <= ' '
		return isLast && c.End-c.Start > len(".")
	case c.severities.has(canCausePath):
		return true
	}
	// The candidate's text is part of the merged path if replacing that text changes the path.
	return c.Start < c.End && changesPath(base[:c.Start]+"x"+base[c.End:])
}
