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
	log := logDecoder{origin: origin, root: compare.NewBase(origin + "/"), column: strings.Join(s.Columns, "")}
	// Servers escape a CR in a request, so one that is written ends a line.
	s.text = &lineEndReader{Reader: s.text}
	if log.column != "" {
		return s.readJSONLog(log)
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

// readJSONLog reads a log in JSON. It fails if no entry has the key of --column, which is then probably
// misspelt.
func (s *source) readJSONLog(log logDecoder) error {
	hasMessages, hasOthers := false, false
	err := s.watchJSONValues(log.newDecoder, func() bool { return !hasOthers }, func(e *Entry) {
		hasMessages = hasMessages || e.Why == accesslog.ServerMessage
		hasOthers = hasOthers || e.Why != accesslog.ServerMessage && e.Kind != Note
	})
	if err == nil && hasMessages && !hasOthers {
		return fmt.Errorf("no entry has the key %q; name that of the request target with --column", log.column)
	}
	return err
}

// A logDecoder reads the request target from an entry of a log.
type logDecoder struct {
	origin     string
	root       *compare.Base // the origin, with the path "/"
	column     string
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
	isJSON := e.Place.Index > 0 || strings.HasPrefix(strings.TrimLeft(e.Input, " \t"), "{")
	var err error
	switch {
	case d.directives.Take(e.Input):
		e.Kind, e.Why = Skipped, "log directive"
	case isJSON && d.column == "":
		err = errors.New("a log in JSON needs --column, as in --column request.uri")
	case isJSON:
		err = d.fillFromJSON(e, yield)
	default:
		err = d.fillFromLine(e, yield)
	}
	yieldDecoded(e, err, yield)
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
	if request.IsCut && request.Instead == "" {
		yield(&Entry{Place: e.Place, Kind: Skipped, Why: cutRequest})
	}
	e.Place.Column += utf8.RuneCountInString(line[:request.Offset])
	return d.fill(e, request)
}

// fillFromJSON makes the input from the string under --column, which is a request target or a whole request
// line.
func (d *logDecoder) fillFromJSON(e *Entry, yield func(*Entry)) error {
	value, err := parseJSON(e.Input)
	if err != nil {
		return err
	}
	if !value.IsObject() {
		return errors.New("not an object")
	}
	object := membersOf(value)
	logged, err := object.stringAt(d.column)
	if err != nil {
		return err
	}
	if !logged.Present {
		inner, rest, _ := object.descend(d.column) // stringAt has met any error
		firstKey, _, _ := strings.Cut(d.column, ".")
		switch {
		case inner.has(rest): // it is null
			e.Kind, e.Why = Skipped, accesslog.EmptyRequest
		case rest == d.column && !object.has(firstKey):
			e.Kind, e.Why = Skipped, accesslog.ServerMessage
		default:
			return object.noStringAt(d.column)
		}
		return nil
	}
	takeString(e, logged, yield)
	request := accesslog.RequestInJSON(logged.Text)
	e.Place.Column += utf8.RuneCountInString(logged.Text[:request.Offset])
	return d.fill(e, request)
}

// fill makes the input. A request target is no reference ("//a/b" is a path), so
// it is appended to the origin, not resolved.
func (d *logDecoder) fill(e *Entry, r accesslog.Request) error {
	e.Input = r.Target
	if r.Instead != "" {
		e.Kind, e.Why = Skipped, r.Instead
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
