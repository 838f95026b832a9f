package shapes

import (
	"fmt"
	"slices"
	"strings"
)

// Each template has its hole in the middle of one component.
const (
	inScheme   = "a{}z://a.example/"
	inUsername = "http://us{}er@a.example/"
	inPassword = "http://user:pa{}ss@a.example/"
	inHost     = "http://a{}z.example/"
	inPort     = "http://a.example:8{}1/"
	inPath     = "http://a.example/a{}z"
	inQuery    = "http://a.example/?q=a{}z"
	inFragment = "http://a.example/#a{}z"

	// The URL Standard has rules of their own for these (section 4.4).
	inOpaqueHost      = "app://a{}z.example/"
	inOpaquePath      = "app:a{}z"
	inNonSpecialPath  = "app://a.example/a{}z"
	inNonSpecialQuery = "app://a.example/?q=a{}z"

	inFirstSegment = "a{}z/page"
)

// inText has the templates of the components that may hold an escape.
var inText = []string{inUsername, inPassword, inHost, inPath, inQuery, inFragment, inOpaqueHost, inOpaquePath}

// Punctuation is the space, and each visible ASCII character but letters and digits.
var Punctuation = strings.Split(" !\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~", "")

var (
	// delimiters are the characters that parsers cut at.
	delimiters   = strings.Split(`/?#@:[]\%.;&=+ `, "")
	someControls = split("\x00 \x01 \t \n \v \f \r \x1f \x7f")
	alphabets    = split("abcdefghijklmnopqrstuvwxyz ABCDEFGHIJKLMNOPQRSTUVWXYZ 0123456789")

	otherEscapes = split(
		"%00 %09 %0A %0d%0a %1F %7F %41 %5A %61 %7a %30 %2500 %25252F %25%32%46",           // ASCII
		"%C3%A9 %c3%a9 %C3%a9 %E2%82%AC %F0%9F%98%80 %C2%A0 %EF%BB%BF %EF%BF%BD %EF%BC%8F", // UTF-8
		"%80 %E9 %ff %C3 %C0%AF %ED%A0%80 %F4%90%80%80",                                    // not UTF-8
		"%2 %G0 %0G %%41 %4%31 %+1 %-1 %0x %u0041 %é %20% é%41",                            // malformed, or mixed
	)

	// compatibilityForms are characters that NFKC, IDNA or a code page turns into delimiters, as ℀ becomes
	// "a/c". The last five only look like a delimiter, or have one as their low byte.
	compatibilityForms = split("℀ ℅ ⁇ ⩴ ﹕ ︓ ﹖ ﹟ ﹫ ﹨ ﹪ \u037e 。 ｡ ․ ‥ ⒈ ≠ ≮ ¨ ∕ ⁄ ¥ \u012f \u0140")

	// unicodeSpaces are whitespace to the trim function or the \s of some language.
	unicodeSpaces = split("\u0085 \u00a0 \u1680 \u180e \u2003 \u200b \u2028 \u2029 \u202f \u3000 \ufeff")

	// digitOnes are the digit one in other scripts, which isdigit or \d may accept.
	digitOnes = split("１ ١ ۱ १ ๑ ¹ ① 𝟏")

	otherCharacters = split(
		"é É e\u0301 ß İ ı \u212a ſ Σ 例 א 😀", // changed by case mapping or normalization, and other scripts
		"\u00ad \u200d \u202e \ufe0f",        // invisible
		// the edges of UTF-8's lengths and of the surrogates, private use, noncharacters
		"\u0080 \u00ff \u0100 \u07ff \u0800 \ud7ff \ue000 \ufdd0 \ufffd \uffff \U00010000 \U0010ffff",
	)
)

// Characters are the spellings of one character that are most often mishandled.
var Characters = slices.Concat(delimiters, escaped(delimiters), fullWidth(delimiters), unicodeSpaces, digitOnes)

// controls returns the C0 controls and DEL.
func controls() []string {
	all := []string{"\x7f"}
	for c := range ' ' {
		all = append(all, string(c))
	}
	return all
}

// escaped spells each ASCII character with an escape in both cases, and escaped twice.
func escaped(characters []string) (spellings []string) {
	for _, c := range characters {
		spellings = append(spellings, fmt.Sprintf("%%%02X", c), fmt.Sprintf("%%%02x", c), fmt.Sprintf("%%25%02X", c))
	}
	return spellings
}

// fullWidth returns the full-width form of each visible ASCII character.
func fullWidth(characters []string) (forms []string) {
	for _, c := range characters {
		if c != " " {
			forms = append(forms, string(rune(c[0])-'!'+'！'))
		}
	}
	return forms
}

func asciiCharacters() []Input {
	brief := slices.Concat(Punctuation, someControls, alphabets)
	return slices.Concat(
		alone(
			fill(slices.Concat(Punctuation, controls(), alphabets),
				inScheme, inUsername, inPassword, inHost, inPort, inPath, inQuery, inFragment),
			fill(brief, inOpaqueHost, inOpaquePath, inNonSpecialPath, inNonSpecialQuery),
			fill(Punctuation, "app://us{}er@a.example/", "app:a#a{}z", "file:///a{}z", "http://[2001:db8::1{}]/",
				"http://[v1.a{}z]/"),
			fill(split("' \\ ^"), product(specialSchemes, split("://a.example/a{}z ://a.example/?a{}z"))...),
		),
		against(fill(Punctuation, inFirstSegment, "?a{}z", "#a{}z"), plainBase),
		against(fill(Punctuation, "?a{}z"), "app://a.example/dir/page"),
	)
}

// repeats lists inputs that have a character several times. They catch a parser that handles only its first
// occurrence, or only the first component that has it.
func repeats() []Input {
	values := append(split(`é " ' + ; \ | % %20 %2F %2b %25 %2541`), " ", "\t")
	return alone(fill(values,
		"http://u{}s{}er:p{}a{}ss@a.example/", "http://a.example/a{}b{}c/d{}e", "http://a.example/?a={}b{}c&d={}e",
		"http://a.example/#a{}b{}c",
		"http://a.example/a{}b?c{}d#e{}f", "app:a{}b{}c?d{}e#f{}g",
	))
}

func delimitersAtEdges() []Input {
	return alone(fill(delimiters,
		"{}http://a.example/", "http{}://a.example/", "http:{}//a.example/",
		"http://{}user@a.example/", "http://user:pass{}@a.example/",
		"http://{}a.example/", "http://a.example{}/", "http://a.example{}", "http://{}/", "app://{}/",
		"http://{}[::1]/", "http://[::1]{}/", "http://[::1]{}81/", "http://192.0.2.1{}/",
		"http://a.example:{}81/", "http://a.example:81{}/", "http://a.example:81{}",
		"http://a.example/{}a", "http://a.example/a{}", "http://a.example/a{}/z", "http://a.example/a{}{}z",
		"http://a.example/a{}?q",
		"http://a.example/?{}q", "http://a.example/?q{}", "http://a.example/?q{}#f", "http://a.example/?a{}b{}c",
		"http://a.example/#{}f", "http://a.example/#f{}", "http://a.example/#a{}b{}c",
		"app:{}a", "app:a{}", "app:a{}?q", "app:a{}#f",
	))
}

// delimiterPairs lists inputs with two delimiters, which catch a parser that looks for them in the wrong
// order.
func delimiterPairs() []Input {
	raw := split(`/ ? # @ : \`)
	wider := slices.Concat(raw, split("; [ ] %40 %2F %23 %3A"))
	return slices.Concat(
		alone(
			product(split("http://a.example"), wider, split("b.example"), raw, split("c.example/")),
			product(split("http://a.example"), wider, raw, split("b.example/")),
			product(split("app://a.example"), raw, split("81"), raw, split("b.example/")),
			product(split("http://a.example:81"), wider, split("@b.example/")),
			product(split("http://user:pass@a.example"), raw, split("b"), raw, split("81")),
		),
		against(product(split("a"), raw, split("b"), raw, split("81")), plainBase),
	)
}

func escapes() []Input {
	return slices.Concat(
		alone(
			fill(escaped(Punctuation), inText...),
			fill(escaped(delimiters), inScheme, inPort, inNonSpecialPath, "file:///a{}z"),
			fill(otherEscapes, inText...),
			fill(split("%4 %41 %00 %20 %2F"), "http://user{}@a.example/", "http://a.example{}", "app://a.example{}",
				"http://a.example/a{}", "http://a.example/?q{}", "http://a.example/#f{}"),
			// A parser that escapes or decodes one character may go on to respell an escape beside it.
			fill(product(split("%2F %25 %41 %c3%a9"), []string{"b c", "b%20c", "(b)!"}),
				inUsername, inPath, inQuery, inFragment),
			fill(split("%zz%41 %41%zz %20%2 %C3%A9%E9"), inUsername, inPath, inQuery, inFragment),
		),
		against(fill(escaped(delimiters), inFirstSegment), plainBase),
	)
}

func lookAlikes() []Input {
	return slices.Concat(
		alone(
			fill(fullWidth(Punctuation), inHost),
			fill(fullWidth(split("! $ ' ( ) * ,")), inUsername, inPassword, inPath, inQuery, inFragment),
			fill(fullWidth(delimiters), append([]string{inScheme, inPort}, inText...)...),
			fill(compatibilityForms, inHost, inUsername, inPath),
			fill(fullWidth(split(`/ ? # @ : \`)),
				"http://a.example{}@b.example/", "http://a.example{}81/", "file://a{}z.example/"),
			fill(split("．． ． ‥ ．. ..／"), "http://a.example/a/b/{}/c"),
			split("http://％４１.example/ http://％００.example/ http://%EF%BC%85%EF%BC%94%EF%BC%91.example/ http://［::1］/"),
		),
		against(split("／a ／／b.example/ /／b.example/ ＼＼b.example/ ？q ＃f ．．/a http：//b.example/ ｈｔｔｐ://b.example/"),
			plainBase),
	)
}

func whitespace() []Input {
	all := slices.Concat(someControls, []string{" ", "  ", "\r\n", "\b", "\x1c", " \x01 "}, unicodeSpaces)
	removedOrNot := []string{"\t", "\n", "\r", "\r\n", "\t\t", " ", "\f"}
	return slices.Concat(
		alone(
			fill(all, "{}http://a.example/", "http://a.example/a{}", "http://a.example{}"),
			fill(unicodeSpaces, inUsername, inPassword, inHost, inPath, inQuery, inFragment, "http://a.example:81{}/"),
			fill(removedOrNot, "ht{}tp://a.example/", "{}javascript:a", "java{}script:a", "http:/{}/a.example/",
				"http://192.0.{}2.1/", "http://[::{}1]/",
				"http://a.example:81{}", "http://a.example:{}81/", "http://a.example/a/.{}./b",
				"http://a.example/%4{}1", "http://a.example/a{}b{}c",
				"http://a.example/?q{}", "http://a.example/#f{}", "app:a{}", "app:a{}?q", "app:a{}#f",
				"file:///C{}:/..",
				"http://a.example?a{}b", "http://a.example#a{}b", "http://a.example:81/?a{}b#f",
				"{}http://a.example/a{}", "/a{}", "{}/a"),
			split("ht\ttp://a.exa\nmple/a\rb"),
		),
		against(fill(all, "{}//b.example/", "{}"), plainBase),
		against(fill(removedOrNot, "/{}/b.example/", "{}a", "a{}", "{}?q", "{}#f", "{}https://b.example/"), plainBase),
		against(split("a"), fill(removedOrNot, "{}http://a.example/dir/", "http://a.example/d{}ir/")...),
	)
}

func otherDigits() []Input {
	return alone(fill(digitOnes, inScheme, inHost, inPort, "http://a.example:{}/", "http://192.0.2.{}/", "http://a.{}/",
		"http://[::{}]/", "http://[::192.0.2.{}]/", "http://a.example/%4{}"))
}

func otherUnicode() []Input {
	return slices.Concat(
		alone(
			fill(otherCharacters, inUsername, inHost, inPath, inQuery, inFragment),
			fill(split("é É İ \u212a ſ 😀"),
				inScheme, inPassword, inOpaqueHost, inOpaquePath, "file:///{}|/a", "http://{}@A.example:81/a?q#f"),
		),
		against(fill(split("é e\u0301 😀"), "{}", "../{}", "?{}", "#{}", "{}:a"), plainBase),
		against(split("a ../a ?q #f"), "http://é@bücher.example/é/😀/page?é"),
	)
}

// shortStrings lists very short inputs, which catch a parser that reads past the end or takes a component
// for granted.
func shortStrings() []Input {
	alphabet := split("/ . : ? # a")
	upToTwo := sequences(slices.Concat(alphabet, split(`@ \`)), 2)
	return slices.Concat(
		alone(upToTwo, fill(upToTwo, "http://{}", "app:{}")),
		against(slices.Concat(upToTwo, sequences(alphabet, 3), Punctuation), plainBase),
	)
}
