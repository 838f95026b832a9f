package compare

import (
	"strings"

	"github.com/urlrift/urlrift/whatwg"
)

// A Piece is the bytes of a text that a frame takes for one component.
type Piece struct {
	Component Component `json:"component"`
	Start     int       `json:"start"`
	End       int       `json:"end"`
}

// Cuts says how each frame cuts the input as written, before resolving or
// judging it. Pieces are in order, and leave out the delimiters.
func (r Result) Cuts() (byRFC, byWHATWG []Piece) {
	if r.Outcome == Refused {
		return nil, nil
	}
	l := whatwg.Cut(r.Input, r.Base.WHATWG())
	add := func(c Component, start, end int) {
		if start <= end {
			start, end = l.InputSpan(start, end)
			byWHATWG = append(byWHATWG, Piece{c, start, end})
		}
	}
	add(Scheme, 0, l.AfterScheme-1)
	if l.HasAuthority {
		add(Userinfo, l.AuthorityStart, l.HostStart-1)
		add(Host, l.HostStart, l.HostEnd)
		add(Port, l.HostEnd+1, l.PathStart)
	}
	add(Path, l.PathStart, l.PathEnd)
	add(Query, l.PathEnd+1, l.QueryEnd)
	add(Fragment, l.QueryEnd+1, len(l.Text))
	return rfcCut(r.Input), byWHATWG
}

func isSpaceOrControl(c rune) bool { return c <= ' ' }

// rfcCut lays the components of the lenient split end to end.
func rfcCut(text string) []Piece {
	components := Split(text)
	pieces := make([]Piece, 0, len(components))
	offset := len(text) - len(strings.TrimLeftFunc(text, isSpaceOrControl))
	for i, v := range components {
		c := Component(i)
		if c == Userinfo && components[Host].Present {
			offset += len("//")
		}
		if !v.Present {
			continue
		}
		if c == Port || c == Query || c == Fragment {
			offset++
		}
		pieces = append(pieces, Piece{c, offset, offset + len(v.Text)})
		offset += len(v.Text)
		if c == Scheme || c == Userinfo {
			offset++
		}
	}
	return pieces
}

// componentAt returns the first piece that ends after offset, or the last.
func componentAt(pieces []Piece, offset int) Component {
	for _, p := range pieces {
		if offset < p.End {
			return p.Component
		}
	}
	return pieces[len(pieces)-1].Component
}
