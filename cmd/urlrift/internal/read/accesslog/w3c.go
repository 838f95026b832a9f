package accesslog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Directives hold what the lines such as "#Fields:" have said so far, in a log in the W3C extended format.
// The zero value is for a log in another format.
type Directives struct {
	fields []string
	isIIS  bool
}

var directive = regexp.MustCompile(`^#(Version|Fields|Software|Start-Date|End-Date|Date|Remark|SubComponent): ?(.*)`)

// Take reports whether a line is a directive, and obeys it.
func (d *Directives) Take(line string) bool {
	if !strings.HasPrefix(line, "#") {
		return false
	}
	match := directive.FindStringSubmatch(line)
	switch {
	case match == nil:
		return false
	case match[1] == "Fields":
		d.fields = strings.Fields(strings.ToLower(match[2]))
	case match[1] == "Software":
		d.isIIS = strings.Contains(match[2], "Internet Information")
	}
	return true
}

// HasFields reports whether the log is in the W3C format.
func (d *Directives) HasFields() bool { return d.fields != nil }

// FindRequest returns the request in one line of the log, by the fields that the directives name.
func (d *Directives) FindRequest(line string) (Request, error) {
	values, offsets := splitFields(line)
	if len(values) != len(d.fields) {
		return Request{}, fmt.Errorf("%d values, where #Fields names %d", len(values), len(d.fields))
	}
	value := func(field string) string {
		if i := slices.Index(d.fields, field); i >= 0 && values[i] != "-" {
			return values[i]
		}
		return ""
	}
	at := slices.IndexFunc(d.fields, func(field string) bool { return field == "cs-uri-stem" || field == "cs-uri" })
	if at < 0 {
		return Request{}, errors.New("#Fields names neither cs-uri-stem nor cs-uri")
	}
	path, query := value(d.fields[at]), ""
	if d.fields[at] == "cs-uri-stem" {
		query = value("cs-uri-query")
	}
	switch {
	case path == "":
		return Request{SkipReason: EmptyRequest}, nil
	case d.isIIS:
		path, query = escapeIISPath(path), aspError.ReplaceAllString(query, "")
	case slices.Contains(d.fields, "x-edge-location"):
		path, query = unescapeCloudFront(path), unescapeCloudFront(query)
	}
	r := Request{
		method: value("cs-method"), Target: path, hasVersion: true,
		Offset: offsets[at],
	}
	if query != "" {
		r.Target += "?" + query
	}
	return r, nil
}

// quotedValue matches a whole field in quotes, inside which a quote is doubled.
var quotedValue = regexp.MustCompile(`^"((?:[^"]|"")*)"(?:[ \t]|$)`)

// splitFields returns the values of a line, and the offset of each.
func splitFields(line string) (values []string, offsets []int) {
	separator := " "
	if strings.Contains(line, "\t") {
		separator = "\t"
	}
	line = strings.TrimRight(line, " ")
	for at := 0; at <= len(line); {
		value, _, _ := strings.Cut(line[at:], separator)
		offset, length := at, len(value)
		if strings.HasPrefix(value, `"`) {
			if quoted := quotedValue.FindStringSubmatch(line[at:]); quoted != nil {
				value, offset, length = strings.ReplaceAll(quoted[1], `""`, `"`), at+len(`"`), len(quoted[1])+len(`""`)
			}
		}
		values, offsets, at = append(values, value), append(offsets, offset), at+length+len(separator)
	}
	return values, offsets
}

// aspError is what Classic ASP adds to the query: a line, a code and a message.
var aspError = regexp.MustCompile(`\|(-|\d+)\|([[:xdigit:]]{8}|ASP_\d+[^|]*)\|.*$`)

// escapeIISPath escapes a path again, since IIS logs the path decoded. It escapes only the bytes that must
// have been escaped in the request, such as "#".
func escapeIISPath(path string) string {
	var escaped strings.Builder
	for i, c := range []byte(path) {
		_, isEscape := hexEscape(path[i:], "%")
		if c >= utf8.RuneSelf || c == '#' || c == '?' || c == '%' && !isEscape {
			fmt.Fprintf(&escaped, "%%%02X", c)
		} else {
			escaped.WriteByte(c)
		}
	}
	return escaped.String()
}

var twiceEscaped = regexp.MustCompile(`%25[[:xdigit:]]{2}`)

// isEscapedByCloudFront reports whether CloudFront's manual lists a byte among those that its logs escape.
func isEscapedByCloudFront(c byte) bool {
	return c <= ' ' || c >= 0x7F || strings.IndexByte("<>\"#%{}|\\^~[]`'", c) >= 0
}

// unescapeCloudFront undoes CloudFront's escapes, but only if the value proves that CloudFront added them.
// The proof is a doubly escaped byte such as "%2520", in a value that otherwise follows the manual. In any
// other value, a "%20" may be the client's own.
func unescapeCloudFront(value string) string {
	if !strings.Contains(value, "%25") || !twiceEscaped.MatchString(value) {
		return value
	}
	var plain []byte
	for rest := value; rest != ""; {
		c, isEscape := hexEscape(rest, "%")
		size := len("%HH")
		if !isEscape {
			c, size = rest[0], 1
		}
		if isEscapedByCloudFront(c) != isEscape {
			return value
		}
		plain, rest = append(plain, c), rest[size:]
	}
	return string(plain)
}
