package study

import "github.com/urlrift/urlrift/compare"

// A Family is the causes about one part of a URL.
type Family struct {
	Title  string            `json:"title"`
	Causes []compare.CauseID `json:"causes"`
}

// familyTitles has each title under the family's first cause in the catalogue.
var familyTitles = map[compare.CauseID]string{
	"outer-whitespace":  "Whitespace, scheme and slashes",
	"second-at-sign":    "Userinfo and port",
	"host-case":         "Host",
	"empty-path":        "Path",
	"character-escaped": "Characters",
	"file-localhost":    "File URLs",
	"no-base":           "The base",
}

// Families divides the catalogue into its families.
func Families() (families []Family) {
	for _, cause := range compare.Catalogue() {
		if title, isFirst := familyTitles[cause.ID]; isFirst || families == nil {
			families = append(families, Family{Title: title})
		}
		last := &families[len(families)-1]
		last.Causes = append(last.Causes, cause.ID)
	}
	return families
}
