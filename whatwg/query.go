package whatwg

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/whatwg/internal/encoder"
)

// ParseEncoded is [Parse] for a link on a page in the given encoding. The input is
// the decoded text. The encoding governs only the input's own query, and only with
// the schemes ftp, file, http and https. An unknown encoding is an error.
func ParseEncoded(input string, base *Base, encoding Encoding) (URL, error) {
	encoding = encoding.Output()
	if encoding == UTF8 {
		return Parse(input, base)
	}
	if _, err := LookUpEncoding(string(encoding)); err != nil {
		return URL{}, err
	}
	u, err := Parse(input, base)
	if err != nil || !u.mayDependOnEncoding() {
		return u, err
	}
	if !utf8.ValidString(input) {
		input = utf8Decode(input)
	}
	layout := Cut(input, base)
	if layout.PathEnd == layout.QueryEnd {
		return u, nil // the query is the base's
	}
	query := percentEncodeAfterEncoding(encoding, layout.Text[layout.PathEnd+1:layout.QueryEnd])
	encoded := fromHref(u.href[:u.pathEnd+1] + query + u.href[u.queryEnd:])
	encoded.errors = u.errors
	return encoded, nil
}

// mayDependOnEncoding is step 1 of the query state, for a URL parsed as UTF-8. A
// query with no escape has only printable ASCII, which all encodings write alike.
func (u URL) mayDependOnEncoding() bool {
	scheme, _ := u.Scheme()
	query, _ := u.Query()
	return isSpecial(scheme) && scheme != "ws" && scheme != "wss" && strings.Contains(query, "%")
}

// percentEncodeAfterEncoding is the standard's algorithm of that name, with the
// special-query percent-encode set.
func percentEncodeAfterEncoding(encoding Encoding, input string) string {
	var output []byte
	e := encoder.New(string(encoding))
	for _, c := range input {
		bytes, unmappable := e.Encode(c)
		output = appendPercentEncoded(output, bytes, notInSpecialQuerySet)
		if unmappable != 0 {
			output = fmt.Appendf(output, "%%26%%23%d%%3B", unmappable)
		}
	}
	return string(appendPercentEncoded(output, e.Finish(), notInSpecialQuerySet))
}
