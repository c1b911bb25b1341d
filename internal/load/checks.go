package load

import (
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// The texts of each check are the messages check.ID.title, .sends, .expects and .fix.
var (
	sustainedCheck = reports.Check{
		ID: "load.sustained", Rules: []string{"R6"}, Level: reports.Must, Depth: reports.Responses,
	}
	acceptedCheck = reports.Check{
		ID: "load.accepted", Rules: []string{"R6"}, Level: reports.Should, Depth: reports.Responses,
	}
	repeatsCheck = reports.Check{
		ID: "load.repeats", Rules: []string{"R8"}, Level: reports.Should, Depth: reports.Responses,
	}
	inTimeCheck = reports.Check{
		ID: "load.in-time", Rules: []string{"R16"}, Level: reports.Should, Depth: reports.Responses,
	}
	auditCheck = reports.Check{
		ID: "load.audit", Rules: []string{"R7", "R8", "R11"}, Level: reports.Must, Depth: reports.Effects,
	}
)

// unjudged is the result of a load that never began.
func unjudged(controls *story.Scenario) []judge.Outcome {
	o := judge.Stated(sustainedCheck, reports.Inconclusive, "load-not-begun")
	o.Evidence = controls.Result().Timeline.Shown()
	return []judge.Outcome{o}
}

// judgeAnswers says what the status codes showed. problem is what went wrong after or beside the load, if anything.
func (r *run) judgeAnswers(problem wording.Message) []judge.Outcome {
	t := &r.meter.Traffic
	if turned := t.Counts[judge.TurnedAway]; turned > 0 {
		r.session.Note("load-pushback", turned, t.Sent)
	}
	return []judge.Outcome{
		t.Sustained(sustainedCheck, wording.First(r.session.Stopped(), r.fault, problem)),
		t.Without(acceptedCheck, judge.Refused),
		t.Without(repeatsCheck, judge.RepeatRefused),
		t.Without(inTimeCheck, judge.TimedOut),
	}
}
