package judge_test

import (
	"net/url"
	"slices"
	"strings"
	"testing"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/testkit"
	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/whatwg"
)

// broadBugs show on many inputs and in many ways. They test the grouping.
var broadBugs = []plantedBug{
	{name: "decodes the input first", frame: regress.WHATWG, mistake: readsThrough(whatwg.PercentDecode)},
	{name: "normalizes the input to NFKC", frame: regress.WHATWG, mistake: readsThrough(norm.NFKC.String)},
	{name: "lower-cases the input", frame: regress.WHATWG, mistake: readsThrough(strings.ToLower)},
	{
		name: "trims Unicode spaces", frame: regress.WHATWG,
		mistake: readsThrough(func(s string) string { return strings.TrimFunc(s, unicode.IsSpace) }),
	},
	{name: "removes every space", frame: regress.WHATWG, mistake: readsAs(` `, "")},
	{name: "stops at a NUL", frame: regress.WHATWG, mistake: readsAs(`(?s)\x00.*`, "")},
	{name: "escapes every percent sign", frame: regress.WHATWG, mistake: readsAs(`%`, "%25")},
	{name: "reads a backslash as a slash everywhere", frame: regress.WHATWG, mistake: readsAs(`\\`, "/")},
	{name: "never reads a backslash as a slash", frame: regress.WHATWG, mistake: readsAs(`\\`, "%5C")},
	{name: "keeps tabs and line breaks", frame: regress.WHATWG, mistake: readsAs(`[\t\r\n]`, "%0A")},
	{name: "collapses slashes", frame: regress.WHATWG, mistake: writesAs(compare.Path, `//+`, "/")},
	{name: "decodes the path", frame: regress.WHATWG, mistake: writesThrough(compare.Path, whatwg.PercentDecode)},
	{
		name: "decodes the userinfo", frame: regress.WHATWG,
		mistake: writesThrough(compare.Userinfo, whatwg.PercentDecode),
	},
	{name: "rebuilds the query", frame: regress.WHATWG, mistake: writesThrough(compare.Query, func(s string) string {
		values, _ := url.ParseQuery(s)
		return values.Encode()
	})},
	{name: "sorts the parameters", frame: regress.WHATWG, mistake: writesThrough(compare.Query, func(s string) string {
		return strings.Join(slices.Sorted(strings.SplitSeq(s, "&")), "&")
	})},
	{name: "drops the fragment", frame: regress.WHATWG, mistake: readsAs(`(?s)#.*`, "")},
	{name: "drops a host's final dot", frame: regress.WHATWG, mistake: writesAs(compare.Host, `\.$`, "")},
	{name: "rejects credentials", frame: regress.WHATWG, mistake: rejectsInput(upToAuthority + `[^/?#]*@`)},
	{name: "rejects what is not ASCII", frame: regress.WHATWG, mistake: rejectsInput(`[^\x00-\x7f]`)},
	{name: "ignores the base", frame: regress.WHATWG,
		mistake: func(faithful regress.Func, in regress.Input) regress.Answer {
			return faithful(alone(in.Text))
		}},
	{
		name: "panics on a bracket", frame: regress.WHATWG,
		mistake: onInput(`\]`, func(regress.Func, regress.Input) regress.Answer { panic("index out of range") }),
	},
	{name: "does not check the query", frame: regress.RFC, mistake: overlooks(`(?s)^[^?#]*\?([^#]+)`, "zqz")},
	{name: "allows a space anywhere", frame: regress.RFC, mistake: readsAs(` `, "%20")},
	{name: "lower-cases the host", frame: regress.RFC, mistake: writesThrough(compare.Host, strings.ToLower)},
	{name: "decodes the query", frame: regress.RFC, mistake: writesThrough(compare.Query, whatwg.PercentDecode)},
	{
		name: "allows only letters, digits, dots and hyphens in a host", frame: regress.RFC,
		mistake: rejectsInput(upToHost + `[^/?#@:\[]*[_~!$&'()*+,;=%][^/?#@]*(?:[/?#]|$)`),
	},
}

func readsThrough(change func(string) string) mistake {
	return func(faithful regress.Func, in regress.Input) regress.Answer {
		in.Text = change(in.Text)
		return faithful(in)
	}
}

func writesThrough(component compare.Component, change func(string) string) mistake {
	return changes(func(_ regress.Input, c *compare.Components) { c[component].Text = change(c[component].Text) })
}

func TestOneBugIsAFewGroups(t *testing.T) {
	testkit.Long(t)
	isAtMost := func(most int, bug plantedBug) {
		t.Run(bug.name, func(t *testing.T) {
			t.Parallel()
			if groups := len(examplesOfProbe(t, bug.frame, bug.parser())); groups < 1 || groups > most {
				t.Errorf("got %d groups", groups)
			}
		})
	}
	for _, bug := range broadBugs { // one of them may have several effects, of each severity and direction
		isAtMost(20, bug)
	}
	for bugs := range slices.Chunk(plantedBugs, 14) { // each takes half a second
		isAtMost(3, bugs[0])
	}
}
