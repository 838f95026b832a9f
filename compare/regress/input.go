// Package regress holds URL parsers to the two frames, to each other and to
// their own past.
package regress

import "github.com/urlrift/urlrift/compare"

// An Input is a string to parse, with its base if it has one.
type Input struct {
	Text string
	Base compare.Value
}

// Compare reads the input in both frames.
func (in Input) Compare() compare.Result {
	if !in.Base.Present {
		return compare.Compare(in.Text, nil)
	}
	return compare.Compare(in.Text, compare.NewBase(in.Base.Text))
}
