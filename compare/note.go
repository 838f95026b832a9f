package compare

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/whatwg"
)

// A NoteID names a kind of [Note]. Ids never change.
type NoteID string

// The kinds of note.
const (
	NoteMisplacedScheme NoteID = "misplaced-scheme" // as in http://http://a.example/
	NoteStrayDelimiter  NoteID = "stray-delimiter"  // as in /page.html>
	NoteTemplate        NoteID = "template"         // as in /v1/{id}
	NoteLostBytes       NoteID = "lost-bytes"       // the input is not UTF-8
	NoteUnicodeTables   NoteID = "unicode-tables"   // the host may be newer than this build
	NoteUnmappable      NoteID = "unmappable"       // the page's encoding lacks a character of the query
	// These depend on where an input was found, so [Result.Notes] never lists them: the
	// caller adds, say, NoteIdentifier.Note().
	NoteIdentifier      NoteID = "identifier"       // an id, as in a feed, or a redirect URI
	NoteInlineContent   NoteID = "inline-content"   // a document's link for which [IsInlineContent] holds
	NoteRenderersDiffer NoteID = "renderers-differ" // a Markdown link as only some renderers write it
)

// A Note is a reason to look twice before acting on a result. Above all, a
// portable spelling does not mend a link that was wrong to begin with. The
// message never quotes the input.
type Note struct {
	ID      NoteID `json:"id"`
	Message string `json:"message"`
}

var notes = []struct {
	Note
	applies func(*Result) bool
}{
	{Note{
		NoteMisplacedScheme,
		"A scheme stands where the host belongs. " +
			"Correct the link, since respelling does not mend it.",
	},
		(*Result).hasMisplacedScheme},
	{Note{
		NoteStrayDelimiter,
		"A quote, a bracket or markup from around the link is part of it. " +
			"Take that out, since respelling does not mend it.",
	},
		(*Result).hasStrayDelimiter},
	{Note{NoteTemplate, "This looks like a template. Fill in the placeholder, and do not escape it."},
		(*Result).hasPlaceholder},
	{Note{
		NoteLostBytes,
		"The portable spelling has U+FFFD for the bytes that are not UTF-8. Read the text in its own encoding instead.",
	},
		(*Result).losesBytes},
	{Note{
		NoteUnicodeTables,
		"The host has a character that this build's Unicode tables do not know. " +
			"They may be why WHATWG rejects it here: a newer parser may accept it.",
	},
		(*Result).hasUnassigned},
	{Note{
		NoteUnmappable,
		"The page's encoding cannot hold a character of the query, so WHATWG sends its number, as in &#233;. " +
			"The portable spelling keeps that: check that the server expects it.",
	},
		(*Result).hasUnmappable},
	{
		Note{
			NoteIdentifier,
			"This is compared as text, as an id or a redirect URI is. " +
				"Do not respell one that others know, since they would take it for a new one.",
		},
		nil,
	},
	{Note{NoteInlineContent, "This holds its own content, which only a browser reads."}, nil},
	{
		Note{
			NoteRenderersDiffer,
			"Markdown renderers differ: " +
				"Python-Markdown and kramdown write this link as it stands, and CommonMark's escape it.",
		},
		nil,
	},
}

// Note returns the note of this kind. An unknown id has no message.
func (id NoteID) Note() Note {
	for _, note := range notes {
		if note.ID == id {
			return note.Note
		}
	}
	return Note{ID: id}
}

// Notes lists what to know before acting on r. It is empty when the frames agree,
// and when the input was refused.
func (r Result) Notes() []Note {
	if r.Outcome == Agree || r.Outcome == Refused {
		return nil
	}
	return notesOn(r)
}

// notesOn is apart from Notes so that only its copy of r moves to the heap.
func notesOn(r Result) (list []Note) {
	for _, note := range notes {
		if note.applies != nil && note.applies(&r) {
			list = append(list, note.Note)
		}
	}
	return list
}

func anyOf(patterns ...string) string { return "(?:" + strings.Join(patterns, "|") + ")" }

var (
	// Only http and https may lack the slashes: "blob:https://a.example" is no slip.
	beforeHost = anyOf(`[^/?#]*[/\\]{2}[/\\ ]*`, ` *https?:[/\\]?`)

	misplacedScheme = regexp.MustCompile(`(?i)^` + beforeHost + anyOf(
		`(https?|wss?|ftp|file)(:[/\\]|//)`, // also with a slash or the colon lost
		`[a-z][a-z+]+:[/\\]{2}`,             // any scheme, but not a drive letter
		`[\w.-]+https?:[/\\]{2}`,            // one link joined to another
		`mailto:`,
	))

	tabsAndNewlines = strings.NewReplacer("\t", "", "\n", "", "\r", "")
)

func (r *Result) hasMisplacedScheme() bool {
	text := tabsAndNewlines.Replace(r.Input)
	rest := strings.TrimLeft(text[strings.IndexAny(text, `:/\`)+1:], `/\ `)
	mayHaveAnother := strings.Contains(rest, ":") || strings.Contains(rest, "//")
	return mayHaveAnother && misplacedScheme.MatchString(text)
}

var (
	markup = regexp.MustCompile(anyOf(
		`["']\s*/?>|</[A-Za-z]+>|<br\s*/?>|"\s+[a-z-]+="`, // HTML
		`\]\(|^[^?]*\s"[^"]*"$`,                           // Markdown, and its link title
		">`_",                                             // reStructuredText
		`^[^?#]*\.[a-z]{2,5}\[[^][]*\]$|^[^?]*\[[^]]*$`, // AsciiDoc's link text, whole or cut short
	))
)

// delimiters are the pairs that set off a link in running text.
var delimiters = [][2]string{
	{"<", ">"}, {"[", "]"}, {"{", "}"}, {`"`, `"`}, {"`", "`"}, {"“", "”"}, {"«", "»"}, {"「", "」"}, {"（", "）"},
}

// IsInlineContent reports whether WHATWG reads a data: or javascript: URL in the input.
func IsInlineContent(input string) bool {
	const enough = 64 // for either scheme, and any tabs in it
	input = strings.TrimLeftFunc(input, isSpaceOrControl)
	scheme := whatwg.Cut(input[:min(len(input), enough)], nil).Scheme
	return scheme == "data" || scheme == "javascript"
}

var quoteBeforeHost = regexp.MustCompile(`^[^/?#]*// *["“”]`)

func (r *Result) hasStrayDelimiter() bool {
	if IsInlineContent(r.Input) {
		return false // its markup and its quotes are its content
	}
	if strings.ContainsAny(r.Input, `"“”`) && quoteBeforeHost.MatchString(r.Input) {
		return true
	}
	text := strings.TrimRight(strings.TrimSpace(r.Input), ".,;:!?)。，")
	for _, pair := range delimiters {
		opener, closer := pair[0], pair[1]
		starts, ends := strings.HasPrefix(text, opener), strings.HasSuffix(text, closer)
		if !starts && !ends {
			continue
		}
		isUnpaired := strings.Count(text, opener) != strings.Count(text, closer)
		if opener == closer {
			isUnpaired = strings.Count(text, opener)%2 == 1
		}
		isWrapped := starts && ends && !r.hasPlaceholder() && !strings.HasPrefix(text, "[:")
		if isUnpaired || isWrapped {
			return true
		}
	}
	text = strings.Replace(strings.Replace(text, "//[", "//", 1), "@[", "@", 1) // that bracket starts an IP literal
	return strings.ContainsAny(text, `>[]"`) && markup.MatchString(text)
}

func (r *Result) losesBytes() bool { return r.WHATWG.Valid() && !utf8.ValidString(r.Input) }

func (r *Result) hasUnassigned() bool {
	failure := failureOf(r.err)
	return failure != nil && failure.Unassigned != 0
}
