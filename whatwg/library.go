package whatwg

import (
	"fmt"
	"strings"
	"sync"
	"unicode/utf8"

	libraryerrors "github.com/nlnwa/whatwg-url/errors"
	library "github.com/nlnwa/whatwg-url/url"
)

// A correctedParser is the library with our corrections hooked in. The hooks have
// no argument for state, so each parse takes one of its own from a pool.
type correctedParser struct {
	withErrors, withoutErrors library.Parser // whether validation errors are collected
	hostState
}

var correctedParsers = sync.Pool{New: func() any {
	p := new(correctedParser)
	options := []library.ParserOption{
		library.WithPathPercentEncodeSet(pathPercentEncodeSet),
		library.WithPreParseHostFunc(p.beforeHost),
		library.WithPostParseHostFunc(p.afterHost),
	}
	p.withoutErrors = library.NewParser(options...)
	p.withErrors = library.NewParser(append(options, library.WithReportValidationErrors())...)
	return p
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
	layout := Cut(input, base)
	var baseRecord *library.Url
	if base != nil && layout.mayNeed(base) {
		baseRecord, err = base.record()
		if err != nil {
			return URL{}, err
		}
	}

	// The only validation error of an opaque path is invalid-URL-unit, and
	// collecting that costs the library 150 bytes a character.
	collectErrors := !layout.OpaquePath
	record, host, failure := runLibrary(layout.Text, baseRecord, collectErrors)
	if host.limit != nil {
		return URL{}, host.limit
	}
	errors := host.errors | reportedErrors(record)
	wasStripped := len(layout.Text) < len(input)
	if wasStripped || failure == nil && hasInvalidURLUnit(&layout) {
		errors.add(InvalidURLUnit)
	}
	if failure != nil {
		cause := failureName(libraryNames[libraryerrors.Type(failure)])
		errors.add(cause)
		return URL{}, &Failure{Cause: cause, Unassigned: host.unassigned, errors: errors}
	}

	href := record.Href(false)
	usedStandIn := baseRecord != nil && base.url.HasOpaquePath() && layout.AfterScheme == 0
	if usedStandIn {
		fragment := href[len(opaqueStandIn):]
		href = base.url.href[:base.url.queryEnd] + fragment
	}
	u = escapeOpaqueSpace(fromHref(href))
	u.errors = errors
	return u, nil
}

// mayNeed is false where the base cannot matter, which spares the library from
// copying it.
func (l *Layout) mayNeed(base *Base) bool {
	if l.AfterScheme == 0 {
		return true
	}
	baseScheme, _ := base.url.Scheme()
	return l.Scheme == baseScheme && !strings.HasPrefix(l.Text[l.AfterScheme:], "//")
}

// runLibrary gives the library a record to fill in, which keeps its validation
// errors when parsing fails. The parser then trims nothing, so text must have no
// outer spaces or controls.
func runLibrary(text string, base *library.Url, collectErrors bool) (*library.Url, hostState, error) {
	p := correctedParsers.Get().(*correctedParser)
	defer correctedParsers.Put(p)
	p.hostState = hostState{}
	parser := p.withoutErrors
	if collectErrors {
		parser = p.withErrors
	}
	record := parser.NewUrl()
	_, err := parser.BasicParser(text, base, record, library.NoState)
	return record, p.hostState, err
}

func reportedErrors(record *library.Url) (errors errorSet) {
	for _, reported := range record.ValidationErrors() {
		if kind := libraryerrors.Type(reported); kind != libraryerrors.InvalidURLUnit {
			errors.add(libraryNames[kind])
		}
	}
	return errors
}

// libraryNames lacks invalid-URL-unit, which hasInvalidURLUnit decides.
var libraryNames = map[libraryerrors.ErrorType]ValidationError{
	libraryerrors.DomainToASCII:                        DomainToASCII,
	libraryerrors.DomainInvalidCodePoint:               DomainToASCII, // [forbidden-in-domain] a former name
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
