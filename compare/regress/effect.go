package regress

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// An effect is one description of how an answer differs, such as "path decoded". An answer has several
// effects, and the one with the highest confidence comes first.
type effect struct {
	confidence confidence
	what       string
}

// A confidence says how likely two inputs with one effect are to show one bug.
type confidence uint8

const (
	veryLow confidence = iota // the answers differ
	low                       // "path changed"
	medium                    // "rejected", with the parser's message
	high                      // "path decoded"
	certain                   // a crash, with its message
)

// weights has a factor for each confidence. The higher the confidence of a shared effect, the more
// information a join of two clusters may lose.
var weights = [...]float64{veryLow: 0.5, low: 1, medium: 3, high: 10}

func surestFirst(list []effect) []effect {
	slices.SortStableFunc(list, func(a, b effect) int { return int(b.confidence) - int(a.confidence) })
	return list
}

func effectsOfDrift(d Drift) []effect {
	list := effectsOfChange(mainChange(d.Changes), d.Input, wordsOf(d.Error, d.Input))
	if list[0].confidence == certain {
		return list
	}
	return append(list, effect{veryLow, "drift"})
}

// effectsOfChange lists the effects of one change on an input. The message is the parser's, as wordsOf
// returns it.
func effectsOfChange(c Change, in Input, message string) []effect {
	_, field := c.Field.cutFrame()
	title := c.title()
	switch {
	case c.Lost || field == faultField:
		return []effect{{certain, title + message}}
	case field == validField && message != "":
		return []effect{{medium, title + message}, {low, title}}
	case field == validField && c.New.Text == "true":
		return []effect{{medium, title + rulesBrokenBy(in.Compare())}, {low, title}}
	case field == validField:
		return []effect{{low, title}}
	}
	c = inComponent(c)
	changed := effect{low, fmt.Sprint(c.Field, " ", kindOf(c))}
	edit := editOf(c)
	// The parser may only have left the input as it is written, which is no edit of its own.
	isAsWritten := c.New.Text != "" && strings.Contains(in.Text, c.New.Text) && !strings.Contains(in.Text, c.Old.Text)
	// A wrong escape of "^" and one of a space are probably two bugs, so "encoded" does not group inputs.
	if edit == "" || edit == "encoded" || isAsWritten {
		return []effect{changed}
	}
	return []effect{{high, fmt.Sprint(c.Field, " ", edit)}, {medium, edit}, changed}
}

// rulesBrokenBy names each frame's first reason to reject an input.
func rulesBrokenBy(r compare.Result) string {
	if r.RFC.Valid() {
		return ruleBrokenBy(&r, WHATWG)
	}
	return ruleBrokenBy(&r, WHATWG) + ruleBrokenBy(&r, RFC)
}

// effects lists the effects of the departure on a minimal input.
func (f *finding) effects() []effect {
	d := f.Departure
	var list []effect
	switch {
	case f.Answer.Fault != "":
		return []effect{{certain, string(d.Kind) + f.message()}}
	case slices.Contains(f.Input.features(), plain.Long): // what cannot be cut short shows a limit on length
		return []effect{{certain, "long " + f.Title() + f.message()}}
	case d.Kind == Rejected:
		list = []effect{{low, string(Rejected)}}
		if f.message() != "" {
			list = append(list, effect{medium, string(Rejected) + f.message()})
		}
	case d.Kind == Accepted:
		accepted := fmt.Sprint(Accepted, d.ForeignHost, f.madeUpField)
		list = []effect{{medium, accepted + f.rule}, {low, accepted}}
		if href := f.Answer.Fields[Href].Text; f.madeUpField != "" && href != "" && href != ordinaryInput.Text {
			list = append(list, effect{certain, "gives " + href})
		}
	default:
		list = effectsOfChange(f.Changes[0], f.Input, "")
		if c := inComponent(f.Changes[0]); hasNewCharacter(c, f.Input) {
			list = append(list, effect{certain, fmt.Sprint("gives the ", c.Field, " ", c.New.Text)})
		}
	}
	return surestFirst(slices.Concat(list, []effect{{veryLow, "departs"}}, f.misreadings()))
}

// hasNewCharacter reports whether the new value has a character that neither the input nor the old one has.
func hasNewCharacter(c Change, in Input) bool {
	given := strings.ToLower(in.Text + in.Base.Text + c.Old.Text)
	return strings.ContainsFunc(strings.ToLower(c.New.Text), func(character rune) bool {
		return !strings.ContainsRune(given, character)
	})
}

// misreadings lists things that a buggy parser may do to a character or an escape before it parses.
var misreadings = []struct {
	name    string
	rewrite func(token string) string
}{
	{"dropped", func(string) string { return "" }},
	{"escaped", escapeToken},
	{"decoded", whatwg.PercentDecode},
	{"in lower case", strings.ToLower},
	{"in NFKC", norm.NFKC.String},
	{"as a slash", func(string) string { return "/" }},
	{"as the end", func(string) string { return endOfInput }},
}

const endOfInput = "\x00end"

func escapeToken(token string) string {
	if token[0] == '%' {
		return "%25" + token[1:]
	}
	return strings.ReplaceAll(fmt.Sprintf(" % X", token), " ", "%")
}

// misreadings returns an effect for each rewriting of the input for which the parser's answer would be
// right. A parser that wrongly decodes its input first has many different wrong fields, and this one effect
// for all of them.
func (f *finding) misreadings() (list []effect) {
	for _, m := range misreadings {
		for _, in := range rewritings(f.Input, m.rewrite) {
			a, err := cmp.Or(f.frame, WHATWG).Parse(in)
			if err == nil && matches(a, f.Answer) {
				confidence := medium
				if !a.Valid { // a shared rejection is weak evidence
					confidence = low
				}
				list = append(list, effect{confidence, "reads it " + m.name})
				break
			}
		}
	}
	return list
}

// rewritings returns the input with all of its odd tokens rewritten, and then with only one distinct token
// rewritten at a time.
func rewritings(in Input, rewrite func(token string) string) (list []Input) {
	var seen []string
	with := func(only string) Input {
		text := plain.RewriteTokens(in.Text, func(token string) string {
			if !slices.Contains(seen, token) {
				seen = append(seen, token)
			}
			if only != "" && token != only {
				return token
			}
			return rewrite(token)
		})
		text, _, _ = strings.Cut(text, endOfInput)
		return Input{Text: text, Base: in.Base}
	}
	list = append(list, with(""))
	for _, token := range seen[:min(len(seen), 4)] {
		list = append(list, with(token))
	}
	return list
}

// inComponent turns a change of the href into that of the component that gives it its severity. So a bug has
// the same effect whether a parser gives components or only an href.
func inComponent(c Change) Change {
	if c.Field != Href {
		return c
	}
	before, after := compare.Split(c.Old.Text), compare.Split(c.New.Text)
	changed := before
	for i, field := range componentFields {
		changed[i] = after[i]
		severity := compare.SeverityBetween(withDefaultPort(before), withDefaultPort(changed))
		if before[i] != after[i] && (severity >= c.Severity || changed == after) {
			return Change{Field: field, Old: before[i], New: after[i], Severity: c.Severity}
		}
	}
	return c
}

// editOf names a change if it is of a general kind, such as "decoded" or "dropped". Otherwise it returns "".
func editOf(c Change) string {
	before, after := c.Old.Text, c.New.Text
	decode := whatwg.PercentDecode
	switch {
	case !c.New.Present:
		return "dropped"
	case !c.Old.Present:
		return "added"
	case strings.EqualFold(before, after):
		return "recased"
	case decode(before) == after, decode(before) == decode(after) && len(after) < len(before):
		return "decoded"
	case before == decode(after), decode(before) == decode(after):
		return "encoded"
	case c.Field == Path && rfc.RemoveDotSegments(after) == before:
		return "with its dot segments"
	}
	if gained := lostDelimiter(after, before); gained != "" {
		return "no longer " + gained
	}
	return lostDelimiter(before, after)
}

// lostDelimiter names the change if it is that one delimiter is missing, as in "a." and "a".
func lostDelimiter(before, after string) string {
	for _, delimiter := range []string{".", "/", ":", "@", "?", "#", "&", "="} {
		if before == after+delimiter {
			return "without its final " + delimiter
		}
		if before == delimiter+after {
			return "without its first " + delimiter
		}
	}
	return ""
}
