// Package accesslog finds the request in an entry of a server's access log.
package accesslog

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Request is what a log says that a client sent.
type Request struct {
	method, Target string
	hasVersion     bool
	IsCut          bool   // the server logged only its start
	Offset         int    // of the target in the text that it was found in
	SkipReason     string // what the log has in place of a request, such as "empty request"
}

// These name the entries of a log that have no request target.
const (
	EmptyRequest   = "empty request"
	nonHTTPRequest = "non-HTTP request"
	ServerMessage  = "server message"
)

const asciiLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

var (
	// noRequest matches what Apache, nginx, Envoy, AWS load balancers and HAProxy write when no request
	// came.
	noRequest = regexp.MustCompile(`^(|-|- - - ?|- - HTTP/[\d.]+|- \S+:\d+- -|<BADREQ>)$`)
	// authorityForm matches the target of a CONNECT request (RFC 9112, 3.2.3).
	authorityForm = regexp.MustCompile(`^([\w.-]+|\[[\w:.]+\]):\d+$`)
	// otherProtocol matches the request lines of other protocols, which scanners send to web servers.
	otherProtocol = regexp.MustCompile(` (RTSP|SIP)/\d\.\d$`)
	// possibleTarget matches the start of a word that may be a request target.
	possibleTarget = regexp.MustCompile(`(^|[\s"'=])[/\\]|://`)
	// secondRequest matches a time and a request, which follow the first request where a line end was lost.
	secondRequest = regexp.MustCompile(`\d\d:\d\d:\d\d.* "[A-Z]+ \S`)

	// s3WithoutRequest matches an operation, a key and no request, as in the half of a copy that reads.
	s3WithoutRequest = regexp.MustCompile(` [A-Z\d]+\.[A-Z]+\.[A-Z_]+ \S+ - (\d{3}|-) `)

	haproxyTag    = regexp.MustCompile(`haproxy\[\d+\]: `)
	haproxyNotice = regexp.MustCompile(`(^|haproxy\[\d+\]: )\[(NOTICE|WARNING|ALERT)\] `)
)

// FindRequest finds the quoted request line, wherever it stands in a line of a log.
func FindRequest(line string) (Request, error) {
	field, found := requestField(line)
	if !found {
		return withoutRequestLine(line)
	}
	// This test spares most lines the slower pattern.
	mayHaveSecond := strings.Contains(field.after, " HTTP/") || strings.Contains(field.after, `] "`)
	if mayHaveSecond && secondRequest.MatchString(field.after) {
		return Request{}, errors.New("two requests stand on one line")
	}
	isCut := !strings.Contains(field.text, " HTTP/") && field.isCut(line)
	if isCut {
		field.text = cutEnd.ReplaceAllString(field.text, "")
	}
	r := splitRequestLine(field.text)
	r.Offset += field.offset
	unescape := field.unescaper(line)
	r.Target = withoutListenerPort(unescape(r.Target), line)
	if r.IsCut = isCut; isCut {
		r.Target = withoutCutCharacter(r.Target)
	}
	r.SkipReason = insteadOfRequest(unescape(field.text), r, field.status())
	// A client may send a bare word such as "quit". That is no HTTP request, even if Apache answered it with
	// a page.
	if r.SkipReason == "" && strings.Trim(field.text, asciiLetters) == "" && !possibleTarget.MatchString(line) {
		r.SkipReason = nonHTTPRequest
	}
	return r, nil
}

// requestField finds the field with the request line. It takes the field where the Common Log Format has the
// request, whatever that holds. Failing that, it takes the first quoted field that looks like a request
// line.
func requestField(line string) (quotedField, bool) {
	field, found := escapedRequestField(line)
	method, _, _ := strings.Cut(field.text, " ")
	if found && isMethod(method) && field.status() != 0 &&
		(strings.Contains(field.text, " HTTP/") || !escapesNothing(line)) {
		return field, true
	}
	// A server that escapes nothing leaves a target's quotes in the field, which then seems to end early.
	at := unescapedRequest.FindStringSubmatchIndex(line)
	isSameField := at != nil && (!found || at[2] == field.offset) && !secondRequest.MatchString(line[at[2]:]) &&
		!strings.Contains(line[at[2]:at[3]], `" "`)
	if isSameField || at != nil && escapesNothing(line) {
		return quotedField{text: line[at[2]:at[3]], offset: at[2], after: line[at[3]+len(`"`):]}, true
	}
	if found {
		return field, true
	}
	if at := unclosedRequest.FindStringSubmatchIndex(line); at != nil {
		field = quotedField{text: line[at[2]:], offset: at[2], isUnclosed: true}
		return field, field.isCut(line)
	}
	return quotedField{}, false
}

var (
	unescapedRequest = regexp.MustCompile(`"([A-Z]+ \S.*? HTTP/[\d.]+)"(?: |$)`)
	unclosedRequest  = regexp.MustCompile(` "([A-Z]+ (?:/|\w+://)[^"]*)$`)
)

func escapedRequestField(line string) (quotedField, bool) {
	if afterTime := strings.Index(line, `] "`); afterTime >= 0 {
		if field, ok := nextQuotedField(line, afterTime); ok && field.hasStatusAndSize() {
			return field, true
		}
	}
	for field, ok := nextQuotedField(line, 0); ok; field, ok = nextQuotedField(line, len(line)-len(field.after)) {
		r := splitRequestLine(field.text)
		endsWord := field.after == "" || field.after[0] == ' '
		if r.hasVersion || endsWord && isMethod(r.method) && isTarget(r.Target) {
			return field, true
		}
	}
	return quotedField{}, false
}

// withoutRequestLine handles a line that has no request line. An empty request or a server's message is only
// counted. Any other line is an error, since a target may be hidden in it.
func withoutRequestLine(line string) (Request, error) {
	first, isQuoted := nextQuotedField(line, 0)
	rest := line
	if isQuoted {
		rest = line[:first.offset] + first.after
	}
	switch {
	case isQuoted && noRequest.MatchString(first.text) && !possibleTarget.MatchString(rest),
		s3WithoutRequest.MatchString(line):
		return Request{SkipReason: EmptyRequest}, nil
	case haproxyNotice.MatchString(line), haproxyTag.MatchString(line) && !possibleTarget.MatchString(line):
		return Request{SkipReason: ServerMessage}, nil
	}
	return Request{}, errors.New(`no request line in quotes, such as "GET / HTTP/1.1"`)
}

// RequestInJSON reads a logged string, which is a request target or a whole request line.
func RequestInJSON(text string) Request {
	if !strings.HasPrefix(text, "/") && authorityForm.MatchString(text) {
		return Request{method: "CONNECT", Target: text}
	}
	if isTarget(text) {
		return Request{Target: text}
	}
	r := splitRequestLine(text)
	r.SkipReason = insteadOfRequest(text, r, 0)
	if !r.hasVersion && !isMethod(r.method) || r.Target == "" {
		return Request{Target: text, SkipReason: r.SkipReason}
	}
	return r
}

// insteadOfRequest says what a request line is if it has no target to compare, such as an empty request.
// Otherwise it returns "". The status is 0 if it is not known.
func insteadOfRequest(text string, r Request, status int) string {
	if r.hasVersion && r.Target == "-" { // Envoy's request without a path
		return EmptyRequest
	}
	if r.hasVersion && r.Target != "" && r.method != "-" {
		return ""
	}
	isBinary := !utf8.ValidString(text) || strings.ContainsFunc(text, unicode.IsControl)
	hasNoTarget := !possibleTarget.MatchString(text) || !isMethod(r.method) && !isTarget(r.Target)
	switch {
	case noRequest.MatchString(text):
		return EmptyRequest
	case otherProtocol.MatchString(text):
		return nonHTTPRequest
	case isMethod(r.method) && isTarget(r.Target):
		return ""
	case isBinary && !isTarget(text), status >= 400 && hasNoTarget:
		return nonHTTPRequest
	}
	return ""
}

// splitRequestLine cuts "GET /a b HTTP/1.1" at its first space and before its version.
func splitRequestLine(text string) Request {
	var r Request
	if version := strings.LastIndex(text, " HTTP/"); version >= 0 &&
		!strings.Contains(text[version+len(" HTTP/"):], "/") {
		text = text[:version]
		r.hasVersion = true
	}
	r.method, r.Target, _ = strings.Cut(text, " ")
	if isTarget(r.method) {
		r.method, r.Target = "", text
	}
	r.Target = strings.TrimLeft(r.Target, " ")
	r.Offset = len(text) - len(r.Target)
	return r
}

func isMethod(word string) bool {
	return word != "" && strings.Trim(word, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-_") == ""
}

// isTarget reports whether text starts as the origin form or the absolute form does (RFC 9112, 3.2).
func isTarget(text string) bool {
	afterScheme := strings.TrimLeft(text, asciiLetters+"0123456789+-.")
	return strings.HasPrefix(text, "/") ||
		strings.HasPrefix(afterScheme, ":") && strings.Contains(asciiLetters, text[:1])
}

// A quotedField is text between quotes, as written.
type quotedField struct {
	text       string
	offset     int    // of text in the line
	after      string // the rest of the line
	isUnclosed bool   // the line ends in it
}

func nextQuotedField(line string, from int) (quotedField, bool) {
	opening := strings.IndexByte(line[from:], '"')
	if opening < 0 {
		return quotedField{}, false
	}
	start := from + opening + 1
	for i := start; i < len(line); i++ {
		switch line[i] {
		case '\\':
			i++
		case '"':
			return quotedField{text: line[start:i], offset: start, after: line[i+1:]}, true
		}
	}
	return quotedField{}, false
}

// status returns the status code that follows the field, or 0.
func (f quotedField) status() int {
	word, _, _ := strings.Cut(strings.TrimPrefix(f.after, " "), " ")
	if len(word) != 3 {
		return 0
	}
	status, _ := strconv.Atoi(word) // 0 if it is no number
	return status
}

func (f quotedField) hasStatusAndSize() bool {
	const size = len(" 200 ")
	return f.status() != 0 && len(f.after) > size && strings.IndexByte("0123456789-", f.after[size]) >= 0
}

// A Form is how a request names its target (RFC 9112, 3.2).
type Form uint8

// The forms.
const (
	NoTarget Form = iota
	OriginForm
	AbsoluteForm
	AuthorityForm
	AsteriskForm
	// RelativeForm is none of the standard's. Scanners send "GET login.cgi HTTP/1.0",
	// and a server that allows it resolves it.
	RelativeForm
)

// Form returns the form of the target.
func (r Request) Form() Form {
	switch {
	case r.method == "CONNECT":
		return AuthorityForm
	case r.Target == "*":
		return AsteriskForm
	case strings.HasPrefix(r.Target, "/"):
		return OriginForm
	case isTarget(r.Target):
		return AbsoluteForm
	case r.hasVersion && isMethod(r.method):
		return RelativeForm
	}
	return NoTarget
}
