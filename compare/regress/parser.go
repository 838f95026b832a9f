package regress

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// A Parser is a parser under test. A rejection or a fault is an answer; an
// error means that the run cannot go on.
type Parser interface {
	Parse(Input) (Answer, error)
}

var errNoParser = errors.New("the parser is nil")

// A Func is a Go function as a [Parser]. A panic is a [Crash].
type Func func(Input) Answer

// Parse calls f. A nil f is an error.
func (f Func) Parse(in Input) (a Answer, _ error) {
	if f == nil {
		return Answer{}, errNoParser
	}
	defer func() {
		if cause := recover(); cause != nil {
			a = Answer{Fault: Crash, Error: fmt.Sprint("panic: ", cause)}
		}
	}()
	a = f(in)
	for field := range a.Fields {
		if !slices.Contains(allFields, field) {
			return a, fmt.Errorf("the answer has the unknown field %q, which would never be compared", string(field))
		}
	}
	a.Fields = maps.Clone(a.Fields) // f may use its map again
	return a, nil
}

// A Frame is one of the two standards as a [Parser].
type Frame string

// The frames.
const (
	RFC    Frame = "rfc"
	WHATWG Frame = "whatwg"
)

// Parse returns the frame's strict reading.
func (f Frame) Parse(in Input) (Answer, error) {
	if err := f.check(); err != nil {
		return Answer{}, err
	}
	r := in.Compare()
	return f.answerTo(&r), nil
}

func (f Frame) check() error {
	if f != RFC && f != WHATWG {
		return fmt.Errorf("unknown frame %q", string(f))
	}
	return nil
}

func (f Frame) answerTo(r *compare.Result) Answer {
	a := frameAnswers(r)[f]
	switch {
	case a.Valid || a.Fault != "":
		return a
	case f == RFC:
		return Answer{Error: r.Record().RFC.Errors[0].Message}
	}
	return Answer{Error: r.Failure().String()}
}

func frameAnswers(r *compare.Result) map[Frame]Answer {
	if r.Outcome == compare.Refused {
		refusal := Answer{Fault: Refusal, Error: r.Reason()}
		return map[Frame]Answer{RFC: refusal, WHATWG: refusal}
	}
	byRFC, byWHATWG := r.Readings()
	return map[Frame]Answer{RFC: answerOf(byRFC), WHATWG: answerOf(byWHATWG)}
}

// asSeenBy returns the input as the parsers get it. A [Program] gets JSON, which
// cannot hold bytes that are not UTF-8.
func asSeenBy(in Input, parsers ...Parser) Input {
	if slices.ContainsFunc(parsers, isProgram) {
		in.Text = replaceInvalidUTF8(Some(in.Text)).Text
		in.Base = replaceInvalidUTF8(in.Base)
	}
	return in
}
