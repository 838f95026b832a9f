package read

import (
	"bytes"
	"cmp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlrift/urlrift/whatwg"
)

var byteOrderMarks = map[string]whatwg.Encoding{
	"\xef\xbb\xbf": whatwg.UTF8, "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be",
}

// decode sets s.text, and may be called again until that is first read. A byte
// order mark beats --encoding, which beats what the file declares, if anything.
func (s *source) decode(declared whatwg.Encoding) {
	s.encoding = cmp.Or(s.Encoding, declared, whatwg.UTF8)
	start, _ := s.raw.Peek(len("\xef\xbb\xbf")) // an error comes again with the next read
	for mark, marked := range byteOrderMarks {
		if bytes.HasPrefix(start, []byte(mark)) {
			s.encoding = marked
		}
	}
	// UTF-8 is left alone, since its broken bytes are evidence.
	var decoder transform.Transformer = transform.Nop
	if s.encoding != whatwg.UTF8 {
		known, _ := htmlindex.Get(string(s.encoding)) // it has been looked up before
		decoder = known.NewDecoder()
	}
	s.text = s.onlyText(transform.NewReader(s.raw, unicode.BOMOverride(decoder)))
}

// refuseUndecoded turns an input into an unreadable entry if the decoder has put U+FFFD in it for bytes that
// it could not read.
func refuseUndecoded(batch Batch, encoding whatwg.Encoding) Batch {
	if encoding == whatwg.UTF8 {
		return batch
	}
	return Batch{Bytes: batch.Bytes, Each: func(yield func(*Entry)) {
		batch.Each(func(e *Entry) {
			isInBase := e.Base != nil && strings.Contains(e.Base.String(), "\ufffd")
			if e.IsInput() && (isInBase || strings.Contains(e.Input, "\ufffd")) {
				e = &Entry{
					Place: e.Place, Kind: Unreadable,
					Why: "bytes that are not " + string(encoding) + "; name the file's encoding with --encoding",
				}
			}
			yield(e)
		})
	}}
}
