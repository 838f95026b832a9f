package read

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
)

// This file has the one rule for which strings of a JSON or YAML document are inputs.

// referenceKeys hold a URL by their specification. The first three hold no template.
var referenceKeys = []string{"$ref", "$dynamicRef", "operationRef", "$id", "$schema", "@id"}

var (
	urlKey = regexp.MustCompile(
		`(?i:(url|uri|href|endpoint|(^|[_.-])iri)s?)$|[a-z]Iri$|^(homepage|src|termsOfService|externalValue)$`)
	redirectKey = regexp.MustCompile(`(?i)(redirect|callback)[_-]?ur[il]s?$`)

	// hasURLSyntax matches a slash, a backslash or a scheme, but not the host and port "collector:4317".
	hasURLSyntax = regexp.MustCompile(`[/\\]|^[A-Za-z][A-Za-z0-9+.-]*:\d*[^\d\s]`)
	// onlyURL matches a text that is nothing but a URL. "C:\dir" is a file's path.
	onlyURL = regexp.MustCompile(`^[A-Za-z]([A-Za-z0-9+.-]+:|:/)[/\\]+[^/\\\s]\S*$`)
	// gitAddress is scp's syntax, which Git and package managers take in place of a URL.
	gitAddress = regexp.MustCompile(`^git@[\w.-]+:[\w~./-]+$`)
	assignment = regexp.MustCompile(`^-{0,2}([A-Za-z_][\w.-]*)=`)
	// variable matches $(NAME) and $NAME, but not the parameter "?$top=5".
	variable = regexp.MustCompile(`\$\(|\$\w+($|[^\w=])`)
)

func namesURL(key string) bool {
	if key == "" || !strings.Contains("lLiIfFtTsSecd", key[len(key)-1:]) {
		return false // this spares most keys the pattern
	}
	return slices.Contains(referenceKeys, key) || urlKey.MatchString(key) && !strings.EqualFold(key, "curl")
}

// isComparedAsText reports whether a key is that of an id or a redirect URI.
func isComparedAsText(key string) bool {
	if key == "input" || key == "url" {
		return false // the commonest
	}
	return slices.Contains([]string{"$id", "$schema", "@id", "id", "issuer"}, key) || redirectKey.MatchString(key)
}

// applyRule takes the entry for a string of a document, and reports whether it is an input or is
// counted apart. It cuts "NAME=" off the input, and then changes the position's key to that name.
func applyRule(e *Entry, p *position) (counts bool) {
	if slices.Contains(referenceKeys, p.key) {
		return true
	}
	// Outside a list, "NAME=value more" is a shell's command line.
	if strings.Contains(e.Input, "=") && (p.isInList || !strings.Contains(e.Input, " ")) {
		if name := assignment.FindStringSubmatch(e.Input); name != nil {
			p.key, p.namesURL = name[1], p.namesURL || namesURL(name[1])
			e.Input = e.Input[len(name[0]):]
		}
	}
	switch {
	case !p.namesURL:
		return strings.Contains(e.Input, ":") && onlyURL.MatchString(e.Input)
	case gitAddress.MatchString(e.Input):
		e.Kind, e.Why = Skipped, "Git remote"
	case e.Input != "" && !hasURLSyntax.MatchString(e.Input) && !hasPlaceholderInData(e.Input):
		e.Kind, e.Why = Skipped, "non-URL value"
	}
	return true
}

func hasPlaceholderInData(text string) bool {
	return strings.Contains(text, "$") && variable.MatchString(text) || compare.HasPlaceholder(text)
}
