// Package study holds the lessons on the two frames. What they show is computed
// by the parsers, and held to what the standards say it should be.
package study

import (
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// Base is the base of the study set.
const Base = "https://example.test/docs/start"

// A Layer is a stage of reading a reference, at which a mismatch can arise.
type Layer string

// The layers.
const (
	Parsing       Layer = "parsing"
	Resolution    Layer = "resolution"
	RequestTarget Layer = "request target"
)

// A Fact is one thing that the parsers say about a line.
type Fact struct {
	Layer     Layer
	Label     string
	Got, Want string
}

// A Lesson is an input, the facts about it, and what they teach.
type Lesson struct {
	compare.Example
	Facts  []Fact
	Remark string
}

// HasMismatch reports whether one of the lesson's facts is not as expected.
func (l Lesson) HasMismatch() bool {
	return slices.ContainsFunc(l.Facts, func(f Fact) bool { return f.Got != f.Want })
}

const rejected = "rejected"

// A line has the expected values. The RFC's href with the base is WHATWG's,
// unless RFC 3986 rejects the line, which an empty kind stands for.
type line struct{ input, kind, components, alone, merged, href, target, remark string }

var lines = []line{
	{
		"https://example.test/a?x=1#part", "URI", "scheme https, host example.test, path /a, query x=1, fragment part",
		"https://example.test/a?x=1#part", "", "https://example.test/a?x=1#part", "/a?x=1",
		"It is a URI but no absolute-URI, since that production has no fragment. The fragment stays out of the " +
			"request target because it belongs to the client, " +
			"which applies it to whatever the server returns (section 3.5).",
	},
	{
		"urn:isbn:9780131103627", "absolute-URI", "scheme urn, path isbn:9780131103627",
		"urn:isbn:9780131103627, with an opaque path", "", "urn:isbn:9780131103627", "none",
		"A URI needs no host: without // there is no authority, and all that follows the scheme is the path. " +
			"Having a scheme, it takes nothing from the base.",
	},
	{
		"/help?q=2", "absolute-path", "path /help, query q=2",
		rejected, "", "https://example.test/help?q=2", "/help?q=2",
		"RFC 3986 can parse a relative reference by itself, and resolve it later. " +
			"WHATWG does both at once, so it needs the base from the start.",
	},
	{
		"../img/a.png", "relative-path", "path ../img/a.png",
		rejected, "/docs/../img/a.png", "https://example.test/img/a.png", "/img/a.png",
		`The path replaces the last segment of the base's, and then ".." takes the segment before it away.`,
	},
	{
		"1bad:thing", "", "", rejected, "", "https://example.test/docs/1bad:thing", "/docs/1bad:thing",
		"RFC 3986 refuses it twice. It is no URI, as a scheme must start with a letter. It is no relative " +
			"reference, as a colon in the first segment would look like the end of a scheme. " +
			"WHATWG gives up on the scheme and reads a path. With ./ in front, both accept it.",
	},
}

// Set is the five-line study set.
func Set() []Lesson {
	lessons := make([]Lesson, len(lines))
	for i, l := range lines {
		lessons[i] = Lesson{compare.Example{Input: l.input, Base: Base}, l.facts(), l.remark}
	}
	return lessons
}

func or(v compare.Value, otherwise string) string {
	if v.Present {
		return v.Text
	}
	return otherwise
}

func (l line) facts() (facts []Fact) {
	add := func(layer Layer, label, got, want string) { facts = append(facts, Fact{layer, label, got, want}) }
	base := compare.NewBase(Base)
	bare, resolved := compare.Compare(l.input, nil), compare.Compare(l.input, base)
	alone, based := bare.Record(), resolved.Record()
	rfcHref, rfcTarget := l.href, l.target
	if l.kind != "" {
		add(Parsing, "kind", string(alone.RFC.Kind), l.kind)
		add(Parsing, "components", components(alone.RFC.Components), l.components)
	} else {
		var violations []string
		for _, e := range alone.RFC.Errors {
			violations = append(violations, fmt.Sprintf("%s at byte %d", e.Rule, e.Offset))
		}
		add(Parsing, "violations", strings.Join(violations, ", "), "scheme at byte 0, path-noscheme at byte 4")
		add(Parsing, "./"+l.input, string(compare.Compare("./"+l.input, nil).Record().RFC.Kind), "relative-path")
		rfcHref, rfcTarget = rejected, "none"
	}
	href := or(alone.WHATWG.Href, rejected)
	if bare.WHATWG.HasOpaquePath() {
		href += ", with an opaque path"
	}
	add(Parsing, "WHATWG, no base", href, l.alone)
	if l.merged != "" {
		add(Resolution, "merged path", base.RFC().ResolveSteps(rfc.Split(l.input))[0].Text, l.merged)
	}
	add(Resolution, "RFC 3986, resolved", or(based.RFC.Href, rejected), rfcHref)
	add(Resolution, "WHATWG, resolved", or(based.WHATWG.Href, rejected), l.href)
	add(RequestTarget, "RFC 3986 request target", or(based.RFC.RequestTarget, "none"), rfcTarget)
	add(RequestTarget, "WHATWG request target", or(based.WHATWG.RequestTarget, "none"), l.target)
	return facts
}

func components(all compare.Components) string {
	var named []string
	for c, v := range all {
		if v.Text != "" {
			named = append(named, compare.Component(c).String()+" "+v.Text)
		}
	}
	return strings.Join(named, ", ")
}
