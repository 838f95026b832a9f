package regress

import "slices"

// A control is an input whose answer is known, and shows whether a program is in step. After the program
// prints a stray line, each input gets the answer of the one before, so the control gets a wrong answer.
type control struct {
	input  Input
	answer Answer
}

// One control is plain and the other broken, so that most validators answer them differently.
var controlInputs = []Input{{Text: "https://in-step.example/a?b#c"}, {Text: "http://[in step"}}

// parseAll calls [Program.Parse] for each input. If a stray line has shifted the answers, it asks again.
func (p *Program) parseAll(inputs []Input) ([]Answer, error) {
	if err := p.learnControls(); err != nil {
		return nil, err
	}
	answers := make([]Answer, len(inputs))
	confirmed := 0
	for i, in := range inputs {
		var err error
		unconfirmedExits := p.unconfirmedExits
		answers[i], err = p.Parse(in)
		if err != nil {
			return nil, err
		}
		if p.unconfirmedExits == unconfirmedExits {
			continue
		}
		// The process has ended, so it is too late to ask whether it was in step.
		wereShifted, err := p.askAgain(inputs[confirmed:i], answers[confirmed:i])
		if err == nil && wereShifted {
			answers[i], err = p.parseInStep(in)
		}
		if err != nil {
			return nil, err
		}
		confirmed = i + 1
	}
	if confirmed == len(inputs) {
		return answers, nil
	}
	unconfirmedExits := p.unconfirmedExits
	fault, err := p.confirmStep(inputs[confirmed:], answers[confirmed:])
	if err == nil && (fault != nil || p.unconfirmedExits > unconfirmedExits) {
		_, err = p.askAgain(inputs[confirmed:], answers[confirmed:])
	}
	return answers, err
}

func (p *Program) learnControls() error {
	if p != nil && p.controls != nil {
		return nil
	}
	controls := []control{}
	for _, in := range controlInputs {
		a, err := p.Parse(in)
		if err != nil {
			return err
		}
		if a.Fault == "" {
			controls = append(controls, control{in, a})
		}
	}
	p.controls = controls
	return nil
}

// confirmStep checks that the latest answers belong to their inputs. If they do not, it ends the process and
// returns a fault.
func (p *Program) confirmStep(inputs []Input, answers []Answer) (fault *Answer, _ error) {
	for _, c := range p.controls {
		a, err := p.ask(c.input)
		switch {
		case err != nil:
			return nil, err
		case a.Fault == Crash || a.Fault == Hang:
			p.stop()
			return &Answer{Fault: a.Fault, Error: "after its answer, " + a.Error}, nil
		case !sameAnswer(a, c.answer):
			return p.stopOutOfStep(), nil
		}
	}
	i := slices.IndexFunc(answers, p.needsControl)
	if i < 0 {
		return nil, nil
	}
	child, _, err := p.process()
	if err != nil {
		return nil, err
	}
	if child.hasAnswerLeft(p.timeout) {
		return p.stopOutOfStep(), nil
	}
	p.stop()
	p.controls = append(p.controls, control{inputs[i], answers[i]})
	return nil, nil
}

// needsControl reports whether another control is needed. If the program gives all controls the same answer,
// they cannot show a shift. An input with a different answer then becomes a control.
func (p *Program) needsControl(a Answer) bool {
	for _, c := range p.controls {
		if !sameAnswer(c.answer, p.controls[0].answer) || sameAnswer(c.answer, a) {
			return false
		}
	}
	return a.Fault == ""
}

func (p *Program) stopOutOfStep() (fault *Answer) {
	p.stop()
	if p.isFirstWarning("out of step") {
		p.Warn(outOfStep + ", so inputs were asked about again; send logging to standard error")
	}
	return &Answer{Fault: Garbled, Error: outOfStep}
}

const outOfStep = "a stray line put the answers out of step"

func sameAnswer(a, b Answer) bool {
	return a.Skip == b.Skip && len(changes(a, b)) == 0 && len(a.Fields) == len(b.Fields)
}

// askAgain replaces the answers with confirmed ones, and reports whether any differs.
func (p *Program) askAgain(inputs []Input, answers []Answer) (anyDiffers bool, _ error) {
	for i, in := range inputs {
		a, err := p.parseInStep(in)
		if err != nil {
			return false, err
		}
		anyDiffers = anyDiffers || !sameAnswer(a, answers[i])
		answers[i] = a
	}
	return anyDiffers, nil
}

// parseInStep asks about one input, and checks that the answer is in step. It tries twice, since a stray
// line on the first try may have come late from another input.
func (p *Program) parseInStep(in Input) (Answer, error) {
	var fault *Answer
	for range 2 {
		unconfirmedExits := p.unconfirmedExits
		a, err := p.Parse(in)
		if err != nil || p.unconfirmedExits > unconfirmedExits {
			return a, err
		}
		fault, err = p.confirmStep([]Input{in}, []Answer{a})
		if err != nil || fault == nil {
			return a, err
		}
	}
	return *fault, nil
}
