package regress

import (
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare/regress/internal/shapes"
)

// Generate yields inputs without end. Each is built from the grammar, with plain
// and awkward parts mixed, or is taken from a family of [BuiltinInputs]. Some are
// then mutated. The same seed gives the same inputs within one release.
func Generate(seed uint64) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		g := newGenerator(seed)
		// Many bugs show on only one built-in input, so each of those is yielded once without mutation.
		pending := g.interleave()
		for more := true; more; {
			if len(pending) > 0 && g.oneIn(2) {
				more = yield(inputOf(pending[0], ""))
				pending = pending[1:]
			} else {
				more = yield(g.input())
			}
		}
	}
}

type generator struct {
	*rand.Rand
	families, examples []shapes.Family
}

func newGenerator(seed uint64) generator {
	return generator{rand.New(rand.NewPCG(seed, 3986)), shapes.Families(), causeExamples()}
}

// A choice lists the plain and the awkward ways to write one part.
type choice struct{ plain, awkward []string }

func split(s string) []string { return strings.Split(s, " ") }

var (
	schemes   = choice{split("http: https: https: http: ws: ftp: file: file: x: git+ssh:"), shapes.Schemes}
	slashes   = choice{split("//"), shapes.Slashes}
	userinfos = choice{split("        u@ u:p@"), shapes.Userinfos}
	hosts     = choice{
		split("a.example a.example example.test b.example localhost 192.0.2.1 [2001:db8::1]"),
		slices.Concat([]string{""}, shapes.Names, shapes.IPv4Addresses, shapes.IPLiterals),
	}
	fileStarts = split("    localhost C: /C: /C: /c| /C:/..")
	ports      = choice{split("      :8080"), shapes.Ports}
	segments   = choice{
		split("a b docs img.png a%20b "), slices.Concat(shapes.Segments, shapes.Drives, shapes.Punctuation),
	}
	queries   = choice{split("   ?q=1 ?a=1&b=2"), shapes.Queries}
	fragments = choice{split("    #f"), shapes.Fragments}
	bases     = choice{
		split("https://example.test/docs/start https://example.test/docs/start http://u:p@a.example:8080/a/b?q#f " +
			"file:///C:/a/b file://a.example/a/b file:/// x://h/a/b x://h x:/a/b s3://bucket/a/b"),
		shapes.Bases,
	}
	mutations = choice{append(split("/ / \\ : @ ? # . % [ ] | 0 A é \t \n \r \x00 \xe9"), " ", " "), shapes.Characters}

	componentFormats = split("http://u%ss@a.example/ http://u:p%ss@a.example/ http://a.example/a%sz " +
		"http://a.example/?q=a%sz http://a.example/#a%sz " +
		"app://a%sz/ app://a.example/?a%sz app:a%sz")
)

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) of(list []string) string { return list[g.IntN(len(list))] }

func (g generator) input() Input {
	var in Input
	switch {
	case g.oneIn(10):
		in = g.member(g.examples)
	case g.oneIn(8):
		in = g.member(g.families)
		in.Text = g.mutate(in.Text)
	case g.oneIn(5):
		in.Text = g.withManyOddities()
	default:
		in = g.compose()
	}
	for g.oneIn(5) {
		in.Text = g.mutate(in.Text)
	}
	return in
}

// interleave returns all inputs of the families, taking a random input from each family in turn. So even a
// short run has all of the small families.
func (g generator) interleave() []shapes.Input {
	var turns [][]shapes.Input
	for _, family := range g.families {
		for turn, i := range g.Perm(len(family.Inputs)) {
			if turn == len(turns) {
				turns = append(turns, nil)
			}
			turns[turn] = append(turns[turn], family.Inputs[i])
		}
	}
	return slices.Concat(turns...)
}

// member returns an input of one of the families.
func (g generator) member(families []shapes.Family) Input {
	inputs := families[g.IntN(len(families))].Inputs
	return inputOf(inputs[g.IntN(len(inputs))], "")
}

// withManyOddities builds a URL with several awkward characters in one component.
func (g generator) withManyOddities() string {
	text := ""
	for range 2 + g.IntN(3) {
		if g.oneIn(2) {
			text += g.of(shapes.Punctuation)
		} else {
			text += g.of(shapes.Characters)
		}
	}
	return fmt.Sprintf(g.of(componentFormats), text)
}

// compose builds an input, and perhaps a base, from the grammar.
func (g generator) compose() Input {
	var in Input
	switch {
	case g.oneIn(2): // no base
	case g.oneIn(8):
		in.Base = Some(g.reference(true))
	case g.oneIn(4):
		in.Base = Some(g.of(bases.awkward))
	default:
		in.Base = Some(g.of(bases.plain))
	}
	var absolute bool
	if in.Base.Present {
		absolute = g.oneIn(2)
	} else {
		absolute = !g.oneIn(20)
	}
	in.Text = g.reference(absolute)
	return in
}

func (g generator) reference(absolute bool) string {
	// Inputs with a single oddity are as useful as those with many.
	rarity := 2 + g.IntN(8)
	pick := func(c choice) string {
		if g.oneIn(rarity) {
			return g.of(c.awkward)
		}
		return g.of(c.plain)
	}
	s, separator := "", ""
	if absolute {
		s = pick(schemes)
	}
	switch {
	case s == "file:" && g.oneIn(2):
		s, separator = s+pick(slashes)+g.of(fileStarts), "/"
	case absolute && !g.oneIn(8) || g.oneIn(5):
		s, separator = s+pick(slashes)+pick(userinfos)+pick(hosts)+pick(ports), "/"
	case absolute && g.oneIn(4):
		s, separator = g.of(split("x:a x:a/.. urn:a:b data:, x:.")), "/"
	case g.oneIn(3):
		separator = "/"
	}
	for range g.IntN(5) {
		s, separator = s+separator+pick(segments), "/"
	}
	return s + pick(queries) + pick(fragments)
}

// mutate inserts, deletes or replaces one character.
func (g generator) mutate(s string) string {
	i := g.IntN(len(s) + 1)
	for i < len(s) && !utf8.RuneStart(s[i]) {
		i++
	}
	_, size := utf8.DecodeRuneInString(s[i:])
	character := g.of(mutations.plain)
	if g.oneIn(2) {
		character = g.of(mutations.awkward)
	}
	switch g.IntN(4) {
	case 0:
		return s[:i] + s[i+size:]
	case 1:
		return s[:i] + character + s[i+size:]
	}
	return s[:i] + character + s[i:]
}
