package regress

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"sync"
)

// KnownDepartures has the test helpers for a parser that is not yet right on every input.
// They fail a test only for a departure that is not in a file, which has the format of the command's --accept.
type KnownDepartures struct {
	Path string
	// Update has a helper write its inputs' departures to the file, and fail for none of
	// them. The entries of other inputs stay, so tests can share a file.
	Update bool
	// Allow has what the parser does on purpose, as in a [Prober], so that the file need not.
	// It is for holding a parser to a [Frame].
	Allow []Allowable
}

const (
	knownKind    = "departures"
	knownVersion = 2
)

type knownHeader struct {
	Kind     string `json:"urlrift"`
	Version  int    `json:"version"`
	Redacted bool   `json:"redacted,omitempty"`
}

// knownFiles is held while one is in use, since tests may run in parallel.
var knownFiles sync.Mutex

// notAllowed returns the drifts from a frame that Allow does not account for.
func (k KnownDepartures) notAllowed(p Parser, frame Frame, drifts []Drift) ([]Drift, error) {
	if len(k.Allow) == 0 {
		return drifts, nil
	}
	if frame == "" {
		return nil, errors.New("KnownDepartures.Allow is for HoldTo, with RFC or WHATWG")
	}
	var inputs []Input
	for _, d := range drifts {
		inputs = append(inputs, d.Input)
	}
	isAllowed := map[Input]bool{}
	_, err := Prober{Expect: frame, Allow: k.Allow}.Probe(p, slices.Values(inputs), func(o Observation) error {
		isAllowed[o.Input] = o.Allowed
		return nil
	})
	return slices.DeleteFunc(drifts, func(d Drift) bool { return isAllowed[d.Input] }), err
}

// unknown returns the drifts that are to fail the test. It takes the answers that they are of.
func (k KnownDepartures) unknown(drifts []Drift, current *Baseline) ([]Drift, error) {
	knownFiles.Lock()
	defer knownFiles.Unlock()
	stored, err := k.read()
	if err != nil {
		return nil, err
	}
	answers := map[Input]Answer{}
	for in, a := range current.All() {
		answers[in.withoutSource()] = a
	}
	var unknown []Drift
	var added []KnownDeparture
	isMet := make([]bool, len(stored))
	entriesOf := indexOf(stored)
	for _, d := range drifts {
		in := d.Input.withoutSource()
		found := KnownDeparture{Input: in, Severity: d.Severity(), WrongAnswer: WrongAnswerOf(answers[in], d.Changes)}
		entries := entriesOf(in)
		i := slices.IndexFunc(entries, func(i int) bool { return stored[i].Covers(found) })
		if i < 0 {
			unknown = append(unknown, d)
		}
		if i >= 0 && stored[entries[i]].Answer != nil {
			isMet[entries[i]] = true
			continue
		}
		found.Label = d.Title()
		slices.Sort(found.Fields)
		added = append(added, found)
	}
	if !k.Update {
		return unknown, nil
	}
	isStale := make([]bool, len(stored))
	for in, a := range answers {
		for _, i := range entriesOf(in) {
			isStale[i] = !isMet[i] && !a.Skip
		}
	}
	for i, d := range stored {
		if !isStale[i] {
			added = append(added, d)
		}
	}
	return nil, k.write(added)
}

// indexOf returns a function that lists the places of an input's entries.
func indexOf(stored []KnownDeparture) func(Input) []int {
	exact := map[Input][]int{}
	var masked []int
	for i, d := range stored {
		if d.Redacted {
			masked = append(masked, i)
		} else {
			exact[d.Input] = append(exact[d.Input], i)
		}
	}
	return func(in Input) []int {
		places := slices.Clone(exact[in])
		for _, i := range masked {
			d := &stored[i]
			if d.Input.Base.Present == in.Base.Present && d.StandsFor(d.Input.Text, in.Text) && d.StandsFor(d.Input.Base.Text, in.Base.Text) {
				places = append(places, i)
			}
		}
		return places
	}
}

func (k KnownDepartures) read() (stored []KnownDeparture, _ error) {
	f, err := os.Open(k.Path)
	switch isMissing := errors.Is(err, fs.ErrNotExist); {
	case isMissing && k.Update:
		return nil, nil
	case isMissing:
		return nil, fmt.Errorf("%s: no such file (KnownDepartures.Update writes it)", k.Path)
	case err != nil:
		return nil, err
	}
	defer f.Close()
	var h knownHeader
	_, err = eachLine(decoded(f), k.Path, 0, func(line []byte, _ string) error {
		if h.Version == 0 {
			return k.readHeader(line, &h)
		}
		d, err := ParseKnownDeparture(line, h.Version)
		stored = append(stored, d)
		return err
	})
	return stored, err
}

func (k KnownDepartures) readHeader(line []byte, h *knownHeader) error {
	err := json.Unmarshal(line, h)
	switch {
	case h.Kind == knownKind && h.Version > knownVersion:
		return errNewerVersion(h.Version, knownVersion)
	case err != nil || h.Kind != knownKind || h.Version < 1:
		return errors.New("not the header of a file of known departures")
	case h.Redacted && k.Update:
		return errors.New("the file is redacted, and only urlrift's --update can keep it so")
	}
	return nil
}

func (k KnownDepartures) write(departures []KnownDeparture) error {
	text, err := json.Marshal(knownHeader{Kind: knownKind, Version: knownVersion})
	if err != nil {
		return err
	}
	text = append(text, '\n')
	slices.SortFunc(departures, KnownDeparture.Compare)
	for _, d := range slices.CompactFunc(departures, func(a, b KnownDeparture) bool { return a.Compare(b) == 0 }) {
		line, err := d.Line()
		if err != nil {
			return err
		}
		text = append(text, line...)
	}
	temporary := k.Path + ".new" // so that a test that is stopped leaves the old file whole
	if err := os.WriteFile(temporary, text, 0o666); err != nil {
		return err
	}
	return os.Rename(temporary, k.Path)
}
