package parsers

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/compare/regress"
	"github.com/urlrift/urlrift/rfc"
	"github.com/urlrift/urlrift/whatwg"
)

// Both frames read each of these as it is written.
var plainURLs = []string{
	"https://example.test/a/b",
	"http://user:pass@example.test:8080/a%20b?c%20d#e%20f",
	"http://[::1]/",
	"http://a_b.example/",
	"ftp://example.test/a/b",
	"urn:example",
	"x://example.test",
	"https://example.test/?#",
}

// try asks a program of --exec about a few plain URLs, learns its name and version,
// and warns once of each field that looks like a getter's habit. The program's own
// warnings go to warn from then on.
func (p *Parser) try(program *regress.Program, warn func(string)) error {
	program.Warn = warn
	warned := map[regress.Field]bool{}
	for _, url := range plainURLs {
		answer, err := confirmedAnswer(program, url)
		if err != nil {
			return err
		}
		p.OwnName, p.Version = program.Name()
		p.Label = cmp.Or(p.OwnName, string(p.Name))
		if url == plainURLs[0] {
			p.Plain = answer
		}
		if answer.Fault != "" {
			return nil // the run will find such faults, and each may take a whole timeout
		}
		for component := range compare.Split(url) {
			field := regress.Field(compare.Component(component).String())
			advice := habitIn(answer, url, compare.Component(component))
			if advice != "" && !warned[field] {
				warned[field] = true
				warn(fmt.Sprintf("%q is %s for %s, which looks like a getter's habit: %s",
					field, quoted(answer.Fields[field]), url, advice))
			}
		}
	}
	return nil
}

// confirmedAnswer asks through a snapshot. Unlike Parse, a snapshot checks that the line it got is the answer
// to this input, and not stray output.
func confirmedAnswer(program *regress.Program, url string) (answer regress.Answer, _ error) {
	snapshot, err := regress.Snapshot(program, slices.Values([]regress.Input{{Text: url}}))
	if err != nil {
		return answer, err
	}
	for _, only := range snapshot.All() {
		answer = only
	}
	return answer, nil
}

func quoted(v compare.Value) string {
	if !v.Present {
		return "null"
	}
	return fmt.Sprintf("%q", v.Text)
}

// habitIn says what to give instead, if a component differs from the written one in
// a way that getters are known for. Any other difference may be the parser's own.
func habitIn(answer regress.Answer, url string, component compare.Component) (advice string) {
	field, written := regress.Field(component.String()), compare.Split(url)
	want := written[component]
	got, isGiven := answer.Fields[field]
	href := answer.Fields[regress.Href]
	hrefShowsIt := href.Present && compare.Split(href.Text)[component] == got
	cannotTell := got.Text == want.Text && slices.Contains(answer.EmptyOrAbsent, field)
	if !isGiven || got == want || hrefShowsIt || cannotTell {
		return ""
	}
	give := "give " + quoted(want)
	withoutDelimiters := strings.Trim(got.Text, ":@?#")
	user, _, _ := strings.Cut(want.Text, ":")
	switch {
	case field == regress.Path && (!got.Present || got.Text == "" && !strings.HasPrefix(want.Text, "/")):
		return give + "; a path is never null, and an opaque part is one"
	case got.Text == want.Text:
		return fmt.Sprintf(`%s, as null is absent and "" is empty; or list %q in "empty_or_absent"`, give, field)
	case field == regress.Port && !want.Present && got.Text == rfc.DefaultPort(written[compare.Scheme].Text):
		return give + " where no port is written, and not the default"
	case field == regress.Port && !want.Present && (got.Text == "-1" || got.Text == "0"):
		return give + " where no port is written"
	case withoutDelimiters == want.Text:
		return give + ", without the delimiter"
	case got.Text == whatwg.PercentDecode(want.Text):
		return give + ", not decoded"
	case field == regress.Userinfo && got.Text == user:
		return give + ", with the password"
	case field == regress.Host && "["+got.Text+"]" == want.Text:
		return give + ", with the brackets"
	case field == regress.Host && strings.HasSuffix(got.Text, want.Text+":"+written[compare.Port].Text):
		return give + ", without the userinfo and the port"
	case field == regress.Host && got.Text == "" && strings.Contains(want.Text, "_"):
		return give + ", cut from the authority, unless programs that use the parser get no host either"
	case field == regress.Path && "/"+got.Text == want.Text:
		return give + ", with the first slash"
	case field == regress.Path && strings.HasPrefix(got.Text, want.Text+"?"):
		return give + ", without the query"
	}
	return ""
}
