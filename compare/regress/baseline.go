package regress

import (
	"errors"
	"iter"
	"slices"

	"github.com/urlrift/urlrift/compare"
)

// Two values of [Baseline.Parser] that name no parser under test.
const (
	// BothFrames marks a baseline of urlrift's own two readings.
	BothFrames = "frames"
	// WebPlatformTests marks the expectations of urltestdata.json.
	WebPlatformTests = "web-platform-tests"
)

// A Baseline is what a parser once answered for each of some inputs.
type Baseline struct {
	// Parser and ParserVersion are labels. They are never run or compared.
	Parser, ParserVersion string
	// ParserName is what a program called its parser, where Parser is only "exec".
	ParserName string
	// AdapterRevision is the version of urlrift's own adapter for a built-in parser.
	AdapterRevision int

	entries []entry
}

func (b *Baseline) takeLabels(from *Baseline) {
	b.Parser, b.ParserName, b.ParserVersion = from.Parser, from.ParserName, from.ParserVersion
	b.AdapterRevision = from.AdapterRevision
}

// An entry is one input with a parser's answer. In a baseline of both frames it has each frame's answer
// instead, and the outcome and severity.
type entry struct {
	Input
	answer  Answer
	frames  map[Frame]Answer
	overall Fields // outcome and severity
}

// newEntries returns an entry for each input with p's answer, or with both frames' answers if p is nil.
func newEntries(p Parser, inputs []Input) ([]entry, error) {
	entries := make([]entry, len(inputs))
	if p == nil {
		for i, in := range inputs {
			r := in.Compare()
			entries[i] = entry{Input: in, frames: frameAnswers(&r), overall: overall(r.Outcome, r.Severity)}
		}
		return entries, nil
	}
	answers, err := askAll(p, inputs)
	if err != nil {
		return nil, err
	}
	for i, in := range inputs {
		entries[i] = entry{Input: in, answer: answers[i]}
	}
	return entries, nil
}

func overall(outcome compare.Outcome, severity compare.Severity) Fields {
	return Fields{"outcome": Some(outcome.String()), "severity": Some(severity.String())}
}

// Snapshot records p's answers, or both frames if p is nil. For a parser, the
// caller fills in the labels.
func Snapshot(p Parser, inputs iter.Seq[Input]) (*Baseline, error) {
	return join(&Baseline{Parser: nameOf(p)}, SnapshotParts(p, inputs))
}

// SnapshotParts is [Snapshot] for more inputs than memory holds. Each part is a
// baseline of the next few inputs. An error ends the sequence.
func SnapshotParts(p Parser, inputs iter.Seq[Input]) iter.Seq2[*Baseline, error] {
	return func(yield func(*Baseline, error) bool) {
		for batch := range batches(inputs, p) {
			entries, err := newEntries(p, batch)
			if err != nil {
				yield(nil, err)
				return
			}
			if !yield(&Baseline{Parser: nameOf(p), entries: entries}, nil) {
				return
			}
		}
	}
}

func nameOf(p Parser) string {
	if p == nil {
		return BothFrames
	}
	if frame, ok := p.(Frame); ok {
		return string(frame)
	}
	return "unnamed"
}

// join appends the entries of all parts to whole, and copies their labels to it.
func join(whole *Baseline, parts iter.Seq2[*Baseline, error]) (*Baseline, error) {
	for part, err := range parts {
		if err != nil {
			return nil, err
		}
		whole.takeLabels(part)
		whole.entries = append(whole.entries, part.entries...)
	}
	return whole, nil
}

// All yields the inputs with their answers. In a baseline of both frames the
// answer is WHATWG's. After [ReadBaseline], an input's Source is its place there.
func (b *Baseline) All() iter.Seq2[Input, Answer] {
	return func(yield func(Input, Answer) bool) {
		for _, e := range b.entries {
			if e.frames != nil {
				e.answer = e.frames[WHATWG]
			}
			if !yield(e.Input, e.answer) {
				return
			}
		}
	}
}

// Len is the number of inputs.
func (b *Baseline) Len() int { return len(b.entries) }

// Check runs the inputs again, and returns the drift, gravest first, and the
// baseline as it would be now. A nil p stands for both frames, and is needed
// for, and only for, a baseline of both frames.
//
// A field that p no longer gives is drift, and so is an input that it now skips,
// unless the baseline is of a [Frame] or of urltestdata.json.
func (b *Baseline) Check(p Parser) (drifts []Drift, current *Baseline, err error) {
	ofFrames := b.Parser == BothFrames
	if ofFrames && p != nil {
		return nil, nil, errors.New("this baseline records both frames, and no parser can be held to both")
	}
	if !ofFrames && p == nil {
		return nil, nil, errors.New("this baseline records a parser, and needs one to check")
	}
	current, err = Snapshot(p, b.inputs)
	if err != nil {
		return nil, nil, err
	}
	current.takeLabels(b)
	for i, old := range b.entries {
		now := &current.entries[i]
		list := old.changesTo(now)
		if !ofFrames && !b.isStandard() {
			list = gravestFirst(append(list, lostFields(old.answer, now.answer)...))
		}
		if len(list) > 0 {
			drifts = append(drifts, Drift{Input: old.Input, Changes: list, Error: now.answer.Error})
		}
	}
	slices.SortStableFunc(drifts, func(a, b Drift) int { return int(b.Severity()) - int(a.Severity()) })
	return drifts, current, nil
}

func (b *Baseline) inputs(yield func(Input) bool) {
	for in := range b.All() {
		if !yield(in) {
			return
		}
	}
}

// isStandard reports whether b has a standard's answers, and not a parser's own.
func (b *Baseline) isStandard() bool {
	return b.Parser == WebPlatformTests || Frame(b.Parser) == RFC || Frame(b.Parser) == WHATWG
}

// ComparedWith lists "valid" and the fields that a check has compared, given the
// current baseline that [Baseline.Check] returned. It counts the inputs that
// were skipped in either.
func (b *Baseline) ComparedWith(current *Baseline) (fields []Field, skipped int) {
	compared := fieldSet{}
	for i, old := range b.entries {
		now := current.entries[i]
		if old.frames != nil {
			old.answer, now.answer = old.frames[RFC], now.frames[RFC]
		}
		compared.add(old.answer, now.answer)
		if old.answer.Skip || now.answer.Skip {
			skipped++
		}
	}
	return compared.list(), skipped
}

func (e *entry) changesTo(now *entry) (list []Change) {
	if e.frames == nil {
		return changes(e.answer, now.answer)
	}
	for _, frame := range []Frame{RFC, WHATWG} {
		for _, c := range changes(e.frames[frame], now.frames[frame]) {
			c.Field = Field(frame) + "." + c.Field
			list = append(list, c)
		}
	}
	for _, c := range diff(e.overall, now.overall) {
		c.Severity = compare.SeveritySpelling // the outcome and the severity only follow from the readings
		list = append(list, c)
	}
	return gravestFirst(list)
}
