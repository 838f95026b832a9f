package regress

// A control is an input whose answer is known. After a stray line, a program gives
// each input the answer of the one before, and so a control gets another's.
type control struct {
	input  Input
	answer Answer
}

// One control is plain and the other broken, so that even a validator answers them differently.
var controlInputs = []Input{{Text: "https://in-step.example/a?b#c"}, {Text: "http://[in step"}}

// parseAll is [Program.Parse] for each input, but returns no answer that a stray line has shifted.
func (p *Program) parseAll(inputs []Input) ([]Answer, error) {
	if err := p.learnControls(); err != nil {
		return nil, err
	}
	answers := make([]Answer, len(inputs))
	confirmed := 0
	for i, in := range inputs {
		var err error
		endings := p.endings
		answers[i], err = p.Parse(in)
		if err != nil {
			return nil, err
		}
		if p.endings == endings {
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
	inStep, err := p.confirmStep()
	if err == nil && !inStep {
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

// confirmStep asks about the controls, and ends a process that is out of step.
func (p *Program) confirmStep() (inStep bool, _ error) {
	for _, c := range p.controls {
		a, err := p.ask(c.input)
		if err != nil {
			return false, err
		}
		if !sameAnswer(a, c.answer) {
			p.stop()
			if a.Fault == "" && p.isFirstWarning("out of step") {
				p.Warn(outOfStep + ", so inputs were asked about again; send logging to standard error")
			}
			return false, nil
		}
	}
	return true, nil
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

// parseInStep confirms one answer. It tries twice, since the first stray line may be
// a late one, from another input.
func (p *Program) parseInStep(in Input) (Answer, error) {
	for range 2 {
		endings := p.endings
		a, err := p.Parse(in)
		if err != nil || p.endings > endings {
			return a, err
		}
		if inStep, err := p.confirmStep(); inStep || err != nil {
			return a, err
		}
	}
	return Answer{Fault: Garbled, Error: outOfStep}, nil
}
