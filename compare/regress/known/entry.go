package known

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/redact"
)

// An Entry is a finding that its owners have decided to live with: a cause of an input,
// or a parser's departure on an input.
type Entry struct {
	Input redact.Input    // it has a base only in a departure
	Cause compare.CauseID // empty in a departure
	// Severity is the gravest that is accepted.
	Severity compare.Severity
	// Fields lists the fields in which the parser departs.
	Fields []string
	// Answer is the wrong answer. An entry of version 1 has none, and accepts any answer in its fields.
	Answer map[string]compare.Value
	// Label names the kind of departure for people. It is never compared.
	Label string

	reason json.RawMessage // whatever a person has written under that key
	masked redact.Level
	// hostCheck is set where the mask hides a host. It is a hash of the hosts, or anyHost.
	hostCheck string
	// isLoose says that an earlier release wrote the entry, and left out something by which we
	// now tell findings apart. An update replaces such an entry when it meets its finding.
	isLoose bool
}

// anyHost is the hostCheck of an entry that was masked before releases recorded a check.
const anyHost = "any"

// BothFrames is among the [Entry.Parsers] of a departure from a baseline of both frames.
const BothFrames = "frames"

// Parsers tells which command can find an entry. It has the parsers of a matrix, whose answer has
// keys such as "java.host", or [BothFrames], whose fields are like "rfc.host". Otherwise it is empty.
func (e *Entry) Parsers() (names []string) {
	isOfFrames := func(field string) bool {
		return strings.Contains(field, ".") || field == "outcome" || field == "severity"
	}
	if slices.ContainsFunc(e.Fields, isOfFrames) {
		return []string{BothFrames}
	}
	for key := range e.Answer {
		if dot := strings.LastIndexByte(key, '.'); dot >= 0 {
			names = append(names, key[:dot])
		}
	}
	return names
}

// accepts reports whether a finding of e's input is the one that e has, and is no worse.
func (e *Entry) accepts(found *Entry) bool {
	isNew := func(field string) bool { return !slices.Contains(e.Fields, field) }
	return found.Severity <= e.Severity && !slices.ContainsFunc(found.Fields, isNew) && e.isSameFinding(found)
}

// isSameFinding reports whether a finding of e's input has the answer and the hosts that e was written for.
func (e *Entry) isSameFinding(found *Entry) bool {
	if e.Answer == nil {
		return slices.Equal(e.Parsers(), found.Parsers()) && e.hasHostsOf(found)
	}
	for field, v := range found.Answer {
		if !e.has(field, v) {
			return false
		}
	}
	return e.hasHostsOf(found)
}

// has reports whether the entry's answer has a value in a field.
func (e *Entry) has(field string, v compare.Value) bool {
	known, isKnown := e.Answer[field]
	isSameText := known.Text == v.Text || e.masked != redact.Nothing && redact.Fits(known.Text, v.Text)
	return isKnown && known.Present == v.Present && isSameText
}

// hasHostsOf keeps "https://u:*****@a.example/" from standing for "https://u:1/x/y@a.example/",
// whose host is "u".
func (e *Entry) hasHostsOf(found *Entry) bool {
	switch {
	case e.masked == redact.Nothing || e.hostCheck == anyHost:
		return true
	case e.hostCheck == "":
		return slices.Equal(hostsOf(e.Input), hostsOf(found.Input))
	}
	return e.hostCheck == found.hashOfHosts()
}

// hostsOf returns the hosts that the two frames read in an input.
func hostsOf(in redact.Input) []string {
	byRFC, byWHATWG := in.Compare().Readings()
	return []string{byRFC.Components[compare.Host].Text, byWHATWG.Components[compare.Host].Text}
}

// hosts lists the hosts that the frames and the answer name.
func (e *Entry) hosts() []string {
	hosts := hostsOf(e.Input)
	for _, field := range slices.Sorted(maps.Keys(e.Answer)) {
		switch text := e.Answer[field].Text; {
		case strings.HasSuffix(field, "host"):
			hosts = append(hosts, text)
		case strings.HasSuffix(field, "href"):
			hosts = append(hosts, compare.Split(text)[compare.Host].Text)
		}
	}
	return hosts
}

// hashOfHosts has only 16 bits, since a host may be part of a password.
func (e *Entry) hashOfHosts() string {
	sum := sha256.Sum256([]byte(strings.Join(e.hosts(), " ")))
	return hex.EncodeToString(sum[:2])
}

// withMask returns the entry as it is to be stored.
func (e Entry) withMask(r redact.Redactor) Entry {
	m := r.MaskOf(e.Input)
	if !m.HasSecret || e.masked == redact.Secrets {
		return e
	}
	masked := e
	masked.Input, masked.Answer, masked.masked = m.Input, redact.Values(m, e.Answer), r.Level
	if e.hostCheck == "" && !slices.Equal(masked.hosts(), e.hosts()) {
		masked.hostCheck = e.hashOfHosts()
	}
	return masked
}

// ShownInput is the entry's input as a redactor lets it be shown.
func (e *Entry) ShownInput(r redact.Redactor) redact.Input {
	in := r.Input(e.Input)
	// The "@" may be masked itself: version 1 has "x://u:*@ss#k=***" for "x://u:p@ss#k=9@h".
	mayHideAt := strings.LastIndexByte(e.Input.Text, '*') > strings.LastIndexByte(e.Input.Text, '@')
	if mayHideAt && e.masked != redact.Nothing && r.Level == redact.Secrets {
		in.Text = r.Level.Start(e.Input.Text)
	}
	return in
}

// A key is what a finding is looked up by.
type key struct {
	text  string
	base  compare.Value
	cause compare.CauseID
}

func (e *Entry) key() key { return key{e.Input.Text, e.Input.Base, e.Cause} }

// An identity is the same for two entries that a file has as one line.
type identity struct {
	key
	rest string
}

func (e *Entry) identity() identity {
	return identity{e.key(), fmt.Sprintf("%#v %s %s", e.Answer, e.hostCheck, e.reason)} // fmt sorts a map's keys
}

// compareIdentities gives the order of a file: by input, by base with an absent one first, and by cause or answer.
func compareIdentities(a, b identity) int {
	return cmp.Or(
		cmp.Compare(a.text, b.text),
		cmp.Compare(strconv.FormatBool(a.base.Present), strconv.FormatBool(b.base.Present)),
		cmp.Compare(a.base.Text, b.base.Text),
		cmp.Compare(a.cause, b.cause),
		cmp.Compare(a.rest, b.rest),
	)
}

// widen makes e accept the severity and the fields of another entry too.
func (e *Entry) widen(other *Entry) {
	e.Severity = max(e.Severity, other.Severity)
	e.Fields = slices.Compact(slices.Sorted(slices.Values(slices.Concat(e.Fields, other.Fields))))
}
