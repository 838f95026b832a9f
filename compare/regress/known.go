package regress

import (
	"bytes"
	"errors"
	"maps"
	"os"
	"slices"
	"strconv"
	"sync"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/compare/regress/known"
)

// KnownDepartures has the test helpers for a parser that is not yet right on every input. They fail a
// test only for a departure that is not in a file, which has the format of the command's --accept.
type KnownDepartures struct {
	Path string // empty if no departure is known
	// Update has a helper write its inputs' departures to the file, with their credentials masked,
	// and fail for none of them. The entries of other inputs stay, so tests can share a file.
	Update bool
	// Allow has what the parser does on purpose, as in a [Prober], so that the file need not.
	// It is for holding a parser to a [Frame].
	Allow []Allowable
}

// knownFiles is locked while a file is in use, since tests may run in parallel.
var knownFiles sync.Mutex

var isBuiltIn = redact.OneOf(BuiltinInputs())

// newDrifts returns the drifts that are neither allowed nor in the file, and updates the file if
// that is asked for. It takes the parser's current answers, and the frame that they are held to, if any.
func (k KnownDepartures) newDrifts(drifts []Drift, p Parser, current *Baseline, frame Frame) ([]Drift, error) {
	probed, err := k.probe(drifts, p, frame)
	if err != nil {
		return nil, err
	}
	knownFiles.Lock()
	defer knownFiles.Unlock()
	list, err := k.load()
	if err != nil {
		return nil, err
	}
	answers := maps.Collect(current.All())
	drifts = slices.DeleteFunc(drifts, func(d Drift) bool {
		found := d.Entry(answers[d.Input])
		list.NoteFound(found)
		if isUndecided(frame, answers[d.Input], new(d.Input.Compare())) {
			return true
		}
		o, wasProbed := probed[asSeenBy(d.Input, p)]
		if wasProbed && o.Departure != nil {
			found.Severity = o.Severity // of what is not allowed, as the command records it
		}
		if k.Update && !o.Allowed {
			list.Add(*found)
		}
		return k.Update || o.Allowed || list.Accepts(found)
	})
	if !k.Update {
		return drifts, nil
	}
	for in, a := range answers {
		list.NoteTried(redact.Input(in), a.Gives)
	}
	list.Prune(known.Scope{OnlyTried: true})
	return nil, k.write(list)
}

func (k KnownDepartures) load() (*known.List, error) {
	if k.Update && k.Path == "" {
		return nil, errors.New("KnownDepartures.Update needs a Path")
	}
	return known.Load(k.Path, known.Departures, k.Update || k.Path == "", redact.Redactor{IsPublic: isBuiltIn})
}

// probe shrinks the inputs of the drifts, if it takes that to tell which are allowed.
func (k KnownDepartures) probe(drifts []Drift, p Parser, frame Frame) (map[Input]Observation, error) {
	if len(k.Allow) == 0 {
		return nil, nil
	}
	if frame == "" {
		return nil, errors.New("KnownDepartures.Allow is for HoldTo, with RFC or WHATWG")
	}
	var inputs []Input
	for _, d := range drifts {
		inputs = append(inputs, d.Input)
	}
	probed := map[Input]Observation{}
	_, err := Prober{Expect: frame, Allow: k.Allow}.Probe(p, slices.Values(inputs), func(o Observation) error {
		probed[o.Input] = o
		return nil
	})
	return probed, err
}

func (k KnownDepartures) write(list *known.List) error {
	var text bytes.Buffer
	if _, err := list.Write(&text); err != nil {
		return err
	}
	temporary := k.Path + ".new" // so that a test that is stopped leaves the old file whole
	if err := os.WriteFile(temporary, text.Bytes(), 0o666); err != nil {
		return err
	}
	return os.Rename(temporary, k.Path)
}

// Entry returns the drift as a known departure, given the new answer. The drift must have a change.
func (d Drift) Entry(a Answer) *known.Entry {
	e := &known.Entry{Input: redact.Input(d.Input), Severity: d.Severity(), Label: d.Title()}
	for _, c := range d.Changes {
		e.Fields = append(e.Fields, string(c.Field))
	}
	e.Answer = a.valuesIn(e.Fields)
	for _, c := range d.Changes {
		e.Answer[string(c.Field)] = c.New
	}
	return e
}

// Entry returns the row as a known departure, whose answer has keys such as "java.host".
func (r Row) Entry() *known.Entry {
	e := &known.Entry{Input: redact.Input(r.Input), Severity: r.Severity, Label: r.Severity.String()}
	if r.Explained {
		e.Label = string(r.Causes[0])
	}
	for _, field := range r.Differing {
		e.Fields = append(e.Fields, string(field))
	}
	e.Answer = map[string]compare.Value{}
	for name, a := range r.Answers {
		values := a.valuesIn(e.Fields)
		// One parser's host can differ from that in another's href, with no field that differs.
		if r.TwoHosts && HostOf(a) != "" && !values[string(Host)].Present && !values[string(Href)].Present {
			maps.Copy(values, a.valuesIn([]string{string(Host), string(Href)}))
		}
		for field, v := range values {
			e.Answer[name+"."+field] = v
		}
	}
	return e
}

// valuesIn returns what the answer has in the fields that depart. If its verdict departs, it returns
// the whole answer, since a parser that wrongly accepts an input may later name another host.
func (a Answer) valuesIn(fields []string) map[string]compare.Value {
	departs := func(field Field) bool { return slices.Contains(fields, string(field)) }
	isWhole := len(fields) == 0 || departs(validField) || departs(faultField)
	values := map[string]compare.Value{}
	for field, v := range a.Fields {
		if isWhole || departs(field) {
			values[string(field)] = replaceInvalidUTF8(v) // as JSON will hold it
		}
	}
	switch {
	case a.Fault != "":
		values[string(faultField)] = Some(string(a.Fault))
	case isWhole && !a.Skip:
		values[string(validField)] = Some(strconv.FormatBool(a.Valid))
	}
	return values
}

// Gives returns what the answer has in a field of a known departure, and whether that can be
// compared. A rejection can be compared in any field, and a skip or a fault in none.
func (a Answer) Gives(field string) (_ compare.Value, isComparable bool) {
	v, isGiven := a.valuesIn(nil)[field]
	isOfVerdict := !slices.Contains(allFields, Field(field)) // as "valid" and "fault" are
	return v, !a.Skip && a.Fault == "" && (!a.Valid || isGiven || isOfVerdict)
}
