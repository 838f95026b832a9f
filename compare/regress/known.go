package regress

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// A KnownDeparture is a line of a file of known departures. docs/runs.md defines it.
type KnownDeparture struct {
	Input Input
	// Severity is the gravest that is known.
	Severity compare.Severity
	WrongAnswer
	Masking
}

// A WrongAnswer is how an answer departs.
type WrongAnswer struct {
	Fields []Field `json:"fields,omitempty"` // that depart
	// Answer is the wrong one. Version 1 has none, and takes any in those fields.
	Answer Fields `json:"answer,omitempty"`
	// Label names its group for people. It is never compared.
	Label string `json:"label,omitempty"`
}

// Masking says that a "*" in a stored entry may stand for a byte of a secret.
type Masking struct {
	Redacted      bool `json:"redacted,omitempty"`
	OnlyPasswords bool `json:"only_passwords,omitempty"`
	// HostCheck is set where it hides a host. See [KnownDeparture.HashOfHosts].
	HostCheck string `json:"host_check,omitempty"`
}

// WrongAnswerOf takes an answer, and the changes from the expected one to it.
func WrongAnswerOf(a Answer, changes []Change) (wrong WrongAnswer) {
	for _, c := range changes {
		wrong.Fields = append(wrong.Fields, c.Field)
	}
	wrong.Answer = a.In(wrong.Fields)
	for _, c := range changes {
		wrong.Answer[c.Field] = c.New
	}
	return wrong
}

// In returns what the answer has in the fields that depart. Where its verdict does, that is
// all of it: a parser that wrongly accepts may come to name another host.
func (a Answer) In(fields []Field) Fields {
	isWhole := len(fields) == 0 || slices.Contains(fields, validField) || slices.Contains(fields, faultField)
	wrong := Fields{}
	for field, v := range a.Fields {
		if isWhole || slices.Contains(fields, field) {
			wrong[field] = replaceInvalidUTF8(v) // as JSON will hold it
		}
	}
	switch {
	case a.Fault != "":
		wrong[faultField] = Some(string(a.Fault))
	case isWhole && !a.Skip:
		wrong[validField] = Some(strconv.FormatBool(a.Valid))
	}
	return wrong
}

// Covers reports whether a departure on d's input is the one that is known.
func (d KnownDeparture) Covers(found KnownDeparture) bool {
	isNew := func(field Field) bool { return !slices.Contains(d.Fields, field) }
	if found.Severity > d.Severity || slices.ContainsFunc(found.Fields, isNew) {
		return false
	}
	if d.HostCheck != "" && d.HostCheck != found.HashOfHosts() {
		return false
	}
	if d.Answer == nil {
		return true
	}
	for field, v := range found.Answer {
		known, isKnown := d.Answer[field]
		if !isKnown || known.Present != v.Present || !d.Fits(known.Text, v.Text) {
			return false
		}
	}
	return true
}

// Fits reports whether a stored text is text or, if it is masked, text with a "*" for some bytes.
func (m Masking) Fits(stored, text string) bool {
	if !m.Redacted || len(stored) != len(text) {
		return stored == text
	}
	for i := range len(text) {
		if stored[i] != text[i] && stored[i] != '*' {
			return false
		}
	}
	return true
}

var stars = regexp.MustCompile(`\*+`)

// StandsFor is [Masking.Fits] for an input, in which only whole passwords and values may be
// masked. That keeps "//*.example/?q=a*" to itself.
func (m Masking) StandsFor(stored, input string) bool {
	return m.Fits(stored, input) && !slices.ContainsFunc(stars.FindAllStringIndex(stored, -1), func(span []int) bool {
		start, end := span[0], span[1]
		return stored[start:end] != input[start:end] && !isWholeSecret(input[:start], input[start:end], input[end:])
	})
}

// endsBeforePort matches "https://u:", after which a password may have lost its "@".
var endsBeforePort = regexp.MustCompile(`^ *[A-Za-z][A-Za-z0-9+.-]*://[^/?#:\[]*:$`)

// isWholeSecret reports whether a text is delimited as a password or a value is.
func isWholeSecret(before, text, after string) bool {
	startsPassword := strings.HasSuffix(before, ":") && (strings.Contains(text, "@") || strings.Contains(after, "@") || after == "" && endsBeforePort.MatchString(before))
	startsValue := strings.ContainsAny(before, "?#;") && strings.ContainsAny(before[len(before)-1:], "?#;&=")
	isEnded := after == "" || strings.ContainsAny(after[:1], "@#;&")
	return (startsPassword || startsValue) && isEnded
}

// Hosts lists those that the frames and the answer name.
func (d KnownDeparture) Hosts() []string {
	byRFC, byWHATWG := d.Input.Compare().Readings()
	hosts := []string{byRFC.Components[compare.Host].Text, byWHATWG.Components[compare.Host].Text}
	for _, field := range slices.Sorted(maps.Keys(d.Answer)) {
		switch text := d.Answer[field].Text; {
		case strings.HasSuffix(string(field), string(Host)):
			hosts = append(hosts, text)
		case strings.HasSuffix(string(field), string(Href)):
			hosts = append(hosts, compare.Split(text)[compare.Host].Text)
		}
	}
	return hosts
}

// HashOfHosts keeps a masked entry from accepting another host of the same length. It has
// only 16 bits, since the host may be part of a password.
func (d KnownDeparture) HashOfHosts() string {
	sum := sha256.Sum256([]byte(strings.Join(d.Hosts(), " ")))
	return hex.EncodeToString(sum[:2])
}

// Compare gives the order of a file: by input, by base with an absent one first, and by answer.
func (d KnownDeparture) Compare(other KnownDeparture) int {
	if order := strings.Compare(d.Input.Text, other.Input.Text); order != 0 {
		return order
	}
	return cmp.Or(
		trueFirst(!d.Input.Base.Present, !other.Input.Base.Present),
		strings.Compare(d.Input.Base.Text, other.Input.Base.Text),
		strings.Compare(d.AnswerText(), other.AnswerText()),
		strings.Compare(d.HostCheck, other.HostCheck),
	)
}

// AnswerText is the same for two that have the same Answer.
func (w WrongAnswer) AnswerText() string {
	if w.Answer == nil {
		return ""
	}
	return fmt.Sprintf("%#v", w.Answer) // fmt sorts a map's keys
}

// A knownLine is a known departure as it is written.
type knownLine struct {
	Input     compare.Value     `json:"input"`
	InputTwin []byte            `json:"input_base64,omitempty"`
	Base      compare.Value     `json:"base"`
	BaseTwin  []byte            `json:"base_base64,omitempty"`
	Severity  *compare.Severity `json:"severity"`
	WrongAnswer
	Masking
}

// Line returns it as the newest version has it, with its line feed.
func (d KnownDeparture) Line() ([]byte, error) {
	input := Some(d.Input.Text)
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(knownLine{input, input.Twin(), d.Input.Base, d.Input.Base.Twin(), &d.Severity, d.WrongAnswer, d.Masking})
	return line.Bytes(), err
}

// ParseKnownDeparture reads a line of a file of that version.
func ParseKnownDeparture(line []byte, version int) (KnownDeparture, error) {
	var l knownLine
	if err := json.Unmarshal(line, &l); err != nil {
		return KnownDeparture{}, fmt.Errorf("not an entry: %w", err)
	}
	if !l.Input.Present || l.Severity == nil || len(l.Fields)+len(l.Answer) == 0 {
		return KnownDeparture{}, errors.New(`an entry needs an "input", "fields" and a "severity"`)
	}
	if version == 1 { // it has no such keys, so they are its owners' own
		l.Answer, l.Masking = nil, Masking{}
	}
	in := Input{Text: l.Input.OrTwin(l.InputTwin).Text, Base: l.Base.OrTwin(l.BaseTwin)}
	return KnownDeparture{in, *l.Severity, l.WrongAnswer, l.Masking}, nil
}
