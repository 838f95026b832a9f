package judge_test

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/study"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
)

// A plantedBug is one mistake in a parser that otherwise follows its frame. The
// bugs test probe's built-in inputs, and were written without sight of them.
type plantedBug struct {
	name    string
	frame   regress.Frame
	witness regress.Input // an input that shows the bug
	mistake mistake
}

// A mistake answers an input, given a parser that makes none.
type mistake func(faithful regress.Func, in regress.Input) regress.Answer

var plantedBugs = slices.Concat(plantedInWHATWG, plantedInRFC, secondInWHATWG, secondInRFC, thirdInWHATWG, thirdInRFC)

func TestPlantedBugsShowOnTheirWitnesses(t *testing.T) {
	plain := alone("https://www.example.com/docs/index.html?page=2#top")
	for _, bug := range plantedBugs {
		faithful := faithfulTo(bug.frame)
		if !departs(bug.parser()(bug.witness), faithful(bug.witness)) {
			t.Errorf("%s: does not show on %q", bug.name, bug.witness.Text)
		}
		if departs(bug.parser()(plain), faithful(plain)) {
			t.Errorf("%s: shows on a plain URL, so any input would find it", bug.name)
		}
	}
}

func TestProbeInputsFindPlantedBugs(t *testing.T) {
	findPlantedBugs(t, study.ProbeInputs)
}

func TestGeneratedInputsFindPlantedBugs(t *testing.T) {
	var inputs []regress.Input
	for in := range regress.Generate(1) {
		inputs = append(inputs, in)
		if len(inputs) == 10_000 {
			break
		}
	}
	findPlantedBugs(t, slices.Values(inputs))
}

// findPlantedBugs fails unless the inputs show nine in ten of the bugs.
func findPlantedBugs(t *testing.T, inputs iter.Seq[regress.Input]) {
	t.Helper()
	missed := slices.Clone(plantedBugs)
	for in := range inputs {
		frames := map[regress.Frame]regress.Func{
			regress.RFC:    remembering(faithfulTo(regress.RFC), in),
			regress.WHATWG: remembering(faithfulTo(regress.WHATWG), in),
		}
		missed = slices.DeleteFunc(missed, func(bug plantedBug) bool {
			faithful := frames[bug.frame]
			return departs(bug.mistake(faithful, in), faithful(in))
		})
		if len(missed) == 0 {
			break
		}
	}
	for _, bug := range missed {
		t.Logf("missed (%s): %s", bug.frame, bug.name)
	}
	found := len(plantedBugs) - len(missed)
	t.Logf("found %d of %d", found, len(plantedBugs))
	if 10*found < 9*len(plantedBugs) {
		t.Error("want at least nine in ten")
	}
}

// parser returns the parser that has the bug.
func (b plantedBug) parser() regress.Func {
	faithful := faithfulTo(b.frame)
	return func(in regress.Input) regress.Answer { return b.mistake(faithful, in) }
}

func faithfulTo(frame regress.Frame) regress.Func {
	return func(in regress.Input) regress.Answer {
		answer, err := frame.Parse(in)
		if err != nil {
			panic(err)
		}
		return answer
	}
}

// remembering returns a parser that parses known only once.
func remembering(parse regress.Func, known regress.Input) regress.Func {
	answer := parse(known)
	return func(in regress.Input) regress.Answer {
		if in == known {
			return answer
		}
		return parse(in)
	}
}

// departs reports whether the answers differ. A frame's refusal shows nothing.
func departs(got, want regress.Answer) bool {
	if got.Fault == regress.Refusal || want.Fault == regress.Refusal {
		return false
	}
	return got.Valid != want.Valid || !maps.Equal(got.Fields, want.Fields)
}

func alone(text string) regress.Input { return regress.Input{Text: text} }

func withBase(text, base string) regress.Input {
	return regress.Input{Text: text, Base: regress.Some(base)}
}

// readsAs replaces what matches pattern before the input is parsed.
func readsAs(pattern, replacement string) mistake {
	re := regexp.MustCompile(pattern)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		in.Text = re.ReplaceAllString(in.Text, replacement)
		return faithful(in)
	}
}

// editsInput edits the first group of pattern before the input is parsed.
func editsInput(pattern string, edit func(string) string) mistake {
	re := regexp.MustCompile(pattern)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		if m := re.FindStringSubmatchIndex(in.Text); m != nil {
			in.Text = in.Text[:m[2]] + edit(in.Text[m[2]:m[3]]) + in.Text[m[3]:]
		}
		return faithful(in)
	}
}

// readsBaseAs is readsAs for the base.
func readsBaseAs(pattern, replacement string) mistake {
	re := regexp.MustCompile(pattern)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		in.Base.Text = re.ReplaceAllString(in.Base.Text, replacement)
		return faithful(in)
	}
}

// rejectsInput rejects an input that matches pattern.
func rejectsInput(pattern string) mistake {
	re := regexp.MustCompile(pattern)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		if re.MatchString(in.Text) {
			return regress.Answer{Error: "invalid URL"}
		}
		return faithful(in)
	}
}

// overlooks copies the first group of pattern to the answer, unread. The parser
// sees standIn in its place.
func overlooks(pattern, standIn string) mistake {
	re := regexp.MustCompile(pattern)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		match := re.FindStringSubmatchIndex(in.Text)
		if match == nil {
			return faithful(in)
		}
		overlooked := in.Text[match[2]:match[3]]
		in.Text = in.Text[:match[2]] + standIn + in.Text[match[3]:]
		return withComponents(faithful(in), func(c *compare.Components) {
			for i := range c {
				c[i].Text = strings.Replace(c[i].Text, standIn, overlooked, 1)
			}
		})
	}
}

// writesAs replaces what matches pattern in a component of the answer.
func writesAs(component compare.Component, pattern, replacement string) mistake {
	re := regexp.MustCompile(pattern)
	return changes(func(_ regress.Input, c *compare.Components) {
		c[component].Text = re.ReplaceAllString(c[component].Text, replacement)
	})
}

// dropsIf leaves a component out of the answer if it is text.
func dropsIf(component compare.Component, text string) mistake {
	return changes(func(_ regress.Input, c *compare.Components) {
		if c[component].Text == text {
			c[component] = compare.Value{}
		}
	})
}

// changes edits the components of the answer.
func changes(edit func(regress.Input, *compare.Components)) mistake {
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		return withComponents(faithful(in), func(c *compare.Components) { edit(in, c) })
	}
}

// onInput narrows a mistake to the inputs that match pattern.
func onInput(pattern string, m mistake) mistake {
	re := regexp.MustCompile(pattern)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		if re.MatchString(in.Text) {
			return m(faithful, in)
		}
		return faithful(in)
	}
}

// onBase narrows a mistake to the inputs whose base matches pattern.
func onBase(pattern string, m mistake) mistake {
	re := regexp.MustCompile(pattern)
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		if in.Base.Present && re.MatchString(in.Base.Text) {
			return m(faithful, in)
		}
		return faithful(in)
	}
}

// withComponents returns the answer with its components edited, and with an
// href and a request target that are written from them.
func withComponents(a regress.Answer, edit func(*compare.Components)) regress.Answer {
	if !a.Valid {
		return a
	}
	fields := [...]regress.Field{
		regress.Scheme, regress.Userinfo, regress.Host, regress.Port, regress.Path, regress.Query, regress.Fragment,
	}
	var before compare.Components
	for i, field := range fields {
		before[i] = a.Fields[field]
	}
	c := before
	edit(&c)
	if c == before {
		return a
	}
	a.Fields = maps.Clone(a.Fields)
	for i, field := range fields {
		a.Fields[field] = c[i]
	}
	delimited := func(prefix string, component compare.Component, suffix string) string {
		if !c[component].Present {
			return ""
		}
		return prefix + c[component].Text + suffix
	}
	href := delimited("", compare.Scheme, ":")
	if c[compare.Host].Present {
		href += "//" + delimited("", compare.Userinfo, "@") + c[compare.Host].Text + delimited(":", compare.Port, "")
	}
	target := c[compare.Path].Text + delimited("?", compare.Query, "")
	a.Fields[regress.Href] = regress.Some(href + target + delimited("#", compare.Fragment, ""))
	if c[compare.Path].Text == "" {
		target = "/" + target
	}
	if a.Fields[regress.RequestTarget].Present {
		a.Fields[regress.RequestTarget] = regress.Some(target)
	}
	return a
}
