package compare

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// hostCauses are about the host.
func hostCauses() []Cause {
	return []Cause{{
		ID:      "host-case",
		Title:   "Capital letters in a domain",
		RFC:     rfcDoes("3.2.2", "Keeps the capitals, though hosts compare without regard to case."),
		WHATWG:  whatwgDoes("concept-domain-to-ascii", "Lowercases the domain if the scheme is special, as http is."),
		Matters: "An allow list or cache key that compares text misses the other spelling.",
		Advice: "Write the letters A to Z of the host in lowercase. " +
			"Lowercasing other letters can give another domain.",
		Examples:   inputs("http://A.example/"),
		LookAlikes: inputs("x://A.example/", "http://a.example/A", "http://0xC0.0.2.1/"),
		detect: func(d *detection) {
			if !d.hasDomain() || d.isFileLocalhost() {
				return
			}
			for host, i := d.host(), 0; i < len(host); i++ {
				if isEscape(host, i) {
					i += 2
				} else if 'A' <= host[i] && host[i] <= 'Z' && !d.isIPv4() {
					d.addHost(spellingOnly)
					return
				}
			}
		},
	}, {
		ID:         "host-escape-decoded",
		Title:      "A percent-escape in a domain",
		RFC:        rfcDoes("3.2.2", "Keeps the escapes as written."),
		WHATWG:     whatwgDoes("concept-host-parser", "Decodes the escapes before reading the domain."),
		Matters:    "The escaped host passes a block list, but WHATWG goes to the blocked host.",
		Advice:     "Write the host as WHATWG gives it.",
		Examples:   inputs("http://%61.example/"),
		LookAlikes: inputs("x://%61.example/", "http://%61@a.example/"),
		detect: func(d *detection) {
			if d.hasDomain() && strings.Contains(d.host(), "%") {
				d.addHost(spellingOnly)
			}
		},
	}, {
		ID:    "unicode-host",
		Title: "An internationalized domain name",
		RFC: rfcDoes("3.2.2",
			"Allows only ASCII in a host: such a name must be percent-encoded or in its IDNA form."),
		WHATWG:     whatwgDoes("concept-domain-to-ascii", "Converts each non-ASCII label to its xn-- form (Punycode)."),
		Matters:    "Strict clients reject the link, and others may send the name to DNS unconverted.",
		Advice:     "Write the host in the xn-- form that WHATWG gives.",
		Examples:   inputs("http://bücher.example/"),
		LookAlikes: inputs("http://xn--bcher-kva.example/", "x://bücher.example/", "http://ａ.example/"),
		detect: func(d *detection) {
			// An escaped name is valid to RFC 3986. If it has a character such as ß, idna-deviation alone explains it.
			isEscapedDeviation := isASCII(d.host()) && d.hasDeviation()
			if d.hasUnicodeDomain() && d.gainsPunycode() && !isEscapedDeviation {
				d.addHost(d.nonASCIIHostSeverities())
			}
		},
	}, {
		ID:    "idna-deviation",
		Title: "A ß, a final sigma or a zero width joiner or non-joiner in a domain",
		RFC: rfcDoes("3.2.2",
			"Looks the name up by IDNA2003 (RFC 3490), which turns ß into ss and ς into σ, and drops the joiners."),
		WHATWG: whatwgDoes("concept-domain-to-ascii",
			"Keeps these four characters, and encodes them in the xn-- form (UTS #46)."),
		Matters: "The two names can have different owners: " +
			"faß.example is fass.example to one client, and xn--fa-hia.example to another.",
		Advice: "Write the host in the xn-- form that WHATWG gives, " +
			"after checking that this is the name that was meant.",
		Examples: inputs("http://fa%C3%9F.example/", "http://faß.example/", "http://οδός.example/"),
		LookAlikes: inputs("http://xn--fa-hia.example/",
			"x://faß.example/", "http://ΟΔΌΣ.example/", "http://a.example/ß"),
		detect: func(d *detection) {
			if d.hasDeviation() {
				d.addHost(d.nonASCIIHostSeverities() | canCauseDestination)
			}
		},
	}, {
		ID:    "host-mapping",
		Title: "Characters in a domain that IDNA replaces or drops",
		RFC: rfcDoes("3.2.2",
			"Leaves the host as written. Only the DNS lookup maps most such characters (RFC 3490)."),
		WHATWG: whatwgDoes("concept-domain-to-ascii",
			"Applies UTS #46, which replaces characters such as full-width letters and dots by plain ones, "+
				"and drops invisible characters."),
		Matters:    "A name can pass a block list, and then be mapped to a blocked name.",
		Advice:     "Write the host as WHATWG gives it, and check hosts only after that conversion.",
		Examples:   inputs("http://ａ.example/", "http://a。example/", "http://a\u00adb.example/"),
		LookAlikes: inputs("http://bücher.example/", "http://bÜcher.example/", "x://ａ.example/"),
		detect: func(d *detection) {
			if !d.hasUnicodeDomain() {
				return
			}
			read := d.whatwgHost
			if d.isFileLocalhost() {
				read = "localhost"
			}
			if !samePunycode(lowercaseName(d.host()), read) {
				d.addHost(d.nonASCIIHostSeverities() | canCauseDestination)
			} else if !d.gainsPunycode() {
				d.addHost(d.nonASCIIHostSeverities())
			}
		},
	}, {
		ID:    "ipv4-notation",
		Title: "An IPv4 address that is not four decimal numbers",
		RFC: rfcDoes("3.2.2",
			"Sees an address only in four decimal numbers without leading zeros. "+
				"Any other form is a host name, though section 7.4 warns that name lookup may read it as an address."),
		WHATWG: whatwgDoes("concept-ipv4-parser",
			"Also accepts hexadecimal, octal, fewer than four numbers and a final dot, "+
				"and rewrites the address in decimal."),
		Matters: "A filter for internal addresses sees only a name, but the client connects to an address.",
		Advice: "Write the host as WHATWG gives it, if that is the address that was meant. " +
			"Do not just drop zeros: 010 is octal for 8.",
		Examples:   inputs("http://0xC0.0.2.1/", "http://3221225985/", "http://192.0.2.010/"),
		LookAlikes: inputs("http://192.0.2.1/", "x://0xC0.0.2.1/", "http://0xC0.example/"),
		detect: func(d *detection) {
			if d.hasDomain() && d.isIPv4() && slices.ContainsFunc(d.url.ValidationErrors(), isIPv4Notation) {
				d.addHost(canCauseDestination)
			}
		},
	}, {
		ID:    "ipv6-rewritten",
		Title: "An IPv6 address that is not in WHATWG's form",
		RFC:   rfcDoes("3.2.2", "Keeps the address as written."),
		WHATWG: whatwgDoes("concept-ipv6-serializer",
			"Rewrites the address in lowercase hexadecimal, without leading zeros, and with :: "+
				"for the longest run of two or more zeros."),
		Matters:    "One address has many spellings, and a comparison of text tells them apart.",
		Advice:     "Write the form that WHATWG gives, and compare addresses as numbers.",
		Examples:   inputs("http://[::ffff:192.0.2.1]/", "x://[2001:DB8:0:0::01]/"),
		LookAlikes: inputs("http://[2001:db8::1]/"),
		detect: func(d *detection) {
			if strings.HasPrefix(d.host(), "[") && d.host() != d.whatwgHost {
				d.addHost(spellingOnly)
			}
		},
	}, {
		ID:         "ipvfuture",
		Title:      "An IP literal of a future version",
		RFC:        rfcDoes("3.2.2", "Reserves [v1.…] for address formats to come."),
		WHATWG:     whatwgDoes("concept-ipv6-parser", "Rejects the URL, since only IPv6 may stand in brackets."),
		Matters:    "A strict validator passes a URL that WHATWG rejects.",
		Advice:     "Use a name, or an IPv4 or IPv6 address.",
		Examples:   inputs("http://[v1.a]/"),
		LookAlikes: inputs("http://v1.a/", "http://[::1]:65536/"),
		when:       whenRejected,
		detect: func(d *detection) {
			if rfc.Split("//"+d.host()).HostKind() == rfc.IPvFuture {
				d.addHost(canCauseVerdict)
			}
		},
	}, {
		ID:    "host-ends-in-number",
		Title: "A host that ends in a number but is not an IPv4 address",
		RFC:   rfcDoes("3.2.2", "Takes the host for a name."),
		WHATWG: whatwgDoes("ends-in-a-number-checker",
			"Rejects the URL, since a host that ends in a number must be valid IPv4."),
		Matters:    "A mistyped address passes validation, but then WHATWG rejects it.",
		Advice:     "Correct the address, or use a name whose last label is not a number.",
		Examples:   inputs("http://a.example.1/", "http://192.0.2.256/"),
		LookAlikes: inputs("http://1.example/", "http://a.example1/", "x://a.example.1/"),
		when:       whenRejected,
		detect: func(d *detection) {
			switch d.hostFailure() {
			case whatwg.IPv4TooManyParts, whatwg.IPv4NonNumericPart, whatwg.IPv4OutOfRangePart:
				d.addHost(canCauseVerdict)
			default:
			}
		},
	}, {
		ID:    "host-invalid-when-decoded",
		Title: "Escapes in a host that decode to an invalid domain",
		RFC:   rfcDoes("3.2.2", "Allows any percent-escape in a host name."),
		WHATWG: whatwgDoes("forbidden-domain-code-point",
			"Decodes the host, and rejects it if the result has a delimiter, a control character, "+
				"broken UTF-8 or an invalid label."),
		Matters:    "A program that decodes the host later on can find a delimiter in it.",
		Advice:     "Correct the host. If the host encodes a Unix socket's path, use a scheme such as http+unix.",
		Examples:   inputs("http://a%2Fb.example/", "http://%FF.example/"),
		LookAlikes: inputs("x://a%2Fb.example/", "http://%61.example:65536/"),
		when:       whenRejected,
		detect: func(d *detection) {
			if strings.Contains(d.host(), "%") && d.hostFailure() == whatwg.DomainToASCII {
				d.addHost(canCauseVerdict)
			}
		},
	}, {
		ID:    "empty-host",
		Title: "No host where one is needed",
		RFC:   rfcDoes("3.2.2", "Allows an empty or absent host, though a scheme's own rules may not."),
		WHATWG: whatwgDoes("host-missing",
			"Rejects the URL if its scheme is ftp, http, https, ws or wss, or if it has credentials or a port."),
		Matters:    "Usually a template's host was never filled in, and generic validation passes the URL.",
		Advice:     "Supply the host.",
		Examples:   inputs("http://", "x://:80/", "postgres://u@/db"),
		LookAlikes: inputs("file:///x", "x:///a", "http:///a.example/"),
		when:       whenRejected,
		detect: func(d *detection) {
			if d.failure == whatwg.HostMissing {
				d.addHost(canCauseVerdict)
			}
		},
	}}
}

func isIPv4Notation(e whatwg.ValidationError) bool {
	return e == whatwg.IPv4EmptyPart || e == whatwg.IPv4TooFewParts || e == whatwg.IPv4NonDecimalPart
}

// isIPv4 is for a host that went through the domain parser.
func (d *detection) isIPv4() bool {
	last := d.whatwgHost[strings.LastIndexByte(d.whatwgHost, '.')+1:]
	return last != "" && strings.Trim(last, "0123456789") == ""
}

func isASCII(s string) bool {
	return !strings.ContainsFunc(s, func(c rune) bool { return c >= utf8.RuneSelf })
}

func (d *detection) hasUnicodeDomain() bool {
	return d.hasDomain() && !isASCII(whatwg.PercentDecode(d.host()))
}

func (d *detection) hasDeviation() bool {
	name := lowercaseName(d.host())
	return d.hasDomain() && deviations.Replace(name) != name
}

func (d *detection) gainsPunycode() bool {
	return strings.Count("."+d.whatwgHost, ".xn--") > strings.Count("."+strings.ToLower(whatwg.PercentDecode(d.host())),
		".xn--")
}

// An escaped name is valid to RFC 3986; only a raw one is rejected.
func (d *detection) nonASCIIHostSeverities() severitySet {
	if isASCII(d.host()) {
		return spellingOnly
	}
	return canCauseVerdict
}

// hostFailure looks past a file URL's credentials and port, which WHATWG takes
// for part of the host.
func (d *detection) hostFailure() whatwg.ValidationError {
	if !d.isFile() {
		return d.failure
	}
	host, _ := rfc.Split("//" + d.host()).Host()
	if _, err := whatwg.Parse("http://"+host, nil); failureOf(err) != nil {
		return failureOf(err).Cause
	}
	return 0
}
