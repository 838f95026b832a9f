package regress

import (
	"iter"
	"slices"
)

// ask returns p's answer. Unlike askAll, it does not check that a [Program]'s answers are in step with its
// inputs.
func ask(p Parser, in Input) (Answer, error) {
	if p == nil {
		return Answer{}, errNoParser
	}
	a, err := p.Parse(in)
	return withoutLeftovers(a), err
}

// withoutLeftovers drops the fields of a rejection or a skip, so that whatever an adapter left in them is
// not compared.
func withoutLeftovers(a Answer) Answer {
	if a.Skip {
		a.Valid = false
	}
	if !a.Valid {
		a.Fields, a.EmptyOrAbsent = nil, nil
	}
	return a
}

// askAll returns p's answer to each input.
func askAll(p Parser, inputs []Input) (answers []Answer, err error) {
	if program, ok := p.(*Program); ok {
		answers, err = program.parseAll(inputs)
		for i := range answers {
			answers[i] = withoutLeftovers(answers[i])
		}
		return answers, err
	}
	answers = make([]Answer, len(inputs))
	for i, in := range inputs {
		answers[i], err = ask(p, in)
		if err != nil {
			return nil, err
		}
	}
	return answers, nil
}

// A batch is a run of inputs. A [Program] is checked for being in step once after each batch.
type batch struct {
	inputs []Input
	bytes  int
}

func (b *batch) add(in Input) {
	b.inputs = append(b.inputs, in)
	b.bytes += in.length()
}

func (b *batch) isFull() bool { return len(b.inputs) >= 256 || b.bytes >= 256<<10 }

// batches groups the inputs if one of the parsers is a [Program]. Otherwise each stands alone.
func batches(inputs iter.Seq[Input], parsers ...Parser) iter.Seq[[]Input] {
	alone := !slices.ContainsFunc(parsers, isProgram)
	return func(yield func([]Input) bool) {
		var b batch
		for in := range orEmpty(inputs) {
			b.add(in)
			if !alone && !b.isFull() {
				continue
			}
			if !yield(b.inputs) {
				return
			}
			b = batch{}
		}
		if len(b.inputs) > 0 {
			yield(b.inputs)
		}
	}
}

func isProgram(p Parser) bool {
	_, ok := p.(*Program)
	return ok
}

// fieldSet gathers the fields that were compared in a run.
type fieldSet map[Field]bool

// add takes the fields that both answers give.
func (s fieldSet) add(a, b Answer) {
	if a.Skip || b.Skip || a.Fault != "" || b.Fault != "" {
		return
	}
	s[validField] = true
	for field := range a.Fields {
		if _, ok := b.Fields[field]; ok {
			s[field] = true
		}
	}
}

// list has "valid" first, and then the fields in their usual order.
func (s fieldSet) list() []Field {
	return slices.DeleteFunc(slices.Concat([]Field{validField}, allFields), func(f Field) bool { return !s[f] })
}
