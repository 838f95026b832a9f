package read

import (
	"errors"
	"io"
	"regexp"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"
)

// A cursor stands before one value of a JSON or YAML text. The methods each, scalar and skip pass that value.
type cursor interface {
	// kind is 0 at the end of the text, and after an error.
	kind() jsontext.Kind
	// lastPlace returns where the value that was passed last starts, inside any quote. For a container it
	// may be the end.
	lastPlace() Place
	// each calls visit with the cursor before each member of an object, or element of a list.
	each(visit func(key string))
	// scalar returns the text of a string, or a number as it is written.
	scalar() (text string, problem error)
	skip()
	// enter moves from a YAML alias to its anchor. It reports false if the alias is not followed.
	enter(p position) bool
	// isFirstRead reports whether the last string is met for the first time, and not again through an alias.
	isFirstRead() bool
}

var (
	errNotUTF8 = errors.New("bytes that are not UTF-8; name the file's encoding with --encoding")
	// errLoneSurrogate is only a note. The text that comes with it can be used.
	errLoneSurrogate = errors.New("an escape of half a surrogate pair is read as U+FFFD, as a browser would")
)

// A jsonCursor holds one token at a time.
type jsonCursor struct {
	text   recorder
	tokens jsontext.Decoder
	place  Place // of the last token
	// start is the place of the first token since it was cleared.
	start Place
	err   error
}

// reset starts on a text at a place. No token may be longer than limit.
func (c *jsonCursor) reset(text io.Reader, start Place, limit int) {
	c.text.kept.Reset()
	c.text, c.place, c.err = recorder{text: text, limit: limit, place: start, kept: c.text.kept}, start, nil
	c.tokens.Reset(&c.text, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

func (c *jsonCursor) kind() jsontext.Kind {
	if c.err != nil {
		return 0
	}
	return c.tokens.PeekKind()
}

// next passes a token, and returns it as it is written. That is valid until the next call.
func (c *jsonCursor) next() (written []byte) {
	switch kind := c.kind(); {
	case c.err != nil:
	case isContainer(kind), kind == '}', kind == ']':
		_, c.err = c.tokens.ReadToken()
	default:
		written, c.err = c.tokens.ReadValue()
	}
	if c.err != nil {
		return nil
	}
	passed, start := c.text.takeTo(c.tokens.InputOffset())
	c.place = placeAfter(start, passed[:len(passed)-max(len(written), len("{"))])
	if c.start.Line == 0 {
		c.start = c.place
	}
	return written
}

func (c *jsonCursor) lastPlace() Place { return c.place }

func (*jsonCursor) enter(position) bool { return true }
func (*jsonCursor) isFirstRead() bool   { return true }

func isContainer(kind jsontext.Kind) bool { return kind == '{' || kind == '[' }

func (c *jsonCursor) each(visit func(key string)) {
	isObject := c.kind() == '{'
	for c.next(); c.err == nil && c.kind() != '}' && c.kind() != ']'; {
		var key string
		if isObject {
			key, _ = c.scalar()
		}
		visit(key)
	}
	c.next()
}

func (c *jsonCursor) scalar() (text string, problem error) {
	isString := c.kind() == '"'
	written := c.next()
	if !isString || c.err != nil {
		return string(written), c.err
	}
	c.place.Column += len(`"`)
	var buffer [128]byte
	unquoted, err := jsontext.AppendUnquote(buffer[:0], written)
	switch {
	case err != nil && utf8.Valid(written):
		problem = errLoneSurrogate
	case err != nil:
		problem = errNotUTF8
	}
	return string(unquoted), problem
}

func (c *jsonCursor) skip() {
	depth := c.tokens.StackDepth()
	for c.next(); c.err == nil && c.tokens.StackDepth() > depth; {
		c.next()
	}
}

// isAtEnd reports whether nothing but white space is left, or there has been an error.
func (c *jsonCursor) isAtEnd() bool {
	if c.kind() == 0 {
		c.next() // to get the error, which is io.EOF at the end
	}
	return c.err != nil
}

// quotedInError matches what the library quotes from the text, which may be part of a password.
var quotedInError = regexp.MustCompile("('.+?'|`.*`|\".*\") ")

// finish wants the end of the text. Otherwise it returns the fault, and its place.
func (c *jsonCursor) finish() (Place, error) {
	if !c.isAtEnd() {
		c.next()
		return c.place, errors.New("more follows the end of the document")
	}
	syntax, isSyntax := errors.AsType[*jsontext.SyntacticError](c.err)
	switch {
	case errors.Is(c.err, io.ErrUnexpectedEOF):
		return c.text.place, io.ErrUnexpectedEOF
	case errors.Is(c.err, io.EOF):
		return c.text.place, nil
	case !isSyntax:
		return c.text.place, errors.Unwrap(c.err) // an error in reading, without the library's prefix
	}
	c.text.takeTo(max(syntax.ByteOffset, c.text.offset))
	if first, _ := c.text.kept.ReadByte(); first == '/' || first == '#' {
		return c.text.place, errors.New("a comment, which JSON does not allow")
	}
	return c.text.place, errors.New(quotedInError.ReplaceAllString(syntax.Err.Error(), ""))
}
