package reports

import (
	"fmt"
	"slices"
)

// shownStep is a step in an excerpt of a timeline, or a gap of Omitted steps.
type shownStep struct {
	Step
	// At counts from the check's first step.
	At      string
	Omitted int
}

// excerpt keeps at most limit steps: the first wrong ones, then the nearest to them, favouring what led up to them.
func excerpt(steps []Step, limit int) []shownStep {
	var anchors []int
	for i, s := range steps {
		if s.Wrong && len(anchors) < limit/2 {
			anchors = append(anchors, i)
		}
	}
	if len(anchors) == 0 {
		anchors = []int{len(steps) - 1}
	}
	limit = min(limit, len(steps))
	keep := map[int]bool{}
	for reach := 0; len(keep) < limit; reach++ {
		for _, anchor := range anchors {
			for _, i := range []int{anchor - reach, anchor + reach/3} {
				if i >= 0 && i < len(steps) && len(keep) < limit {
					keep[i] = true
				}
			}
		}
	}
	var shown []shownStep
	for i, s := range steps {
		switch last := len(shown) - 1; {
		case keep[i]:
			shown = append(shown, shownStep{Step: s, At: fmt.Sprintf("%+.2fs", float64(s.AtMs-steps[0].AtMs)/1000)})
		case last >= 0 && shown[last].Omitted > 0:
			shown[last].Omitted++
		default:
			shown = append(shown, shownStep{Omitted: 1})
		}
	}
	return shown
}

func (s shownStep) mark() string {
	if s.Wrong {
		return "!"
	}
	return " "
}

// Line tells the step in one sentence.
func (s shownStep) Line() string {
	if s.Omitted > 0 {
		return "(" + count(s.Omitted, "more step") + ")"
	}
	line := s.Text
	if s.Answer != "" {
		line += " -> " + s.Answer
	}
	switch {
	case s.Expected != "" && s.Actual != "":
		line += ": " + s.Actual + ", expected " + s.Expected
	case s.Expected != "":
		line += ", expected " + s.Expected
	case s.Actual != "":
		line += ": " + s.Actual
	}
	return line
}

// details are the labelled lines that explain a check, in the order that every format gives them.
func (v *view) details(c Check) []fact {
	var facts []fact
	for _, rule := range rulesOf(c) {
		text := rule.ID
		if rule.Text != "" {
			text += ": the receiver " + rule.Text
		}
		facts = append(facts, fact{"Rule", text})
	}
	facts = append(facts, fact{"Sent", c.Sends}, fact{"Expected", c.Expects}, fact{"Happened", c.Message},
		fact{"Found", v.Finding(c)}, fact{"Waiver", waiverNote(c)}, fact{"Fix", c.Fix})
	return present(facts)
}

// fact is a labelled value.
type fact struct{ Name, Value string }

func present(facts []fact) []fact {
	return slices.DeleteFunc(facts, func(f fact) bool { return f.Value == "" })
}

// stepLimit lets a fuzz story be told whole, and keeps other timelines short.
func (v *view) stepLimit(c Check) int {
	if _, story := v.findings[c.ID]; story {
		return 24
	}
	return 6
}
