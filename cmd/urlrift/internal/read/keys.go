package read

import (
	"regexp"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/cmd/urlrift/internal/read/template"
	"github.com/urlrift/urlrift/compare"
)

// This file has the one rule for which strings of a JSON or YAML document are inputs.

var (
	// literalKeys and idKeys hold a URL by their specification. Under a literal key, {id} is no placeholder.
	literalKeys = []string{"$ref", "$dynamicRef", "operationRef"}
	idKeys      = []string{"$id", "$schema", "@id"}
	otherKeys   = []string{"homepage", "src", "termsOfService", "externalValue"}

	// iriKey wants the whole word, which "siri" is not.
	iriKey      = regexp.MustCompile(`((^|[_.-])(?i:iri)|[a-z]I(?i:ri))[sS]?$`)
	redirectKey = regexp.MustCompile(`(?i)(redirect|callback)[_-]?ur[il]s?$`)

	// hasURLSyntax matches a slash, a backslash or a scheme, but not the host and port "collector:4317".
	hasURLSyntax = regexp.MustCompile(`[/\\]|^[A-Za-z][A-Za-z0-9+.-]*:\d*[^\d\s]`)
	// onlyURL matches a text that is nothing but a URL. "C:\dir" is a file's path.
	onlyURL = regexp.MustCompile(`^[A-Za-z]([A-Za-z0-9+.-]+:|:/)[/\\]+[^/\\\s]\S*$`)
	// toolSetting matches what tools take in place of one URL: "git@a.example:b.git", a workflow's
	// "docker://alpine:3.8", and the list "http://a:9200,http://b:9200".
	toolSetting = regexp.MustCompile(`^(git@[\w.-]+:[\w~./-]+$|docker://[\w.:@/-]+$|\w+://[^/?#]*/?[,;]\w+://)`)
	assignment  = regexp.MustCompile(`^-{0,2}([A-Za-z_][\w.-]*)=`)
	// variable matches $(NAME) and $NAME, and $port as a whole part. It does not match OData's "/$metadata".
	variable = regexp.MustCompile(`\$\(|\$[A-Z_][A-Z\d_]*\b|(^|:|//)\$\w`)
)

func isReferenceKey(key string) bool {
	return slices.Contains(literalKeys, key) || slices.Contains(idKeys, key)
}

func namesURL(key string) bool {
	word := strings.TrimSuffix(strings.ToLower(key), "s")
	endsIn := func(ending string) bool { return strings.HasSuffix(word, ending) }
	return endsIn("url") && word != "curl" || endsIn("uri") || endsIn("href") || endsIn("endpoint") ||
		endsIn("iri") && iriKey.MatchString(key) || isReferenceKey(key) || slices.Contains(otherKeys, key)
}

// isComparedAsText reports whether a key is that of an id or a redirect URI.
func isComparedAsText(key string) bool {
	ending := key[max(len(key)-len("redirect_uris"), 0):]
	return slices.Contains(idKeys, key) || key == "id" || key == "issuer" ||
		len(key) > len("redirect") && redirectKey.MatchString(ending)
}

// chooseByKey takes the entry for a string of a document, and reports whether it is an input or is
// set aside. It cuts "NAME=" off the input, and then changes the position's key to that name.
func chooseByKey(e *Entry, p *position) (counts bool) {
	if p.key == "@id" && strings.HasPrefix(e.Input, "_:") {
		e.Kind, e.Why = Skipped, "blank node" // JSON-LD 1.1, section 4.5.1
	}
	if isReferenceKey(p.key) {
		return true
	}
	// "NAME=value more" is a shell's command line, unless it is an element of a list and has no further option.
	mayAssign := p.isInList && !strings.Contains(e.Input, " -") || !p.namesURL && !strings.Contains(e.Input, " ")
	if mayAssign && strings.Contains(e.Input, "=") {
		if name := assignment.FindStringSubmatch(e.Input); name != nil {
			p.key, p.namesURL = name[1], p.namesURL || namesURL(name[1])
			e.Input = e.Input[len(name[0]):]
		}
	}
	switch {
	case !p.namesURL && (!strings.Contains(e.Input, ":") || !onlyURL.MatchString(template.Hide(e.Input))):
		return false
	case toolSetting.MatchString(e.Input),
		e.Input != "" && !hasURLSyntax.MatchString(e.Input) && !hasPlaceholderInData(e.Input):
		e.Kind, e.Why = Skipped, "non-URL value"
	}
	return true
}

func hasPlaceholderInData(text string) bool {
	return strings.Contains(text, "$") && variable.MatchString(text) || compare.HasPlaceholder(text)
}
