package template

import "regexp"

// A statement is what a tag does to the text around it.
type statement uint8

const (
	writesValue  statement = iota
	startsBranch           // of a condition or a loop
	nextBranch
	endsBranch
	isComment
)

const statementOpener = `^(\{\{|\{%|<%|<\?php|<\?|\[%)`

var statements = [...]*regexp.Regexp{
	startsBranch: regexp.MustCompile(
		statementOpener + `[-~#^\s]*(?i:if|unless|for|with|range|each|case|foreach)(\s*\(|\s+[^\s}%|-])`,
	),
	nextBranch: regexp.MustCompile(statementOpener + `[-~\s}]*(?i:else|elif|elsif|elseif|when)[\s(:{}%-]`),
	endsBranch: regexp.MustCompile(
		statementOpener + `[-~\s]*((?i:end(if|unless|for|with|each|case|foreach)?)[-~;\s]*[%}?]|/\w|\})`,
	),
	isComment: regexp.MustCompile(`^(\{#|<%#|\{\{!|\{\{-? ?/\*)`),
}

func statementOf(tag string) statement {
	for s := startsBranch; s <= isComment; s++ {
		if statements[s].MatchString(tag) {
			return s
		}
	}
	return writesValue
}

// A branch is a part of a link that is written or left out as a whole. Branch 0 is the link.
type branch struct {
	parent int // the branch in which its condition stands
	first  int // the first branch of its condition
}

// An outline is how the placeholders of a link divide it.
type outline struct {
	statements []statement // of each placeholder
	after      []int       // the branch that follows each
	branches   []branch
}

func outlineOf(link string, placeholders []Span) outline {
	o := outline{branches: []branch{{}}}
	current := 0
	for _, p := range placeholders {
		s := statementOf(link[p.Start:p.End])
		switch {
		case s == startsBranch:
			o.branches = append(o.branches, branch{parent: current, first: len(o.branches)})
			current = len(o.branches) - 1
		case s == nextBranch && current > 0:
			o.branches = append(o.branches, o.branches[current])
			current = len(o.branches) - 1
		case s == endsBranch:
			current = o.branches[current].parent
		}
		o.statements, o.after = append(o.statements, s), append(o.after, current)
	}
	return o
}

// writtenWith says which branches are written if one is. Any other condition takes its first.
func (o outline) writtenWith(wanted int) []bool {
	taken := map[int]int{} // by a condition's first branch
	for b := wanted; b > 0; b = o.branches[b].parent {
		taken[o.branches[b].first] = b
	}
	isWritten := make([]bool, len(o.branches))
	for i, b := range o.branches {
		isWritten[i] = i == 0 || isWritten[b.parent] && i == max(taken[b.first], b.first)
	}
	return isWritten
}
