package markdown

import (
	"bytes"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A bareURLParser finds the extended autolinks of GitHub Flavored Markdown (section
// 6.9). goldmark's own misses http://localhost/, and cuts a URL short at the first
// backslash, bar or letter outside ASCII.
type bareURLParser struct{}

// Trigger returns the last byte of "http:", of "www." and of "name@". goldmark calls an inline parser only
// at punctuation.
func (bareURLParser) Trigger() []byte { return []byte(":.@") }

func (bareURLParser) Parse(_ ast.Node, block text.Reader, context parser.Context) ast.Node {
	if context.IsInLinkLabel() {
		return nil
	}
	rest, position := block.PeekLine()
	before := block.Source()[:position.Start]
	var back, forward int // the bytes of the URL before the trigger, and from it on
	kind, protocol := ast.AutoLinkURL, []byte(nil)
	switch rest[0] {
	case ':':
		back, forward = matchBareURL(before, rest)
	case '.':
		back, forward = matchWWW(before, rest)
		protocol = []byte("http")
	case '@':
		back, forward = matchEmail(before, rest)
		kind = ast.AutoLinkEmail
	}
	if back == 0 || forward == 0 {
		return nil
	}
	block.Advance(forward)
	node := ast.NewAutoLink(kind, ast.NewTextSegment(text.NewSegment(position.Start-back, position.Start+forward)))
	node.Protocol = protocol
	return node
}

const (
	asciiLetters      = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"
	asciiAlphanumeric = asciiLetters + "0123456789"
)

func matchBareURL(before, rest []byte) (back, forward int) {
	scheme := before[len(bytes.TrimRight(before, asciiLetters)):]
	isLinked := slices.Contains([]string{"http", "https", "ftp"}, strings.ToLower(string(scheme)))
	domain, hasSlashes := bytes.CutPrefix(rest, []byte("://"))
	if !isLinked || !hasSlashes || !startsWithDomain(domain) {
		return 0, 0
	}
	return len(scheme), bareURLLength(rest)
}

func matchWWW(before, rest []byte) (back, forward int) {
	before, hasWWW := bytes.CutSuffix(before, []byte("www"))
	if !hasWWW {
		return 0, 0
	}
	// A block quote's ">" and a table's "|" stand before the start of the text.
	startsWord := len(before) == 0 || strings.IndexByte(" \t\n*_~(>|", before[len(before)-1]) >= 0
	if !startsWord || !startsWithDomain(rest[1:]) {
		return 0, 0
	}
	return len("www"), bareURLLength(rest)
}

var emailDomain = regexp.MustCompile(`^@[\w-]+(?:\.[[:alnum:]][\w-]*)+`)

func matchEmail(before, rest []byte) (back, forward int) {
	name := before[len(bytes.TrimRight(before, asciiAlphanumeric+".+-_")):]
	domain := emailDomain.Find(rest)
	if bytes.HasPrefix(name, []byte("_")) && bytes.HasSuffix(domain, []byte("_")) { // emphasis
		name, domain = bytes.TrimLeft(name, "_"), bytes.TrimRight(domain, "_")
	}
	if last, _ := utf8.DecodeLastRune(domain); !unicode.IsLetter(last) {
		return 0, 0
	}
	return len(name), len(domain)
}

// startsWithDomain reports whether text starts with a domain as GitHub defines it, which has no underscore
// in its last two labels.
func startsWithDomain(text []byte) bool {
	const longestDomain = 255
	domain := text[:min(len(text), longestDomain)]
	if end := bytes.IndexFunc(domain, func(r rune) bool {
		return !isInLabel(r) && !strings.ContainsRune("._-", r)
	}); end >= 0 {
		domain = domain[:end]
	}
	if first, size := utf8.DecodeRune(domain); size == 0 || !isInLabel(first) {
		return false
	}
	labels := strings.Split(strings.TrimRight(string(domain), "._"), ".")
	lastTwo := labels[max(len(labels)-2, 0):]
	return !strings.Contains(strings.Join(lastTwo, "."), "_")
}

func isInLabel(r rune) bool {
	if r < utf8.RuneSelf {
		return util.IsAlphaNumeric(byte(r))
	}
	return !unicode.IsSpace(r) && !unicode.IsPunct(r)
}

// bareURLLength returns the length of a bare URL. It ends at a space or a "<", and leaves out the sentence's
// final punctuation.
func bareURLLength(url []byte) int {
	if end := bytes.IndexAny(url, " \t\r\n<"); end >= 0 {
		url = url[:end]
	}
	unopened := bytes.Count(url, []byte(")")) - bytes.Count(url, []byte("("))
	for {
		url = bytes.TrimRight(url, `?!.,:*_~'"`)
		switch {
		case bytes.HasSuffix(url, []byte(")")) && unopened > 0:
			url = url[:len(url)-1]
			unopened--
		case bytes.HasSuffix(url, []byte(";")):
			url = url[:len(url)-1]
			beforeName := bytes.TrimRight(url, asciiLetters)
			if isEntity := len(beforeName) < len(url) && bytes.HasSuffix(beforeName, []byte("&")); isEntity {
				url = beforeName[:len(beforeName)-1]
			}
		default:
			return len(url)
		}
	}
}
