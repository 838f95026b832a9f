// Package regress holds a URL parser to a standard, or to its own past, in a Go test.
//
// Wrap the parser in a [Func], and call [HoldTo] with [RFC] or [WHATWG] and some inputs:
//
//	func TestParser(t *testing.T) {
//		parser := regress.Func(func(in regress.Input) regress.Answer {
//			u, err := Parse(in.Text)
//			if err != nil {
//				return regress.Answer{Error: err.Error()}
//			}
//			return regress.Answer{Valid: true, Fields: regress.Fields{regress.Href: regress.Some(u.String())}}
//		})
//		regress.HoldTo(t, parser, regress.WHATWG, regress.Input{Text: "http://a.example/a b"})
//	}
//
// [BuiltinInputs] has thousands of inputs that find bugs. [KnownDepartures] lets the bugs in a file
// pass until they are mended. [HoldToBaseline] fails a test where the parser no longer gives the
// answers that [Snapshot] recorded.
//
// # Beyond a test
//
// A [Parser] may also be another program, a [Program]. [Prober] shrinks and groups a parser's bugs,
// [Matrix] compares several parsers, and [Migrate] finds what a change of parser changes.
//
// # For the urlrift command
//
// [Allows], [Grouper], [HostOf], and the methods Entry, Gives, GroupOf, MinimalInputs, RepeatsOthers and Title
// serve the command, and may change in any release.
package regress
