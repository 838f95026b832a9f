// Package explain puts a result into words, for the terminal and the playground.
package explain

import (
	"cmp"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// Outcomes says what each outcome means.
var Outcomes = map[compare.Outcome]string{
	compare.Agree:      "both frames accept, and read the same",
	compare.Differ:     "both frames accept, and read differently",
	compare.RFCOnly:    "only RFC 3986 accepts",
	compare.WHATWGOnly: "only WHATWG accepts",
	compare.Neither:    "both frames reject",
	compare.Refused:    "past a limit, so not parsed",
}

// Severities says what each severity means.
var Severities = map[compare.Severity]string{
	compare.SeverityNone:        "no divergence",
	compare.SeveritySpelling:    "the same thing, written another way",
	compare.SeverityContent:     "a component differs even after normalization",
	compare.SeverityVerdict:     "one frame accepts and the other rejects",
	compare.SeverityPath:        "the two readings have different path segments",
	compare.SeverityDestination: "the two readings differ in scheme, host or port",
}

// Failure says why WHATWG rejects the input or its base.
func Failure(reading *compare.WHATWGReading) string {
	if reading.BaseFailure == whatwg.MissingSchemeNonRelativeURL {
		return "there is no scheme" // the usual meaning goes on to speak of a base, and a base has none
	}
	return cmp.Or(reading.BaseFailure, reading.Failure).Meaning()
}

const noSpelling = "No spelling keeps WHATWG's reading and makes the frames agree. Escaping does not help in a " +
	"domain, and would change the media type of a data: URL or the origin of a blob: URL."

// Portable says what to know about the portable spelling, or why there is none.
func Portable(r *compare.Result) (notes []string) {
	spelling, ok := r.Portable()
	if !ok {
		if r.Outcome == compare.Differ || r.Outcome == compare.WHATWGOnly {
			return []string{noSpelling}
		}
		return nil
	}
	notes = messages(r.Notes())
	const notice = " They decode to the same, but a signature, or code that compares raw text, will notice."
	switch _, requested := r.WHATWG.RequestTarget(); {
	case spelling.ChangesRequest && requested:
		notes = append(notes, "It changes the bytes that WHATWG has a client send."+notice)
	case compare.Compare(spelling.Text, r.Base).WHATWG.String() != r.WHATWG.String():
		notes = append(notes, "It changes the bytes that WHATWG passes to a script or a program."+notice)
	}
	if r.Severity >= compare.SeverityPath {
		notes = append(notes, CheckWhichWasMeant)
	}
	return notes
}

func messages(notes []compare.Note) (list []string) {
	for _, note := range notes {
		list = append(list, note.Message)
	}
	return list
}

// Notes are what else is worth knowing, besides what [Portable] says.
func Notes(r *compare.Result) (notes []string) {
	if _, ok := r.Portable(); !ok {
		notes = messages(r.Notes())
	}
	scheme, _ := r.RFC.Scheme()
	host, _ := r.RFC.Host()
	scheme = strings.ToLower(scheme)
	if r.RFC.Valid() && host == "" && (scheme == "http" || scheme == "https") {
		notes = append(notes,
			"This is valid generic syntax, but RFC 9110 (section 4.2) forbids an "+scheme+" URI without a host.")
	}
	return notes
}

// CheckWhichWasMeant goes with the portable spelling of a path or a destination.
const CheckWhichWasMeant = "The portable spelling keeps WHATWG's reading. " +
	"The other reading of the original goes elsewhere, so check which one was meant."
