package controls

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// playOnGoodRow plays the controls. With fixtures it tries further orders while a mistyped row may be to blame.
func playOnGoodRow(session *story.Session, tell func(*story.Scenario)) (played *story.Scenario) {
	options := story.Options{Name: "control", Options: task.Options{Rank: task.Urgent}, Spends: true}
	sheet := supply.SheetOf(session)
	if sheet == nil {
		return session.Play(options, tell)
	}
	for try := range supply.MostBadRows {
		next := session.Play(options, func(s *story.Scenario) {
			if try > 0 && !sheet.HasOrderLeft() {
				s.Skip(supply.CodeSparingFixtures)
			}
			tell(s)
		})
		ending := next.Ending()
		if ending.Status == reports.Skipped && try > 0 {
			break
		}
		played = next
		if row := sheet.FirstRow(played); row > 0 && aboutTheOrder(ending.Reason) {
			session.Note("first-row-failed", row)
		} else if !sheet.Doubted(played) {
			break
		}
	}
	return played
}

// aboutTheOrder says whether the controls failed in a way that an unknown order or user would explain.
func aboutTheOrder(reason wording.Message) bool {
	if reason.Code == CodeNothingAccepted {
		reason, _ = reason.Args[0].(wording.Message)
	}
	return slices.Contains([]string{"order-not-recognised", "identity-or-order", "money-did-not-move"}, reason.Code)
}
