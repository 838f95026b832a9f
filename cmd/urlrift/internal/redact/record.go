package redact

import (
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// Record is r's record with every field masked. It has no portable spelling if that
// would have to be masked. Its text is all UTF-8, so its JSON has no input_base64.
func Record(r *compare.Result) compare.Record {
	rec := r.Record()
	if r.Outcome == compare.Refused {
		rec.Input = printable(Start(rec.Input))
		rec.Base.Text = printable(Start(rec.Base.Text))
		return rec
	}
	input, base := Text(rec.Input), Text(rec.Base.Text)
	var byRFC, byWHATWG misplaced
	findMisplaced(r.Input, r.Base, &byRFC, &byWHATWG)
	findMisplaced(rec.Base.Text, nil, &byRFC, &byWHATWG)

	maskReading(&rec.RFC.Reading, byRFC)
	maskReading(&rec.WHATWG.Reading, byWHATWG)
	rec.RFC.Normalized.Text = byRFC.maskWhole(rec.RFC.Normalized.Text)
	rec.WHATWG.Origin.Text = byWHATWG.maskWhole(rec.WHATWG.Origin.Text)
	if input != rec.Input || byWHATWG.maskWhole(rec.Portable.Text) != rec.Portable.Text {
		rec.Portable = compare.Value{}
	}
	for i, d := range rec.Differences {
		rec.Differences[i].RFC = rec.RFC.Components[d.Component]
		rec.Differences[i].WHATWG = rec.WHATWG.Components[d.Component]
	}
	for i := range rec.RFC.Errors {
		if e := &rec.RFC.Errors[i]; e.In == compare.InBase {
			maskError(e, rec.Base.Text, base)
		} else {
			maskError(e, rec.Input, input)
		}
	}
	rec.Input = printable(input)
	rec.Base.Text = printable(base)
	return rec
}

// misplaced marks the components in which a frame has put part of a secret without
// seeing it as one, as it does with the port and path of "//u:1/2@h". Resolution and
// escaping move text within a component, so each of these is masked whole.
type misplaced [compare.Fragment + 1]bool

func findMisplaced(text string, base *compare.Base, byRFC, byWHATWG *misplaced) {
	start, end := password(text)
	parameters := strings.IndexAny(text, "?#;")
	hasParameters := parameters >= 0 && text[parameters] == ';'
	if start == end && !hasParameters {
		return
	}
	mark := func(m *misplaced, cut []compare.Piece) {
		for _, p := range cut {
			isRecognised := p.Component == compare.Userinfo && p.Start < start
			hasPassword := p.Start < end && start < p.End && !isRecognised
			if hasPassword || hasParameters && p.End > parameters {
				m[p.Component] = true
			}
		}
	}
	rfcCut, whatwgCut := compare.Compare(text, base).Cuts()
	mark(byRFC, rfcCut)
	mark(byWHATWG, whatwgCut)
}

// maskWhole masks a text that is made of several components.
func (m misplaced) maskWhole(s string) string {
	if m == (misplaced{}) {
		return Text(s)
	}
	return stars(s)
}

func maskReading(r *compare.Reading, m misplaced) {
	c := &r.Components
	c[compare.Userinfo].Text = userinfo(c[compare.Userinfo].Text)
	c[compare.Query].Text = values('?', c[compare.Query].Text)
	c[compare.Fragment].Text = values('#', c[compare.Fragment].Text)
	for component, isMisplaced := range m {
		if isMisplaced {
			c[component].Text = stars(c[component].Text)
		}
	}
	r.Href.Text = m.maskWhole(r.Href.Text)
	r.RequestTarget.Text = m.maskWhole(r.RequestTarget.Text)
}

func userinfo(s string) string {
	if user, secret, ok := strings.Cut(s, ":"); ok {
		return user + ":" + stars(secret)
	}
	return s
}

// maskError drops the hint for a text with anything masked, since a hint may quote it.
func maskError(e *compare.RFCError, text, masked string) {
	if masked == text {
		return
	}
	e.Hint = ""
	if e.Offset < len(masked) && masked[e.Offset] == '*' {
		e.Message = "a masked character is not allowed here"
	}
}

// printable puts "?" for each byte that is not UTF-8.
func printable(s string) string {
	if utf8.ValidString(s) {
		return s
	}
	out := []byte(s)
	for i, c := range s {
		if c == '\ufffd' && !strings.HasPrefix(s[i:], "\ufffd") {
			out[i] = '?'
		}
	}
	return string(out)
}
