package regress

import (
	"iter"
	"math/rand/v2"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
)

// Generate yields inputs without end. Each is built from the grammar, with
// plain and awkward parts mixed, and some are then mutated. The same seed gives
// the same inputs within one release.
func Generate(seed uint64) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		g := generator{rand.New(rand.NewPCG(seed, 3986))}
		for more := true; more; {
			more = yield(g.input())
		}
	}
}

type generator struct{ *rand.Rand }

// A choice lists the plain and the awkward ways to write one part.
type choice struct{ plain, awkward []string }

func split(s string) []string { return strings.Split(s, " ") }

var (
	schemes = choice{
		split("http: https: https: http: ws: ftp: file: file: x: git+ssh:"),
		split("HTTP: Https: wss: File: X: blob: data: mailto: urn: 1a: a_b: : é: C:"),
	}
	slashes   = choice{split("//"), split(`  / / /// //// \\ \/ /\ \ //\`)}
	userinfos = choice{
		split("        u@ u:p@"),
		split(`@ :@ u:@ :p@ u@v@ u:p:q@ u;=@ u[@ é@ %41@ %@ u!@ u:p^|@ a.example\@ a.example:80@`),
	}
	hosts = choice{
		split("a.example a.example example.test b.example localhost 192.0.2.1 [2001:db8::1]"),
		split(" A.Example LOCALHOST a.example. a..b _svc.example -a.example ab--c.example a!b.example a{b}.example a|b " +
			"%61.example %41.example a%2Fb.example a%2Eb %ff %zz b%C3%BCcher.example bücher.example BÜCHER.example fuß.example " +
			"ü_x.example ü--x.example ａ.example a。example a\u00adb \u00ad \u212a.example אa.example א.example ℵ.a1.1a a\u200db " +
			"xn--bcher-kva.example xn--a.example XN--A ü.xn--a xn-- " + strings.Repeat("a", 64) + ".example " +
			"0xC0.0.2.1 0300.0.2.01 3221225985 192.0.514 192.0.2.1. 0x 0 09 １９２.０.２.１ %31.2.3.4 192.0.2.256 1.2.3.4.5 a.example.1 " +
			"a.0x1f 1..2 1.2.3.+4 0x-1 a.-1 1.+2.3 1_0 4294967296 99999999999999999999 0xffffffffffffffffg a.. " +
			"[::] [::1] [::01] [2001:DB8:0:0::1] [::ffff:192.0.2.1] [1:2:3:4:5:6:7::] [1:2:3:4:5:6:7:8:9] [1:2] [:1] [1::1::1] " +
			"[::1 [] [[::1]] [::1]x [::1%25eth0] [::1.2.3] [::1.2.3.04] [::1.2.3.400] [v1.a] [v7.a+b] [vF.1] [V1.-] [VA.b:c] C: c|"),
	}
	fileStarts = split("    localhost C: /C: /C: /c| /C:/..")
	ports      = choice{split("      :8080"), split(": :80 :443 :21 :080 :0 :00 :65535 :65536 :99999999999999999999 :8a :-1 :1:2")}
	segments   = choice{
		split("a b docs img.png a%20b "),
		append(split(". .. .. . ... ..; %2e %2E%2e .%2e %2f %7e % %zz a:b @ a;v=1 a!b ' [a] a|b a^b {a} ` \" <a> "+
			`a\b \ ..\a é 😀 C: c| C: `+"\ufffd \ufdd0 \x7f \x01 caf\xe9"), "a b", " "),
	}
	queries = choice{
		split("   ?q=1 ?a=1&b=2"),
		append(split("? ?? ?' ?a[]=1 ?a|b ?^` ?{} ?\\ ?\" ?%zz ?%7e ?é ?/../ ?! ?@"), "?a b", " ?q"),
	}
	fragments = choice{split("    #f"), append(split("# #a#b #é #% #` #{|} #[] #!/x #? #'"), "#a b", " #f")}
	bases     = choice{
		split("https://example.test/docs/start https://example.test/docs/start http://u:p@a.example:8080/a/b?q#f " +
			"file:///C:/a/b file://a.example/a/b file:/// x://h/a/b x://h x:/a/b s3://bucket/a/b"),
		split("x:a/b urn:a:b?q http://a.example http://a.example/? HTTP://A.example:80/a/../b/ http://a.example/a|b/ " +
			"http://a.example:65536/ http://a.example/a/b/.. file:/a file:///C: /a"),
	}
	mutations = append(split("/ / \\ : @ ? # . % [ ] | 0 A é \t \n \r \x00"), " ", " ")
)

func (g generator) oneIn(n int) bool { return g.IntN(n) == 0 }

func (g generator) of(list []string) string { return list[g.IntN(len(list))] }

func (g generator) input() Input {
	var in Input
	switch {
	case g.oneIn(2): // no base
	case g.oneIn(8):
		in.Base = compare.Value{Text: g.reference(true), Present: true}
	case g.oneIn(4):
		in.Base = compare.Value{Text: g.of(bases.awkward), Present: true}
	default:
		in.Base = compare.Value{Text: g.of(bases.plain), Present: true}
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
	s += pick(queries) + pick(fragments)
	for g.oneIn(6) {
		s = g.mutate(s)
	}
	return s
}

// mutate inserts, deletes or replaces one character.
func (g generator) mutate(s string) string {
	i := g.IntN(len(s) + 1)
	for i < len(s) && !utf8.RuneStart(s[i]) {
		i++
	}
	_, size := utf8.DecodeRuneInString(s[i:])
	switch g.IntN(4) {
	case 0:
		return s[:i] + s[i+size:]
	case 1:
		return s[:i] + g.of(mutations) + s[i+size:]
	}
	return s[:i] + g.of(mutations) + s[i:]
}
