package runner

import (
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/invariant"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/check"
)

// KeepsAnswering is the check that a collapse fails, in any command and whichever checks were chosen.
// The area of deliveries gives it its story.
func KeepsAnswering() check.Check {
	return check.Check{
		ID: "keeps-answering", Rules: "R6", Level: check.Must, Depth: check.Responses, Phase: story.Reviewing,
		Title: "still takes genuine events after many that it had to ignore",
		Sends: "Sixteen times a SUCCESS and then a late DEAD, and then a new event. " +
			"All else that the run sends counts too.",
		Expects: "The new event gets in. At no time does every genuine event get an error for as long as --deadline.",
		Fix: "Release every connection, transaction and lock on every path, also where you return early for an event " +
			"that changes nothing.",
	}
}

// ofWholeRun adds what no one story can judge: a collapse, the invariants and ofAllUsers.
// The outcomes keep their places.
func ofWholeRun(session *story.Session, c Conclusion) []judge.Outcome {
	outcomes := slices.Clone(c.Outcomes)
	if result := session.Collapse(); result != nil {
		described := Check{Check: KeepsAnswering()}.Describe()
		described.ID = "delivery." + described.ID
		collapse := judge.Outcome{
			Check: described, Reviews: true, Verdict: result.Verdict(reports.Must), Evidence: result.Timeline.Shown(),
			Result: result,
		}
		if i := slices.IndexFunc(outcomes, func(o judge.Outcome) bool { return o.Check.ID == described.ID }); i >= 0 {
			outcomes[i] = collapse
		} else {
			outcomes = append(outcomes, collapse)
		}
	}
	judgedNothing := len(depthsOf(outcomes)) == 0
	finished := c.Finished || session.Stopped().IsZero() && c.CutShort.IsZero()
	for _, o := range invariant.Outcomes(session, finished) {
		if o.Status == reports.Pass && judgedNothing {
			o.Status, o.Message = reports.Skipped, wording.Say("invariant-untried")
		}
		outcomes = append(outcomes, o)
	}
	return append(outcomes, ofAllUsers(session, finished)...)
}

func isInvariant(o judge.Outcome) bool { return strings.HasPrefix(o.Check.ID, invariant.Area+".") }

// lookAtInvariants reads them after a stage, and names its areas.
func (r *run) lookAtInvariants(played []*Played) {
	var areas wording.Message
	var named []string
	for _, p := range played {
		if !slices.Contains(named, p.Area()) && len(p.Story.Deliveries()) > 0 {
			named, areas = append(named, p.Area()), wording.Join("comma", areas, wording.Say("verbatim", p.Area()))
		}
	}
	if named != nil && r.cutShort().IsZero() {
		invariant.Look(r.session, wording.Say("invariant-after-areas", areas))
	}
}
