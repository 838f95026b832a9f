package regress

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress/internal/plain"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// An effect is what a parser does wrong with a minimal input, in enough detail that
// two bugs seldom have the same.
type effect struct {
	field Field
	// what is an edit, such as "decoded", or else the kind of departure.
	what string
	// when is the rule that was not enforced, or the parser's message and what is
	// odd about the input. An edit needs none.
	when string
}

func effectOf(f *finding) effect {
	d := f.Departure
	e := effect{what: string(d.Kind)}
	switch {
	case f.Answer.Fault != "":
		e.when = f.message()
		return e
	case d.Kind == Accepted && f.Expected == nil:
		e.field = componentChange(f.Changes).Field
		return e
	case d.Kind == Accepted:
		e.when = f.rule
		return e
	case d.Kind == Rejected:
		e.when = f.message() + oddPartsOf(f.Input)
		return e
	}
	c := componentChange(f.Changes)
	e.field = c.Field
	if edit := editOf(c); edit != "" {
		e.what = edit
		return e
	}
	e.when = oddPartsOf(f.Input)
	if f.Follows != FollowsNone { // it reads the input as the other frame does, for these causes
		e.when += fmt.Sprint(f.Causes)
	}
	return e
}

// oddPartsOf says where the input is odd. If some part has odd characters, it leaves
// out the parts that only have to be there.
func oddPartsOf(in Input) string {
	list := plain.OddParts(in.Text)
	if in.Base.Present && len(list) > 0 {
		return "a base"
	}
	if in.Base.Present { // only the base is odd
		list = plain.OddParts(in.Base.Text)
	}
	hasNoCharacter := func(o plain.Oddity) bool { return o.What == "" }
	if withCharacters := slices.DeleteFunc(slices.Clone(list), hasNoCharacter); len(withCharacters) > 0 {
		list = withCharacters
	}
	return fmt.Sprint(list)
}

// componentChange returns the gravest change. For an href it returns the first
// component in which that differs, so that it is the same whichever fields a parser gives.
func componentChange(list []Change) Change {
	c := list[0]
	if c.Field != Href {
		return c
	}
	before, after := compare.Split(c.Old.Text), compare.Split(c.New.Text)
	for i, field := range componentFields {
		if before[i] != after[i] {
			return Change{Field: field, Old: before[i], New: after[i]}
		}
	}
	return c
}

// editOf names a change that is the same whatever it is applied to, and is otherwise empty.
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
