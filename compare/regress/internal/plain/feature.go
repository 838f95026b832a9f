package plain

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// A Feature is something that some inputs have and others lack. There are a few thousand
// in all, so that each can be counted over a run of any size.
type Feature struct {
	Kind Kind
	What string // such as `"^"`, "a bracket" or "an IP literal"
	// Where is such as "in the path", and is empty for anywhere.
	Where string
}

// A Kind is a sort of feature.
type Kind uint8

// The kinds.
const (
	Cause     Kind = iota // of the frames' divergence
	Shape                 // of a component, such as an IP literal
	Class                 // of characters
	Character             // one character, or one escape
	Part                  // a component or a base is there
	Unnamed               // it helps to tell inputs apart, and would not help a reader
)

// Long is the feature of having a long component.
var Long = Feature{Kind: Shape, What: "a long component"}

// maxLength bounds the work on one text. Of a longer one, only the start has features.
const maxLength = 4 << 10

// Features lists the features of an input, some of them more than once. It includes the features of the
// base, since a parser reads both with the same code.
func Features(text string, base compare.Value) []Feature {
	text, base.Text = text[:min(len(text), maxLength)], base.Text[:min(len(base.Text), maxLength)]
	if !base.Present {
		r := compare.Compare(text, nil)
		own := featuresOf(r)
		return slices.Concat(own, unnamed(own, "input"), featuresOfComparison(r))
	}
	r := compare.Compare(text, compare.NewBase(base.Text))
	own, ofBase := featuresOf(r), featuresOf(compare.Compare(base.Text, nil))
	return slices.Concat(own, unnamed(own, "input"), ofBase, unnamed(ofBase, "base"), featuresOfComparison(r),
		[]Feature{{Kind: Part, What: "a base"}})
}

// unnamed returns a copy of each feature that also says whether the input or the base has it.
func unnamed(list []Feature, whose string) []Feature {
	list = slices.Clone(list)
	for i, f := range list {
		list[i] = Feature{Unnamed, f.What, f.Where + " of the " + whose}
	}
	return list
}

func featuresOfComparison(r compare.Result) (list []Feature) {
	for _, cause := range r.Causes() {
		list = append(list, Feature{Kind: Cause, What: string(cause.ID)}, Feature{
			Unnamed, string(cause.ID), in(cause.Component),
		})
	}
	if r.Outcome == compare.RFCOnly || r.Outcome == compare.Neither {
		list = append(list, Feature{Kind: Unnamed, What: r.Failure().String()})
	}
	return list
}

// featuresOf lists the features of the lenient split. If WHATWG finds another host, it adds the features of
// WHATWG's authority.
func featuresOf(r compare.Result) []Feature {
	p := cut(r.Input)
	var authority parts
	_, pieces := r.Cuts()
	for _, piece := range pieces {
		if c := piece.Component; c == compare.Userinfo || c == compare.Host || c == compare.Port {
			authority[c] = some(tabOrNewline.Replace(r.Input[piece.Start:piece.End]))
		}
	}
	if host := authority[compare.Host]; !host.Present || host == p[compare.Host] {
		return p.features()
	}
	authority[compare.Scheme] = p[compare.Scheme]
	return append(p.features(), authority.features()...)
}

func (p parts) features() (list []Feature) {
	for i := range end + 1 {
		list = append(list, p.shapesOf(i)...)
		text := p[i].Text
		if i == compare.Host && strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
			text = strings.ReplaceAll(text[1:len(text)-1], ":", "") // every IP literal has brackets and colons
		}
		all := tokens(text)
		for at, t := range all {
			for _, name := range namesOf(t) {
				list = append(list, placed(name, i, at == 0, at == len(all)-1)...)
			}
		}
	}
	return list
}

// placed returns a token's feature once for each description of its place, such as "in the host" and "in the
// authority".
func placed(name Feature, i part, isFirst, isLast bool) []Feature {
	list := []Feature{{name.Kind, name.What, in(i)}}
	if name.What != punctuation { // "punctuation" anywhere is too vague to be a feature
		list = append(list, name)
	}
	switch {
	case i == compare.Userinfo || i == compare.Host || i == compare.Port:
		list = append(list, Feature{name.Kind, name.What, "in the authority"})
	case i >= start:
		list = append(list, Feature{name.Kind, name.What, "at either end"})
	case i != compare.Scheme:
		list = append(list, Feature{name.Kind, name.What, "after the authority"})
	}
	if isFirst {
		list = append(list, Feature{Unnamed, name.What, "first " + in(i)})
	}
	if isLast {
		list = append(list, Feature{Unnamed, name.What, "last " + in(i)})
	}
	return list
}

func in(i part) string {
	switch i {
	case start:
		return "at the start"
	case end:
		return "at the end"
	}
	return "in the " + i.String()
}

type shape struct {
	part    part
	name    string
	pattern string
}

// shapes has what a component can be or have, besides its characters.
var shapes = []shape{
	{compare.Scheme, "a special scheme", `(?i)^(https?|wss?|ftp|file)$`},
	{compare.Scheme, "the scheme http or https", `(?i)^https?$`},
	{compare.Scheme, "the scheme ws or wss", `(?i)^wss?$`},
	{compare.Scheme, "the scheme ftp", `(?i)^ftp$`},
	{compare.Scheme, "the scheme file", `(?i)^file$`},
	{compare.Scheme, "the scheme mailto", `(?i)^mailto$`},
	{compare.Scheme, "the scheme urn", `(?i)^urn$`},
	{compare.Scheme, "a scheme of one letter", `^.$`},
	{compare.Scheme, "a digit in the scheme", `\d`},
	{compare.Scheme, "a dot in the scheme", `\.`},
	{compare.Userinfo, "an empty user or password", `^:|:$`},
	{compare.Userinfo, "a second colon in the userinfo", `:.*:`},
	{compare.Host, "an IP literal", `^\[.*\]$`},
	{compare.Host, "an IPv6 address with \"::\"", `^\[.*::`},
	{compare.Host, "an IPvFuture", `(?i)^\[v`},
	{compare.Host, "an IPv4 address in an IP literal", `^\[.*:\w+\.`},
	{compare.Host, "text beside an IP literal", `.\[|\].`},
	{compare.Host, "a sign before a number", `(?i)(^|\.|0x)[+-]\d+(\.|$)`},
	{compare.Host, "a host that ends in a number", `(?i)(^|\.)(\d+|0x[0-9a-f]*)\.?$`},
	{compare.Host, "four numbers as the host", `^\d+(\.\d+){3}$`},
	{compare.Host, "a number above 255 in the host", `(^|[.:])([1-9]\d{3,}|[3-9]\d\d|2[6-9]\d|25[6-9])(\.|\]|$)`},
	{compare.Host, "a hexadecimal number in the host", `(?i)(^|\.)0x`},
	{compare.Host, "a leading zero in the host", `(^|[.:\[])0[0-9a-fA-F]`},
	{compare.Host, "a label that starts with a digit", `(^|\.)\d`},
	{compare.Host, "an xn-- label", `(?i)(^|\.)xn--`},
	{compare.Host, "an empty label", `^\.|\.\.`},
	{compare.Host, "a host that ends in a dot", `\.$`},
	{compare.Host, "a host of one label", `^[^.\[]+$`},
	{compare.Host, "a label of over 63 characters", `[^.]{64}`},
	{compare.Port, "a port that is no number", `\D`},
	{compare.Port, "a port with a leading zero", `^0\d`},
	{compare.Port, "the port 0", `^0+$`},
	{compare.Port, "a scheme's default port", `^0*(21|80|443)$`},
	{compare.Port, "a port of over five digits", `\d{6}`},
	{compare.Port, "a port above 65535", `[1-9]\d{5}|[7-9]\d{4}|6[6-9]\d{3}|65[6-9]\d\d|655[4-9]\d|6553[6-9]`},
	{compare.Path, "a path that does not start with a slash", `^[^/]`},
	{compare.Path, "a dot segment", `(?i)(^|/)(\.|%2e){1,2}(/|$)`},
	{compare.Path, `the segment "."`, `(?i)(^|/)(\.|%2e)(/|$)`},
	{compare.Path, `the segment ".."`, `(?i)(^|/)(\.|%2e){2}(/|$)`},
	{compare.Path, "a final dot segment", `(?i)(^|/)(\.|%2e){1,2}$`},
	{compare.Path, "a dot in the path", `\.`},
	{compare.Path, "an empty segment", `//`},
	{compare.Path, "a colon in the first segment", `^[^/]*:`},
	{compare.Path, "a final slash", `./$`},
	{compare.Path, "a drive letter", `(^|/)[A-Za-z][:|]`},
	{compare.Query, "a slash in the query", `/`},
	{compare.Fragment, "a slash in the fragment", `/`},
}

var shapePatterns = sync.OnceValue(func() (list []*regexp.Regexp) {
	for _, s := range shapes {
		list = append(list, regexp.MustCompile(s.pattern))
	}
	return list
})

func (p parts) shapesOf(i part) (list []Feature) {
	text := p[i].Text
	switch {
	case i >= start:
		return nil
	case !p[i].Present && i == compare.Scheme:
		return []Feature{{Kind: Part, What: "no scheme"}}
	case !p[i].Present && i == compare.Host:
		return []Feature{{Kind: Part, What: "no authority"}}
	case !p[i].Present:
		return nil
	case text == "":
		return []Feature{{Kind: Shape, What: "an empty " + i.String()}, {Kind: Part, What: "a " + i.String()}}
	}
	list = []Feature{{Kind: Part, What: "a " + i.String()}}
	for at, s := range shapes {
		if s.part == i && shapePatterns()[at].MatchString(text) {
			list = append(list, Feature{Kind: Shape, What: s.name})
		}
	}
	const long = 60
	if len(text) > long {
		list = append(list, Feature{Kind: Shape, What: "a long " + i.String()}, Long)
	}
	if i == compare.Scheme && !IsSpecial(strings.ToLower(text)) {
		list = append(list, Feature{Kind: Shape, What: "a scheme that is not special"})
	}
	if utf8.ValidString(text) && !utf8.ValidString(whatwg.PercentDecode(text)) {
		const what = "escapes that are not UTF-8"
		list = append(list, Feature{Shape, what, in(i)}, Feature{Shape, what, ""})
	}
	return list
}

// Needs picks the features of a minimal input that any input which shrinks to it must have. It leaves out
// places and "é", since shrinking can move a character from the base to the input, and replace another
// character by "é".
func Needs(features []Feature) []Feature {
	ordinary := cut("http://a.example/a").features()
	return slices.DeleteFunc(features, func(f Feature) bool {
		mayComeFromShrinking := f.Kind >= Part || f.Kind == Cause || f.Where != "" || f.What == nonASCIILetter
		return mayComeFromShrinking || slices.Contains(ordinary, f)
	})
}
