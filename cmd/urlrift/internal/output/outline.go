package output

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/run"
	"github.com/urlrift/urlrift/cmd/urlrift/internal/screen"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// An outline is a summary as data. Text and Markdown are its two writers.
type outline []block

type block struct {
	kind  blockKind
	label string // of a fact, a detail or an answer; the place of an example
	line  []phrase
	style screen.Style // of a group's heading
	rows  [][]string   // of a table, its header first
}

type blockKind uint8

const (
	titleBlock blockKind = iota
	sectionBlock
	groupBlock
	paragraphBlock
	tableBlock
	flagBlock  // is never wrapped, so that it can be pasted
	factBlock  // one of those under a heading
	entryBlock // a group that gets no heading of its own
	itemBlock  // starts a case
	// These add to a case.
	detailBlock
	answerBlock // its label says whose
	// An example is an item beside its place, and may be followed by what to write instead.
	exampleBlock
	insteadBlock
)

// A phrase is our own words, and then perhaps the text of a user or a parser. Nothing in
// it is escaped or shortened yet. A line may break between two phrases.
type phrase struct {
	words string
	url   string // to which the words refer

	quote      string
	start, end int  // the part of the quote to keep in view
	isMarked   bool // that part is what is at fault
	isProse    bool // the quote is a message, to be wrapped
	after      string
}

func words(format string, args ...any) phrase { return phrase{words: fmt.Sprintf(format, args...)} }

// value quotes a value, or says that it is absent or empty.
func value(label string, v compare.Value) phrase {
	if v.Text == "" {
		return phrase{words: strings.TrimLeft(label+" "+shown(v), " ")}
	}
	return phrase{words: label, quote: v.Text}
}

func quote(text string) phrase { return value("", regress.Some(text)) }

// differing is a value that keeps in view where it differs from another.
func differing(label string, v, other compare.Value) phrase {
	p := value(label, v)
	if p.quote != "" && v != other {
		p.start, p.end = screen.DifferingSpan(v.Text, other.Text)
	}
	return p
}

// place keeps in view the end of a source, which has the line.
func place(source string) phrase { return phrase{quote: source, start: len(source), end: len(source)} }

// withBase is an input, and its base if it has one.
func withBase(in regress.Input) []phrase {
	if in.Base.Present {
		return []phrase{quote(in.Text), value("against", in.Base)}
	}
	return []phrase{quote(in.Text)}
}

func (o *outline) add(kind blockKind, label string, line ...phrase) {
	*o = append(*o, block{kind: kind, label: label, line: line})
}

func (o *outline) title(text string)     { o.add(titleBlock, "", phrase{words: text}) }
func (o *outline) section(text string)   { o.add(sectionBlock, "", phrase{words: text}) }
func (o *outline) paragraph(text string) { o.add(paragraphBlock, "", phrase{words: text}) }

func (o *outline) group(text string, style screen.Style) {
	*o = append(*o, block{kind: groupBlock, line: []phrase{{words: text}}, style: style})
}

func (o *outline) facts(texts ...string) {
	for _, text := range texts {
		o.add(factBlock, "", phrase{words: text})
	}
}

func (o *outline) detail(label string, line ...phrase) { o.add(detailBlock, label, line...) }

// input starts a case with an input and its base.
func (o *outline) input(in regress.Input) {
	o.add(itemBlock, "", quote(in.Text))
	if in.Base.Present {
		o.detail("base", value("", in.Base))
	}
}

// source adds where an input was found.
func (o *outline) source(in regress.Input) {
	if in.Source != "" {
		o.detail("at", place(in.Source))
	}
}

// changes lists each change, old beside new.
func (o *outline) changes(list []regress.Change) {
	for _, c := range list {
		o.detail(string(c.Field), change("", c)...)
	}
}

func change(label string, c regress.Change) []phrase {
	if c.Lost && !c.New.Present {
		return []phrase{differing(label, c.Old, c.New), words("->  (no longer given)")}
	}
	return []phrase{differing(label, c.Old, c.New), differing("-> ", c.New, c.Old)}
}

// mainChanges leaves out an href or request target that follows another change, since
// they only repeat the components.
func mainChanges(list []regress.Change) []regress.Change {
	if len(list) == 0 {
		return nil
	}
	return slices.Concat(list[:1], slices.DeleteFunc(slices.Clone(list[1:]), regress.Change.RepeatsOthers))
}

// message shows a parser's own words: their first line and their last.
func (o *outline) message(text string) {
	lines := strings.Split(text, "\n")
	if len(lines) > 2 {
		lines = []string{lines[0], lines[len(lines)-1]}
	}
	for _, line := range lines {
		if line != "" {
			o.detail("message", phrase{quote: screen.Clip(screen.Escape(line), 2*screen.Columns), isProse: true})
		}
	}
}

// remarks ends a summary.
func (o *outline) remarks(a *run.Account) { o.addRemarks(remarks(a)) }

func (o *outline) addRemarks(list []remark) {
	for _, r := range list {
		o.paragraph(r.Text)
		for _, item := range r.Items {
			o.add(itemBlock, "", phrase{quote: item, isProse: true})
		}
		if r.More > 0 {
			o.add(itemBlock, "", phrase{words: r.AndMore()})
		}
	}
}

// compared says which fields a result rests on.
func compared(fields []regress.Field) string {
	switch len(fields) {
	case 0:
		return "compared: nothing"
	case 1:
		return "compared: only " + screen.Words(fields)
	}
	return "compared: " + screen.Words(fields)
}
