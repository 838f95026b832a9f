// Package screen makes any text safe to show, and lays it out in 80 columns.
package screen

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
	"golang.org/x/text/language"
	"golang.org/x/text/message"
	"golang.org/x/text/unicode/norm"
)

// Escape spells out what could not be seen or could act on a terminal: <U+202E>
// for a character, <0xFF> for a byte that is not UTF-8. Backslash escapes would
// be ambiguous here, where backslashes are evidence.
func Escape(s string) string {
	const hex = "0123456789ABCDEF"
	if !strings.ContainsFunc(s, func(c rune) bool { return c < ' ' || c > '~' }) {
		return s
	}
	var b strings.Builder
	b.Grow(len(s))
	for i := 0; i < len(s); {
		c, size := utf8.DecodeRuneInString(s[i:])
		switch {
		case c == utf8.RuneError && size == 1:
			fmt.Fprintf(&b, "<0x%02X>", s[i])
		case c < ' ': // there can be millions, and fmt is slow
			b.WriteString("<U+00")
			b.Write([]byte{hex[c>>4], hex[c&15], '>'})
		case isInvisible(c), looksLikeASCII(c):
			fmt.Fprintf(&b, "<%U>", c)
		default:
			b.WriteString(s[i : i+size])
		}
		i += size
	}
	return b.String()
}

// looksLikeASCII reports whether a reader would take a character for another that has a meaning in URLs, as
// the Greek question mark U+037E is taken for ";". A full-width form can be told by its width.
func looksLikeASCII(c rune) bool {
	if c < utf8.RuneSelf {
		return false
	}
	isCanonical := len(norm.NFC.String(string(c))) == 1
	isCompatible := len(norm.NFKC.String(string(c))) == 1 && !unicode.In(c, unicode.L, unicode.N) &&
		Width(string(c)) == 1
	return isCanonical || isCompatible || strings.ContainsRune("\u0589\u2010\u2044\u2215\u2236", c)
}

func isInvisible(c rune) bool {
	return !unicode.IsPrint(c) ||
		c >= utf8.RuneSelf && unicode.In(c, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

// Show is [Escape] for a value that stands alone, whose outer spaces would
// otherwise be lost in the margins.
func Show(s string) string { return showEdges(Escape(s), true, true) }

func showEdges(s string, leading, trailing bool) string {
	if rest, ok := strings.CutPrefix(s, " "); ok && leading {
		s = "<U+0020>" + rest
	}
	if rest, ok := strings.CutSuffix(s, " "); ok && trailing {
		s = rest + "<U+0020>"
	}
	return s
}

// widths ignores the locale, so that a page is laid out alike on every machine.
var widths = runewidth.Condition{StrictEmojiNeutral: true}

// Width is the number of columns that escaped text takes. It goes by characters,
// since a grapheme cluster can be wider than a line.
func Width(s string) (columns int) {
	for _, c := range s {
		columns += widths.RuneWidth(c)
	}
	return columns
}

// Pad fills s with spaces up to a width.
func Pad(s string, columns int) string { return s + strings.Repeat(" ", max(columns-Width(s), 0)) }

// head is the longest start of s that fits.
func head(s string, columns int) string {
	for i, c := range s {
		columns -= widths.RuneWidth(c)
		if columns < 0 {
			return s[:i]
		}
	}
	return s
}

// Break cuts escaped text into lines, wherever they are full.
func Break(s string, columns int) (lines []string) {
	for {
		line := head(s, columns)
		lines = append(lines, line)
		s = s[len(line):]
		if s == "" {
			return lines
		}
	}
}

// Wrap cuts prose into lines, at spaces where it can.
func Wrap(s string, columns int) (lines []string) {
	for {
		line := head(s, columns)
		if line == s {
			return append(lines, line)
		}
		if space := strings.LastIndexByte(s[:len(line)+1], ' '); space > 0 {
			line = s[:space]
		}
		lines = append(lines, line)
		s = strings.TrimPrefix(s[len(line):], " ")
	}
}

// An Excerpt is escaped text around a span.
type Excerpt struct{ Before, Span, After string }

func (e Excerpt) String() string { return e.Before + e.Span + e.After }

// Around shows text[start:end] and as much of the rest as fits.
func Around(text string, start, end, columns int) Excerpt {
	// The text can be megabytes long, so only as much is escaped as can fill a line.
	lineBytes := utf8.UTFMax * columns
	from, to := max(start-lineBytes, 0), min(end+lineBytes, len(text))
	e := Excerpt{
		Before: showEdges(Escape(text[from:start]), from == 0, start == len(text)),
		Span:   showEdges(Escape(text[start:min(end, start+lineBytes)]), start == 0, end == len(text)),
		After:  showEdges(Escape(text[end:to]), end == 0, to == len(text)),
	}
	isWhole := from == 0 && to == len(text) && end-start <= lineBytes
	if isWhole && Width(e.String()) <= columns {
		return e
	}
	e.Span = Clip(e.Span, max(columns/2, columns-Width(e.Before+e.After)))
	room := columns - Width(e.Span)
	e.After = Clip(e.After, max(room/3, room-Width(e.Before)))
	room -= Width(e.After)
	if Width(e.Before) > room {
		e.Before = "…" + strings.TrimPrefix(e.Before, head(e.Before, Width(e.Before)-room+2))
	}
	return e
}

// Clip shortens escaped text to a width, and marks the cut.
func Clip(s string, columns int) string {
	if head(s, columns) == s {
		return s
	}
	return head(s, columns-1) + "…"
}

// DifferingSpan returns the part of a that b does not share at either end.
func DifferingSpan(a, b string) (start, end int) {
	for start < len(a) && start < len(b) && a[start] == b[start] {
		start++
	}
	end = len(a)
	for other := len(b); end > start && other > start && a[end-1] == b[other-1]; other-- {
		end--
	}
	for start > 0 && start < len(a) && !utf8.RuneStart(a[start]) {
		start--
	}
	for end < len(a) && !utf8.RuneStart(a[end]) {
		end++
	}
	return start, end
}

var english = message.NewPrinter(language.English)

// Number writes n with thousands separators.
func Number(n int) string { return english.Sprint(n) }

// Count writes n and a noun, as in "1 input" or "2,000 inputs".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Number(n) + " " + noun
}

// Share writes n of total as a percentage that never rounds to none or all.
func Share(n, total int) string {
	switch percent := 100 * float64(n) / float64(max(total, 1)); {
	case n > 0 && percent < 0.05:
		return "<0.1%"
	case n < total && percent >= 99.95:
		return ">99.9%"
	default:
		return fmt.Sprintf("%.1f%%", percent)
	}
}

// Words writes names with a space between them.
func Words[T ~string](names []T) string { return strings.Trim(fmt.Sprint(names), "[]") }

// List writes names with commas between them.
func List[T ~string](names []T) string { return strings.ReplaceAll(Words(names), " ", ", ") }
