package compare

import (
	"slices"
	"strings"
)

// A CauseID names a cause, such as "backslash-as-slash". Ids never change.
type CauseID string

// Unexplained stands for a divergence that no cause accounts for. It is a bug
// in this package, and is reported so that it cannot hide.
const Unexplained CauseID = "unexplained"

// A Cause is one rule on which the two standards part ways.
type Cause struct {
	ID         CauseID   `json:"id"`
	Title      string    `json:"title"`
	RFC        Citation  `json:"rfc"`
	WHATWG     Citation  `json:"whatwg"`
	Matters    string    `json:"matters"` // why, in practice
	Advice     string    `json:"advice"`
	Examples   []Example `json:"examples"`
	LookAlikes []Example `json:"look_alikes"` // that do not have this cause

	when   phase
	detect func(*detection)
}

// A Citation is what one standard does, and where it says so.
type Citation struct {
	Does    string `json:"does"`
	Section string `json:"section"` // a number of RFC 3986, or an anchor of the URL Standard
	URL     string `json:"url"`
}

// An Example is an input, with a base unless that is empty.
type Example struct {
	Input string `json:"input"`
	Base  string `json:"base,omitempty"`
}

// Compare reads the example in both frames.
func (e Example) Compare() Result {
	if e.Base == "" {
		return Compare(e.Input, nil)
	}
	return Compare(e.Input, NewBase(e.Base))
}

// A phase says for which of WHATWG's verdicts a detector runs.
type phase uint8

const (
	whenAccepted phase = iota
	whenRejected
	always
)

func rfcDoes(section, does string) Citation {
	return Citation{does, section, "https://www.rfc-editor.org/rfc/rfc3986#section-" + section}
}

func whatwgDoes(anchor, does string) Citation {
	return Citation{does, anchor, "https://url.spec.whatwg.org/#" + anchor}
}

func inputs(list ...string) []Example { return against("", list...) }

func against(base string, list ...string) []Example {
	examples := make([]Example, len(list))
	for i, input := range list {
		examples[i] = Example{input, base}
	}
	return examples
}

const docsBase = "https://example.test/docs/start"

// A family is the causes about one part of a URL. Most inputs give most families
// nothing to look at.
type family struct {
	causes  []Cause
	applies func(*detection) bool
}

// families is filled in by init because detectors refer back to it through Base.
var families []family

func init() {
	families = []family{
		{structureCauses(), func(d *detection) bool { return !d.hasPlainStructure() }},
		{
			authorityCauses(),
			func(d *detection) bool { return d.AuthorityStart < d.HostStart || d.HostEnd < d.PathStart },
		},
		{hostCauses(), func(d *detection) bool { return d.failure != 0 || d.host() != d.whatwgHost }},
		{pathCauses(), func(d *detection) bool {
			return d.path() == "" || strings.Contains(d.path(), ".") || strings.Contains(d.path(), "%2")
		}},
		{characterCauses(), func(d *detection) bool { return d.hasDisallowedASCII }},
		{beyondASCIICauses(), func(d *detection) bool { return len(d.disallowed) > 0 }},
		{queryCauses(), func(d *detection) bool { return d.PathEnd < d.QueryEnd }},
		{fileCauses(), (*detection).isFile},
		{baseCauses(), func(d *detection) bool { return d.failure != 0 || d.in == InBase }},
	}
}

func allCauses(yield func(*Cause) bool) {
	for _, f := range families {
		for i := range f.causes {
			if !yield(&f.causes[i]) {
				return
			}
		}
	}
}

// Catalogue returns every cause, grouped by the part of a URL that it is about.
// [Unexplained] is not among them.
func Catalogue() (list []Cause) {
	for c := range allCauses {
		list = append(list, c.clone())
	}
	return list
}

// Cause returns the definition of id, and whether there is one.
func (id CauseID) Cause() (Cause, bool) {
	if id == Unexplained {
		return Cause{
			ID:      Unexplained,
			Title:   "A divergence that no cause accounts for",
			RFC:     rfcDoes("4.1", "Reads the input as the record shows."),
			WHATWG:  whatwgDoes("concept-basic-url-parser", "Reads it otherwise."),
			Matters: "The readings are still right; urlrift lacks the explanation.",
			Advice:  "Report the input and base as a bug in urlrift.",
		}, true
	}
	for c := range allCauses {
		if c.ID == id {
			return c.clone(), true
		}
	}
	return Cause{}, false
}

func (c *Cause) clone() Cause {
	out := *c
	out.Examples, out.LookAlikes = slices.Clone(c.Examples), slices.Clone(c.LookAlikes)
	return out
}
