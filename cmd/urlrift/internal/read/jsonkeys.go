package read

import (
	"regexp"
	"slices"
	"strings"
)

var (
	urlKey = regexp.MustCompile(`(?i:(^|[_.-])(urls?|uris?|iri|href|endpoint))$|[a-z0-9](Ur[li]|UR[LI])s?$|` +
		`^(\$(ref|id|schema|dynamicRef)|@id|homepage|src|termsOfService|externalValue|operationRef)$`)
	packageName = regexp.MustCompile(`^[@a-z0-9][a-z0-9/._-]*$`)
	// nameKey matches the key of an object whose own keys are names, such as "dependencies". A "url" in
	// there is a package.
	nameKey     = regexp.MustCompile(`(?i)dependencies$|^(scripts|bin|browser|overrides|resolutions|requires)$`)
	redirectKey = regexp.MustCompile(`(?i)(redirect|callback)[_-]?ur[il]s?$`)
	// gitAddress is scp's syntax, which Git and package managers take in place of a URL.
	gitAddress  = regexp.MustCompile(`^git@[\w.-]+:[\w~./-]+$`)
	schemeStart = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*://`)
)

func startsWithScheme(text string) bool {
	return strings.Contains(text, "://") && schemeStart.MatchString(strings.TrimLeft(text, " \t\r\n"))
}

// isComparedAsText reports whether a key is that of an id or a redirect URI.
func isComparedAsText(key string) bool {
	if key == "input" || key == "url" {
		return false // the commonest
	}
	return slices.Contains([]string{"$id", "$schema", "@id", "id", "issuer"}, key) || redirectKey.MatchString(key)
}
