package read

import (
	"errors"
	"strconv"
	"strings"

	"github.com/urlrift/urlrift/rfc"
)

const placeholderOrigin = "https://log.invalid"

// readLog reads the Common and Combined Log Formats. A request target is no
// reference ("//a/b" is a path), so it is appended to an origin, not resolved.
func readLog(s *source) error {
	origin, ok := placeholderOrigin, false
	if s.Base == nil {
		s.add(Entry{Note: "request targets are appended to " + origin + "; --base names the real origin"})
	} else {
		if base := s.Base.WHATWG(); base != nil {
			origin, ok = base.URL().Origin()
		}
		if !ok {
			return errors.New("--base has no origin to append request targets to")
		}
	}
	decode := func(e *Entry) {
		method, target, ok := requestOf(e.Input)
		e.Input, e.Base = target, nil
		switch {
		case !ok:
			e.Problem = "no request as the Common or Combined Log Format writes one"
		case method == "CONNECT":
			e.Skipped = "CONNECT request"
		case target == "*":
			e.Skipped = "* request"
		case strings.HasPrefix(target, "/"):
			e.Input = origin + target
		default:
			if _, absoluteForm := rfc.Split(target).Scheme(); !absoluteForm {
				e.Problem = "the request target is neither a path nor a URL"
			}
		}
	}
	return s.eachLine(maxValue, func() lineDecoder { return decode }, nil)
}

// requestOf finds the request line, which is quoted after the bracketed time.
func requestOf(line string) (method, target string, ok bool) {
	_, quoted, _ := strings.Cut(line, `] "`)
	request, closed := unquote(quoted)
	method, target, _ = strings.Cut(request, " ")
	if version := strings.LastIndex(target, " HTTP/"); version >= 0 {
		target = target[:version]
	}
	return method, target, closed && method != "" && target != "" && strings.Trim(method, "ABCDEFGHIJKLMNOPQRSTUVWXYZ-_") == ""
}

// Apache writes these; both it and nginx also write \xHH.
var logEscapes = map[byte]byte{'"': '"', '\\': '\\', 'b': '\b', 'f': '\f', 'n': '\n', 'r': '\r', 't': '\t', 'v': '\v'}

// unquote reads up to the closing quote, and undoes the server's escapes.
func unquote(s string) (text string, closed bool) {
	if end := strings.IndexByte(s, '"'); end >= 0 && !strings.Contains(s[:end], `\`) {
		return s[:end], true
	}
	var b []byte
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '"' {
			return string(b), true
		}
		if c == '\\' && i+1 < len(s) {
			if plain, ok := logEscapes[s[i+1]]; ok {
				c, i = plain, i+1
			} else if s[i+1] == 'x' && i+3 < len(s) {
				if value, err := strconv.ParseUint(s[i+2:i+4], 16, 8); err == nil {
					c, i = byte(value), i+3
				}
			}
		}
		b = append(b, c)
	}
	return "", false
}
