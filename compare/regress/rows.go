package regress

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/urlrift/urlrift/compare"
	"github.com/urlrift/urlrift/whatwg"
)

// This file finds the two parsers of a row that differ most. The row is shrunk and grouped by their
// difference.

// HostOf returns the host that an answer names, which is empty if there is none.
func HostOf(a Answer) string { return componentsOf(a)[compare.Host].Text }

// areTwoHosts reports whether two answers name different hosts. "A.example" and "a.example" are one host,
// since WHATWG's host parser gives the same result for both.
func areTwoHosts(a, b Answer) bool {
	x, y := HostOf(a), HostOf(b)
	return x != "" && y != "" && x != y && parsedHost(x) != parsedHost(y)
}

// isOpenRedirect reports whether one answer has no host, while the other leads to a web host that is not the
// base's. A check with the first parser takes "http:/b.example" for a path, and a browser then leaves the site.
func (in Input) isOpenRedirect(a, b Answer) bool {
	if HostOf(a) != "" {
		a, b = b, a
	}
	_, givesHost := a.Fields[Host]
	if HostOf(a) != "" || HostOf(b) == "" || !givesHost && !a.Fields[Href].Present {
		return false
	}
	scheme := strings.ToLower(cmp.Or(componentsOf(b)[compare.Scheme].Text, in.scheme()))
	baseHost := compare.Split(in.Base.Text)[compare.Host].Text
	return (scheme == "http" || scheme == "https") && parsedHost(HostOf(b)) != parsedHost(baseHost)
}

// parsedHost returns a host as WHATWG's host parser writes it. If that parser rejects the host, parsedHost
// decodes it, lowercases it and writes it in Punycode.
func parsedHost(host string) string {
	if parsed, ok := parseHost(host); ok {
		return parsed
	}
	return whatwg.Punycode(strings.ToLower(whatwg.PercentDecode(host)))
}

func parseHost(host string) (parsed string, ok bool) {
	isLiteral := strings.HasPrefix(host, "[") && strings.HasSuffix(host, "]")
	endsEarly := strings.ContainsAny(host, "/\\?#@\t\n\r") || !isLiteral && strings.Contains(host, ":")
	u, _ := whatwg.Parse("http://"+host+"/", nil) // after an error u has no host
	parsed, ok = u.Host()
	return parsed, ok && !endsEarly
}

// areValidHosts reports whether the pair names two hosts that are both valid. That is the worse case, since
// a client could reach either.
func (p pair) areValidHosts() bool {
	_, isFirstValid := parseHost(p.change.Old.Text)
	_, isSecondValid := parseHost(p.change.New.Text)
	return p.change.Field == Host && isFirstValid && isSecondValid
}

// A pair is the two parsers of a row that are farthest apart.
type pair struct {
	first, second string
	change        Change // their gravest difference, or their hosts if they name two
}

// farthestPair returns the two parsers that differ most. Some parsers of the row must differ.
func farthestPair(r *Row) (farthest pair) {
	names := slices.Sorted(maps.Keys(r.Answers))
	for i, second := range names {
		for _, first := range names[:i] {
			a, b := r.Answers[first], r.Answers[second]
			if areTwoHosts(a, b) || r.NoHost && r.Input.isOpenRedirect(a, b) {
				return pair{
					first, second,
					Change{
						Field: Host, Old: Some(HostOf(a)), New: Some(HostOf(b)), Severity: compare.SeverityDestination,
					},
				}
			}
			if list := changes(a, b); len(list) > 0 && list[0].Severity > farthest.change.Severity {
				farthest = pair{first, second, inComponent(list[0])}
			}
		}
	}
	return farthest
}

// effectsOfRow lists the effects of a row. Each includes which parsers side with which, so rows with other
// sides are never grouped together.
func effectsOfRow(r *Row) []effect {
	s := farthestPair(r)
	sidesKey := fmt.Sprint(r.Severity, r.TwoHosts, r.TwoHosts && s.areValidHosts(), r.Outcome == compare.Refused,
		sidesIn(r, s.change.Field))
	switch {
	case r.Severity == compare.SeverityNone && !r.TwoHosts:
		return []effect{{certain, sidesKey}}
	case r.Explained:
		return []effect{{certain, sidesKey + string(r.Causes[0])}}
	}
	list := effectsOfChange(s.change, r.Input, "")
	for i := range list {
		list[i].what += sidesKey
	}
	return list
}

// sidesIn gives each parser a number, in the order of their names. Parsers with the same value in the field
// get the same number.
func sidesIn(r *Row, field Field) (sides []int) {
	var values []string
	for _, name := range slices.Sorted(maps.Keys(r.Answers)) {
		a := r.Answers[name]
		value := fmt.Sprint(a.Valid, a.Skip, a.Fault)
		switch i := slices.Index(componentFields[:], field); {
		case field == Host && r.TwoHosts:
			value += parsedHost(HostOf(a))
		case i >= 0:
			value += componentsOf(a)[i].Text
		}
		if !slices.Contains(values, value) {
			values = append(values, value)
		}
		sides = append(sides, slices.Index(values, value))
	}
	return sides
}

// A rowShrinker asks only a row's farthest pair while it shrinks, and all parsers at the end.
type rowShrinker struct {
	byPair map[[2]string]*shrinker
	rows   map[Input]*Row // of minimal inputs
}

// setMinimal shrinks the row's input, and sets the row's Minimal. It does nothing if parsers is nil, if the
// answers are alike, or if one is a fault.
func (s *rowShrinker) setMinimal(r *Row, parsers map[string]Parser) error {
	if parsers == nil || !r.differsWithoutFault() {
		return nil
	}
	if s.rows == nil {
		s.byPair, s.rows = map[[2]string]*shrinker{}, map[Input]*Row{}
	}
	p := farthestPair(r)
	names := []string{p.first, p.second}
	judge := func(t *trial) *finding { return findingOfPair(rowOf(t, names)) }
	key := [2]string(names)
	if s.byPair[key] == nil {
		s.byPair[key] = &shrinker{parsers: []Parser{parsers[p.first], parsers[p.second]}, judge: judge}
	}
	original := trial{
		input: r.Input, result: r.Input.Compare(), answers: []Answer{r.Answers[p.first], r.Answers[p.second]},
	}
	minimal, err := s.byPair[key].shrink(judge(&original), nil)
	if err != nil {
		return err
	}
	row, err := s.rowOf(minimal.Input, parsers)
	if err != nil {
		return err
	}
	// The minimal input is not used if other parsers make it a row of another kind.
	if !row.differsWithoutFault() || traitsOfRow(row).kind() != traitsOfRow(r).kind() {
		row = new(*r)
		row.Input.Source = ""
	}
	r.Minimal = row
	return nil
}

func (s *rowShrinker) rowOf(in Input, parsers map[string]Parser) (*Row, error) {
	if s.rows[in] == nil {
		names, list := inOrder(parsers)
		trials, err := tryAll([]Input{in}, list...)
		if err != nil {
			return nil, err
		}
		s.rows[in] = new(rowOf(&trials[0], names))
	}
	return s.rows[in], nil
}

func (r *Row) differsWithoutFault() bool {
	for _, a := range r.Answers {
		if a.Fault != "" {
			return false
		}
	}
	return r.Severity > compare.SeverityNone || r.TwoHosts
}

// findingOfPair describes a row of two parsers as a departure of the second from the first, so that the
// shrinker can work on it.
func findingOfPair(r Row) *finding {
	f := &finding{Observation: Observation{Input: r.Input, Outcome: r.Outcome, Causes: r.Causes, Severity: r.Severity}}
	if r.differsWithoutFault() {
		p := farthestPair(&r)
		f.Changes = []Change{p.change}
		f.Departure = &Departure{Field: p.change.Field, Kind: kindOf(p.change), ForeignHost: r.TwoHosts}
		f.rule = fmt.Sprint(traitsOfRow(&r).kind(), r.TwoHosts && p.areValidHosts())
	}
	return f
}
