package read

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/html"
	"github.com/urlrift/urlrift/compare/redact"
	"github.com/urlrift/urlrift/whatwg"
)

// marks has the byte order marks, and the "<?" with which XML starts in UTF-16 (XML 1.0, appendix F).
var marks = map[string]whatwg.Encoding{
	"\xef\xbb\xbf": whatwg.UTF8, "\xff\xfe": "utf-16le", "\xfe\xff": "utf-16be",
	"<\x00?": "utf-16le", "\x00<\x00": "utf-16be",
}

// decode is where the bytes of every format become text. A byte order mark beats --encoding, which
// beats what the file declares. An error comes with the first read of the text.
func (s *source) decode() {
	s.encoding = s.Encoding
	start, _ := s.raw.Peek(len("\ufeff")) // an error comes again with the next read
	for mark, marked := range marks {
		if bytes.HasPrefix(start, []byte(mark)) && (s.Encoding == "" || !strings.Contains(mark, "<")) {
			s.encoding = marked
		}
	}
	var err error
	if s.encoding == "" {
		s.encoding, err = s.declaredEncoding()
	}
	if s.encoding == "replacement" {
		err = errors.New(
			"browsers refuse to decode its encoding; convert it to UTF-8, and read it with --encoding utf-8",
		)
	}
	// UTF-8 is left alone, since its broken bytes are evidence.
	var decoder transform.Transformer = transform.Nop
	if s.encoding != whatwg.UTF8 {
		known, _ := htmlindex.Get(string(s.encoding)) // it has been looked up before
		decoder = known.NewDecoder()
	}
	s.text = transform.NewReader(s.raw, unicode.BOMOverride(decoder))
	// A log that was truncated while the server had it open starts with NULs.
	if mayHaveNULs := s.Format == Log || s.Format == Lines && s.FormatIsGiven; !mayHaveNULs {
		s.text = &textChecker{Reader: s.text, err: err}
	}
}

var (
	// xmlDeclaration is the HTML Standard's "get an XML encoding".
	xmlDeclaration = regexp.MustCompile(`^\s*<\?xml[^>]*?encoding\s*=\s*["']([^"'>]*)["']`)
	// charsetRule has no other spelling (CSS Syntax, section 3.2).
	charsetRule = regexp.MustCompile(`^@charset "([^"]*)";`)
)

// declaredEncoding returns the first known encoding that a document declares near its start, or else UTF-8.
func (s *source) declaredEncoding() (whatwg.Encoding, error) {
	pattern := map[Format]*regexp.Regexp{
		HTML: xmlDeclaration, Sitemap: xmlDeclaration, Feed: xmlDeclaration, CSS: charsetRule,
	}[s.Format]
	if pattern == nil {
		return whatwg.UTF8, nil
	}
	start, _ := s.raw.Peek(blockSize) // an error comes again with the next read
	var labels []string
	if s.Format == HTML && !s.isXML() {
		labels = html.DeclaredLabels(start)
	}
	if match := pattern.FindSubmatch(start); match != nil {
		labels = append(labels, string(match[1]))
	}
	for _, label := range labels {
		encoding, err := whatwg.LookUpEncoding(label)
		quoted := fmt.Sprintf("%.40q", redact.Secrets.Text(label))
		switch {
		case err != nil && s.isXML():
			return whatwg.UTF8, fmt.Errorf("the declared encoding %s is not known; name another with --encoding",
				quoted)
		case err != nil:
			s.add(Entry{
				Place: s.line(0), Kind: Note, Why: "the unknown encoding " + quoted + " is ignored, as browsers do",
			})
			continue
		case strings.HasPrefix(string(encoding), "utf-16"):
			// A declaration that could be read as ASCII is not in UTF-16.
			encoding = whatwg.UTF8
		case encoding == "x-user-defined":
			encoding = "windows-1252"
		}
		return encoding, nil
	}
	return whatwg.UTF8, nil
}

func (f File) isXML() bool {
	return f.Format == Sitemap || f.Format == Feed || f.Format == HTML && extension(f.Path) == ".xhtml"
}

// refuseUndecoded turns an input into an unreadable entry if the decoder has put U+FFFD in it for
// bytes that it could not read.
func (e *Entry) refuseUndecoded(encoding whatwg.Encoding) *Entry {
	if !e.IsInput() || !strings.Contains(e.Input+e.Base.String(), "\ufffd") {
		return e
	}
	why := "bytes that are not " + string(encoding) + "; name the file's encoding with --encoding"
	return &Entry{Place: e.Place, Kind: Unreadable, Why: why}
}

var errNotText = errors.New("not text, as NULs abound at its start; for UTF-16 without a byte order mark, " +
	"add --encoding utf-16le or utf-16be (--from lines reads it as it is)")

// A file is not text if its first textStart bytes have manyNULs, or if they have more than fewNULs and
// those make up over a quarter. A list with one stray NUL in a URL is still text.
const (
	textStart = 1024
	manyNULs  = 16
	fewNULs   = 3
)

// A textChecker fails with its err, or if the text starts with many NULs. It does not look ahead,
// which would keep a pipe waiting.
type textChecker struct {
	io.Reader
	err        error
	seen, nuls int
}

func (c *textChecker) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	start := p[:min(n, textStart-c.seen)]
	c.seen += len(start)
	c.nuls += bytes.Count(start, []byte{0})
	if c.nuls >= manyNULs || c.nuls > fewNULs && 4*c.nuls > c.seen {
		c.err = cmp.Or(c.err, errNotText)
	}
	if c.err != nil {
		return 0, c.err
	}
	return n, err
}
