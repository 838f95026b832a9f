package whatwg

import (
	"fmt"
	"sync"
	"unicode/utf8"

	libraryerrors "github.com/nlnwa/whatwg-url/errors"
	library "github.com/nlnwa/whatwg-url/url"
)

// An engine is the library with our corrections hooked in. The hooks have no
// argument for state, so each parse borrows an engine of its own.
type engine struct {
	// quiet collects no validation errors. It serves opaque paths, where the
	// only one is invalid-URL-unit and collecting costs 150 bytes a character.
	collecting, quiet library.Parser
	hostState
}

var engines = sync.Pool{New: func() any {
	e := new(engine)
	options := []library.ParserOption{
		library.WithPathPercentEncodeSet(pathPercentEncodeSet),
		library.WithPreParseHostFunc(e.beforeHost),
		library.WithPostParseHostFunc(e.afterHost),
	}
	e.quiet = library.NewParser(options...)
	e.collecting = library.NewParser(append(options, library.WithReportValidationErrors())...)
	return e
}}

// parseWithLibrary is [Parse] without the limits and the shortcut.
func parseWithLibrary(input string, base *Base) (u URL, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			u, err = URL{}, fmt.Errorf("whatwg: the parsing library panicked: %v", cause)
		}
	}()
	if !utf8.ValidString(input) {
		input = utf8Decode(input)
	}
	l := Cut(input, base)
	var baseRecord *library.Url
	if base != nil && l.consults(base) {
		if baseRecord, err = base.record(); err != nil {
			return URL{}, err
		}
	}

	record, host, failure := run(l.Text, baseRecord, l.OpaquePath)
	if host.limit != nil {
		return URL{}, host.limit
	}
	errors := host.errors
	for _, reported := range record.ValidationErrors() {
		if kind := libraryerrors.Type(reported); kind != libraryerrors.InvalidURLUnit {
			errors.add(libraryNames[kind])
		}
	}
	if len(l.Text) < len(l.input) || failure == nil && hasInvalidURLUnit(&l) {
		errors.add(InvalidURLUnit)
	}
	if failure != nil {
		cause := failureName(libraryNames[libraryerrors.Type(failure)])
		errors.add(cause)
		return URL{}, &Failure{Cause: cause, Unassigned: host.unassigned, errors: errors}
	}
	href := record.Href(false)
	if baseRecord != nil && base.url.HasOpaquePath() && l.AfterScheme == 0 {
		href = base.url.href[:base.url.queryEnd] + href[len(opaqueStandIn):]
	}
	u = escapeOpaqueSpace(slice(href))
	u.errors = errors
	return u, nil
}

// consults is false where the base cannot matter, which spares the library
// from copying it.
func (l *Layout) consults(base *Base) bool {
	scheme, _ := base.url.Scheme()
	return l.AfterScheme == 0 || l.Scheme == scheme && (!at(l.Text, l.AfterScheme, '/') || !at(l.Text, l.AfterScheme+1, '/'))
}

func run(text string, base *library.Url, quiet bool) (*library.Url, hostState, error) {
	e := engines.Get().(*engine)
	defer engines.Put(e)
	e.hostState = hostState{}
	parser := e.collecting
	if quiet {
		parser = e.quiet
	}
	// A record of our own keeps its validation errors when parsing fails.
	record := parser.NewUrl()
	_, err := parser.BasicParser(text, base, record, library.NoState)
	return record, e.hostState, err
}

// libraryNames lacks invalid-URL-unit, which hasInvalidURLUnit decides.
var libraryNames = map[libraryerrors.ErrorType]ValidationError{
	libraryerrors.DomainToASCII:                        DomainToASCII,
	libraryerrors.DomainInvalidCodePoint:               DomainToASCII,
	libraryerrors.HostInvalidCodePoint:                 HostInvalidCodePoint,
	libraryerrors.IPv4EmptyPart:                        IPv4EmptyPart,
	libraryerrors.IPv4TooManyParts:                     IPv4TooManyParts,
	libraryerrors.IPv4NonNumericPart:                   IPv4NonNumericPart,
	libraryerrors.IPv4NonDecimalPart:                   IPv4NonDecimalPart,
	libraryerrors.IPv4OutOfRangePart:                   IPv4OutOfRangePart,
	libraryerrors.IPv6Unclosed:                         IPv6Unclosed,
	libraryerrors.IPv6InvalidCompression:               IPv6InvalidCompression,
	libraryerrors.IPv6TooManyPieces:                    IPv6TooManyPieces,
	libraryerrors.IPv6MultipleCompression:              IPv6MultipleCompression,
	libraryerrors.IPv6InvalidCodePoint:                 IPv6InvalidCodePoint,
	libraryerrors.IPv6TooFewPieces:                     IPv6TooFewPieces,
	libraryerrors.IPv4InIPv6TooManyPieces:              IPv4InIPv6TooManyPieces,
	libraryerrors.IPv4InIPv6InvalidCodePoint:           IPv4InIPv6InvalidCodePoint,
	libraryerrors.IPv4InIPv6OutOfRangePart:             IPv4InIPv6OutOfRangePart,
	libraryerrors.IPv4InIPv6TooFewParts:                IPv4InIPv6TooFewParts,
	libraryerrors.SpecialSchemeMissingFollowingSolidus: SpecialSchemeMissingFollowingSolidus,
	libraryerrors.MissingSchemeNonRelativeURL:          MissingSchemeNonRelativeURL,
	libraryerrors.InvalidReverseSolidus:                InvalidReverseSolidus,
	libraryerrors.InvalidCredentials:                   InvalidCredentials,
	libraryerrors.HostMissing:                          HostMissing,
	libraryerrors.PortOutOfRange:                       PortOutOfRange,
	libraryerrors.PortInvalid:                          PortInvalid,
	libraryerrors.FileInvalidWindowsDriveLetter:        FileInvalidWindowsDriveLetter,
	libraryerrors.FileInvalidWindowsDriveLetterHost:    FileInvalidWindowsDriveLetterHost,
}
