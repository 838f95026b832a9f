package parsers

import (
	library "github.com/nlnwa/whatwg-url/url"

	"github.com/urlrift/urlrift/compare/regress"
)

// nlnwa is the library with none of our corrections.
func nlnwa(in regress.Input) regress.Answer {
	parse := library.Parse
	if in.Base.Present {
		base, err := library.Parse(in.Base.Text)
		if err != nil {
			return regress.Answer{Error: err.Error()}
		}
		parse = base.Parse
	}
	u, err := parse(in.Text)
	if err != nil {
		return regress.Answer{Error: err.Error()}
	}
	return regress.Serialized(u.Href(false))
}
