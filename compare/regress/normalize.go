package regress

import (
	"cmp"
	"maps"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/rfc"
)

// differOnlyInNormalization reports whether the answers accept an input and differ, but are equal
// once RFC 3986's sections 6.2.2 and 6.2.3 are applied to each. A skip is no answer.
func differOnlyInNormalization(answers []Answer) (differ bool) {
	for i, a := range answers {
		for _, b := range answers[:i] {
			if a.Skip || b.Skip {
				continue
			}
			ofA, ofB := comparableFields(a, b)
			if !a.Valid || !b.Valid || areTwoHosts(a, b) || !maps.Equal(normalized(ofA, a, b), normalized(ofB, a, b)) {
				return false
			}
			differ = differ || !maps.Equal(ofA, ofB)
		}
	}
	return differ
}

// normalized returns the fields in normal form. It finds the scheme and the host in the answers, since the
// fields may lack them.
func normalized(fields Fields, answers ...Answer) Fields {
	var scheme string
	hasHost := false
	for _, a := range answers {
		components := componentsOf(a)
		scheme = cmp.Or(scheme, components[compare.Scheme].Text)
		hasHost = hasHost || components[compare.Host].Present
	}
	normal := Fields{}
	for field, v := range fields {
		normal[field] = normalField(field, v, scheme, hasHost)
	}
	return normal
}

func normalField(field Field, v compare.Value, scheme string, hasHost bool) compare.Value {
	if !v.Present {
		return v
	}
	// The text is normalized as a fragment, which changes only the spelling of its escapes. The added "/"
	// keeps Split from trimming a final space.
	text, _ := rfc.Split("#" + v.Text + "/").NormalizeSyntax().Fragment()
	text = strings.TrimSuffix(text, "/")
	switch field {
	case Href:
		if reference := rfc.Split(v.Text); reference.String() == v.Text {
			text = reference.Normalize().String()
		}
	case Scheme, Host:
		text = strings.Map(lowerASCII, text)
	case Port:
		if strings.Trim(v.Text, "0123456789") != "" {
			return v
		}
		port, isKept := rfc.Split(cmp.Or(scheme, "x") + "://h:" + v.Text).Normalize().Port()
		return compare.Value{Text: port, Present: isKept}
	case Path, RequestTarget:
		path, query, hasQuery := strings.Cut(text, "?")
		if scheme != "" || strings.HasPrefix(path, "/") {
			path = rfc.RemoveDotSegments(path)
		}
		if path == "" && hasHost && rfc.DefaultPort(scheme) != "" {
			path = "/"
		}
		if text = path; hasQuery {
			text += "?" + query
		}
	}
	return Some(text)
}

func lowerASCII(c rune) rune {
	if c < utf8.RuneSelf {
		return unicode.ToLower(c)
	}
	return c
}

// componentsOf returns an answer's components. A component that the answer does not give is cut from its
// href.
func componentsOf(a Answer) compare.Components {
	c := compare.Split(a.Fields[Href].Text)
	for i, field := range componentFields {
		if v, isGiven := a.Fields[field]; isGiven {
			c[i] = replaceInvalidUTF8(v)
		}
	}
	return c
}
