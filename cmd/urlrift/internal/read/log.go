package read

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/accesslog"
	"github.com/urlrift/urlrift/compare"
)

// LogHost is the host that a log's requests get when --base is not given.
const LogHost = "log.invalid"

const placeholderOrigin = "https://" + LogHost

// readLog reads a server's access log, in text or in JSON.
func readLog(s *source) error {
	origin, err := s.logOrigin()
	if err != nil {
		return err
	}
	if len(s.Columns) > 1 || s.BaseColumn != "" {
		return errors.New("a log takes one --column, and no --base-column")
	}
	log := logDecoder{origin: origin, root: compare.NewBase(origin + "/")}
	// Servers escape a CR in a request, so one that is written ends a line.
	s.text = &lineEndReader{Reader: s.text}
	if len(s.Columns) > 0 {
		return s.readJSONValues(log.readJSONEntry, log.newDecoder)
	}
	return s.eachLine(lineFormat{firstLine: 1, longest: maxValue, forBlock: log.forBlock})
}

func (s *source) logOrigin() (string, error) {
	if s.Base == nil {
		s.add(Entry{
			Kind: Note, Why: "request targets are appended to " + placeholderOrigin + "; --base names the real origin",
		})
		return placeholderOrigin, nil
	}
	if base := s.Base.WHATWG(); base != nil {
		if origin, ok := base.URL().Origin(); ok {
			return origin, nil
		}
	}
	return "", errors.New("--base has no origin to append request targets to")
}

// A logDecoder reads the request target from an entry of a log.
type logDecoder struct {
	origin     string
	root       *compare.Base // the origin, with the path "/"
	directives accesslog.Directives
}

// newDecoder gives each batch its own copy of the directives.
func (d *logDecoder) newDecoder() decoder { return new(*d).decode }

// forBlock returns the decoder for a block, with the directives that hold at the block's start. It then
// applies the block's own directives, which hold for the next block.
func (d *logDecoder) forBlock(block string) func() decoder {
	atStart := *d
	if strings.HasPrefix(block, "#") || strings.Contains(block, "\n#") {
		for line := range strings.Lines(block) {
			d.directives.Take(line)
		}
	}
	return atStart.newDecoder
}

func (d *logDecoder) decode(e *Entry, yield func(*Entry)) {
	e.Base = nil
	var err error
	switch {
	case d.directives.Take(e.Input):
		e.Kind, e.Why = Skipped, "log directive"
	case startsObject(e.Input):
		err = errors.New("a log in JSON needs --column, as in --column request.uri")
	default:
		err = d.fillFromLine(e, yield)
	}
	if err != nil {
		*e = Entry{Place: e.Place, Kind: Unreadable, Why: err.Error()}
	}
	yield(e)
}

// readJSONEntry takes the string under --column for a request target, or for a whole request line.
func (d *logDecoder) readJSONEntry(f *finder) ([]Entry, error) {
	if f.kind() != '{' {
		f.skip()
		return nil, errors.New("not an object")
	}
	f.held, f.holds = f.held[:0], true
	hasFirstKey := false
	f.object(position{paths: f.paths}, func(p position) string {
		hasFirstKey = hasFirstKey || p.leadsToColumn()
		return f.value(p)
	})
	switch {
	case len(f.held) == 0 && hasFirstKey:
		return nil, fmt.Errorf("no string under %q", f.paths[0].rest)
	case len(f.held) == 0:
		return []Entry{{Place: f.lastPlace(), Kind: Skipped, Why: accesslog.ServerMessage}}, nil
	}
	for i := range f.held {
		e := &f.held[i]
		if e.Kind == Skipped {
			e.Why = accesslog.EmptyRequest
		}
		if e.Kind == Judged {
			request := accesslog.RequestInJSON(e.Input)
			e.Place.Column += utf8.RuneCountInString(e.Input[:request.Offset])
			if err := d.fill(e, request); err != nil {
				return nil, err
			}
		}
	}
	return f.held, nil
}

func (d *logDecoder) fillFromLine(e *Entry, yield func(*Entry)) error {
	line := e.Input
	find := accesslog.FindRequest
	if d.directives.HasFields() {
		find = d.directives.FindRequest
	}
	request, err := find(line)
	if err != nil {
		return err
	}
	if request.IsCut && request.SkipReason == "" {
		yield(&Entry{Place: e.Place, Kind: Skipped, Why: cutRequest})
	}
	e.Place.Column += utf8.RuneCountInString(line[:request.Offset])
	return d.fill(e, request)
}

// fill makes the input. A request target is no reference ("//a/b" is a path), so
// it is appended to the origin, not resolved.
func (d *logDecoder) fill(e *Entry, r accesslog.Request) error {
	e.Input = r.Target
	if r.SkipReason != "" {
		e.Kind, e.Why = Skipped, r.SkipReason
		return nil
	}
	switch r.Form() {
	case accesslog.AuthorityForm:
		e.Kind, e.Why = Skipped, "CONNECT request"
	case accesslog.AsteriskForm:
		e.Kind, e.Why = Skipped, "* request"
	case accesslog.OriginForm:
		e.Input = d.origin + r.Target
	case accesslog.RelativeForm:
		e.Base = d.root
	case accesslog.AbsoluteForm:
	case accesslog.NoTarget:
		return errors.New("the request target is neither a path nor a URL")
	}
	return nil
}
