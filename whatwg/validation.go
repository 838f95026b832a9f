package whatwg

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"
)

// A ValidationError is one of the error types that the standard names. Most do
// not make the parser fail. The zero value is none of them.
type ValidationError uint8

// The validation errors. Their numbers can be stored, so a new one goes last.
const (
	DomainToASCII ValidationError = iota + 1
	DomainPercentEncoded
	HostInvalidCodePoint
	IPv4EmptyPart
	IPv4TooFewParts
	IPv4TooManyParts
	IPv4NonNumericPart
	IPv4NonDecimalPart
	IPv4OutOfRangePart
	IPv4NonASCIIInput
	IPv6Unclosed
	IPv6InvalidCompression
	IPv6TooManyPieces
	IPv6MultipleCompression
	IPv6InvalidCodePoint
	IPv6TooFewPieces
	IPv6PieceLeadingZero
	IPv4InIPv6TooManyPieces
	IPv4InIPv6InvalidCodePoint
	IPv4InIPv6OutOfRangePart
	IPv4InIPv6TooFewParts
	InvalidURLUnit
	SpecialSchemeMissingFollowingSolidus
	MissingSchemeNonRelativeURL
	InvalidReverseSolidus
	InvalidCredentials
	HostMissing
	PortOutOfRange
	PortInvalid
	FileInvalidWindowsDriveLetter
	FileInvalidWindowsDriveLetterHost

	endOfValidationErrors
)

var validationErrors = [endOfValidationErrors]struct{ name, meaning string }{
	DomainToASCII: {
		"domain-to-ASCII", "the domain has a character or a label that DNS or IDNA does not allow",
	},
	DomainPercentEncoded: {"domain-percent-encoded", "the domain has a percent-encoded byte"},
	HostInvalidCodePoint: {
		"host-invalid-code-point", "an opaque host has a character that no host may have",
	},
	IPv4EmptyPart:    {"IPv4-empty-part", "the IPv4 address has a dot at its end"},
	IPv4TooFewParts:  {"IPv4-too-few-parts", "the IPv4 address is written with under four numbers"},
	IPv4TooManyParts: {"IPv4-too-many-parts", "the host ends in a number but has over four parts"},
	IPv4NonNumericPart: {
		"IPv4-non-numeric-part", "the host ends in a number but has a part that is none",
	},
	IPv4NonDecimalPart: {
		"IPv4-non-decimal-part", "a number of the IPv4 address is in hexadecimal or octal",
	},
	IPv4OutOfRangePart: {"IPv4-out-of-range-part", "a number of the IPv4 address is over 255"},
	IPv4NonASCIIInput: {
		"IPv4-non-ASCII-input", "the IPv4 address is written with non-ASCII characters",
	},
	IPv6Unclosed:            {"IPv6-unclosed", "the host starts with [ but does not end with ]"},
	IPv6InvalidCompression:  {"IPv6-invalid-compression", "the IPv6 address starts with a single colon"},
	IPv6TooManyPieces:       {"IPv6-too-many-pieces", "the IPv6 address has over eight pieces"},
	IPv6MultipleCompression: {"IPv6-multiple-compression", "the IPv6 address has :: twice"},
	IPv6InvalidCodePoint: {
		"IPv6-invalid-code-point", "the IPv6 address has a stray character, or stops short",
	},
	IPv6TooFewPieces: {"IPv6-too-few-pieces", "the IPv6 address has under eight pieces and no ::"},
	IPv6PieceLeadingZero: {
		"IPv6-piece-leading-zero", "a piece of the IPv6 address starts with a needless 0",
	},
	IPv4InIPv6TooManyPieces: {
		"IPv4-in-IPv6-too-many-pieces", "over six IPv6 pieces stand before the IPv4 part",
	},
	IPv4InIPv6InvalidCodePoint: {
		"IPv4-in-IPv6-invalid-code-point", "the IPv4 part of the IPv6 address is not plain dotted decimal",
	},
	IPv4InIPv6OutOfRangePart: {
		"IPv4-in-IPv6-out-of-range-part", "the IPv4 part of the IPv6 address has a number over 255",
	},
	IPv4InIPv6TooFewParts: {
		"IPv4-in-IPv6-too-few-parts", "the IPv4 part of the IPv6 address has under four numbers",
	},
	InvalidURLUnit: {
		"invalid-URL-unit", "a character that should have been percent-encoded or left out",
	},
	SpecialSchemeMissingFollowingSolidus: {
		"special-scheme-missing-following-solidus", "something other than exactly // follows a special scheme",
	},
	MissingSchemeNonRelativeURL: {
		"missing-scheme-non-relative-URL", "there is no scheme, and the base is missing or has an opaque path",
	},
	InvalidReverseSolidus: {"invalid-reverse-solidus", "a backslash stands for a slash"},
	InvalidCredentials: {
		"invalid-credentials", "the authority has an @, and so a place for credentials",
	},
	HostMissing:    {"host-missing", "the host is empty where one is needed"},
	PortOutOfRange: {"port-out-of-range", "the port is over 65535"},
	PortInvalid:    {"port-invalid", "the port has something other than digits"},
	FileInvalidWindowsDriveLetter: {
		"file-invalid-Windows-drive-letter", "a relative file URL starts with a drive letter",
	},
	FileInvalidWindowsDriveLetterHost: {
		"file-invalid-Windows-drive-letter-host", "a drive letter stands where the host belongs",
	},
}

// String returns the standard's name, such as "invalid-URL-unit". It is empty for
// the zero value, and the number for any other value that has no name.
func (e ValidationError) String() string {
	if e >= endOfValidationErrors {
		return strconv.Itoa(int(e))
	}
	return validationErrors[e].name
}

// Meaning says in plain words what the parser met. It is empty for a value that
// has no name.
func (e ValidationError) Meaning() string {
	if e >= endOfValidationErrors {
		return ""
	}
	return validationErrors[e].meaning
}

// A Failure is the standard's verdict that an input is no URL.
type Failure struct {
	// Cause is the validation error that made the parser fail.
	Cause ValidationError
	// Unassigned is 0, unless Cause is [DomainToASCII] and a non-ASCII domain has
	// code points that [UnicodeVersion] does not assign, as they stand, escaped or
	// inside an xn-- label. Then it is the first of them, and a parser with newer
	// tables may accept the input. Noncharacters and private use do not count.
	Unassigned rune

	errors errorSet
}

func (f *Failure) Error() string { return "whatwg: " + f.Cause.String() + ": " + f.Cause.Meaning() }

// ValidationErrors returns Cause and those met before it, once each, by name.
func (f *Failure) ValidationErrors() []ValidationError { return f.errors.list() }

// An errorSet has the bit 1<<e for each ValidationError e in it.
type errorSet uint64

// This does not compile once the last validation error has no bit.
const _ errorSet = 1 << (endOfValidationErrors - 1)

func (s *errorSet) add(e ValidationError) { *s |= 1 << e }

func (s errorSet) list() []ValidationError {
	var list []ValidationError
	for ; s != 0; s &= s - 1 {
		list = append(list, ValidationError(bits.TrailingZeros64(uint64(s))))
	}
	slices.SortFunc(list, func(a, b ValidationError) int { return strings.Compare(a.String(), b.String()) })
	return list
}
