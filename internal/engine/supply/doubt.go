package supply

import (
	"errors"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// MostBadRows is how many rows may fail in the same way before that is no longer taken for typing mistakes.
const MostBadRows = 3

// doubt is a failure that a mistyped row of the fixtures would explain.
type doubt struct {
	kind orderKind
	// withholds means that the story has symptoms, which count once the row is known to be right.
	withholds bool
}

type orderKind struct {
	direction       simulator.Direction
	allOut, reverse bool
}

func kindOf(o *story.Order) orderKind { return orderKind{o.Direction, o.AllOut, o.Original != nil} }

// doubts counts the rows that went wrong, and knows the kinds of order of which one went right.
type doubts struct {
	of      map[*story.Scenario]*doubt
	worked  []orderKind
	byKind  map[orderKind]int
	byCheck map[string]int
}

// Doubted says whether the story may have met a mistyped row, so that another row could do better.
func (sh *Sheet) Doubted(s *story.Scenario) bool {
	sh.mu.Lock()
	defer sh.mu.Unlock()
	return sh.doubts.of[s] != nil
}

// FirstRow is the row of the story's first order, or 0.
func (sh *Sheet) FirstRow(s *story.Scenario) int {
	if orders := story.Orders(s.Users()...); len(orders) > 0 {
		return sh.rowOf(orders[0]).number
	}
	return 0
}

// findRow ends the story if the probe does not know the row's user or order. It says whether an order was found.
func (sh *Sheet) findRow(s *story.Scenario, row probe.Prepared) (found bool) {
	observer := s.Session.Observer
	if !s.Session.Receiver.ShowsMoney {
		return false
	}
	op, id := probe.ReadUser, row.User.AgentUserID
	_, err := observer.ReadUser(s.Task, row.User)
	found = err == nil && row.Order.No != "" && observer.Offers(probe.ReadOrder)
	if found {
		op, id = probe.ReadOrder, row.Order.No
		_, err = observer.ReadOrder(s.Task, row.User, row.Order)
	}
	if errors.Is(err, probe.ErrUnknown) {
		reason := wording.Say("row-not-found", row.Row, op, id)
		sh.locked(func() { sh.doubts.of[s] = &doubt{} })
		s.Session.Note("verbatim", reason)
		s.GiveUpFor(reason)
	}
	observer.Blame(s.Task, op, err)
	return found
}

// End makes a story inconclusive whose symptoms a mistyped row would explain.
func (sh *Sheet) End(s *story.Scenario, ending task.Ending) task.Ending {
	for _, order := range story.Orders(s.Users()...) {
		var reason wording.Message
		if s.HasSymptoms() {
			reason = s.Do(func() { s.GiveUpFor(sh.suspect(order)) }).Reason
		}
		if gotIn(order) && story.Books(order.Owner).Wrong == nil {
			sh.locked(func() { sh.doubts.worked = append(sh.doubts.worked, kindOf(order)) })
		}
		// A run that was stopped meanwhile leaves the row in doubt too.
		if !reason.IsZero() {
			sh.withhold(order)
			s.Session.Note("verbatim", reason)
			return task.Ending{Status: reports.Inconclusive, Reason: reason}
		}
	}
	return ending
}

func gotIn(o *story.Order) bool {
	return slices.ContainsFunc(story.Of(o.Owner).Deliveries(), func(d *story.Delivery) bool {
		return d.Event.Order == o.Order && d.Kind.Binding() && d.Last.Accepted()
	})
}

// suspect says why the receiver may not know the order, or nothing if it does.
func (sh *Sheet) suspect(o *story.Order) (none wording.Message) {
	s, row, books := story.Of(o.Owner), sh.rowOf(o), story.Books(o.Owner)
	deliveries := s.Deliveries()
	i := slices.IndexFunc(deliveries, func(d *story.Delivery) bool { return d.Event.Order == o.Order && d.Kind.Retried() })
	switch {
	case i < 0:
	case !gotIn(o):
		known := probeFindsReversal(o) || takesPlainly(s, o.Success()) || takesPlainly(s, o.Failure())
		if !known {
			return wording.Say("row-refused", row.number, o.No, o.User.AgentUserID, s.Run.Answer(deliveries[i].Last.Reply))
		}
	case books.Wrong != nil && books.Seen.Balance.IsZero() && !row.found && o.Original == nil && ignoresStrangers(o.Owner):
		return wording.Say("row-ignored", row.number, o.No, o.User.AgentUserID)
	}
	return none
}

// probeFindsReversal is enough for a reverse order, since its transfer has shown the user to be right.
func probeFindsReversal(o *story.Order) bool {
	s := story.Of(o.Owner)
	if o.Original == nil || !s.Session.Observer.Offers(probe.ReadOrder) {
		return false
	}
	_, err := s.Session.Observer.FindOrder(s.Task, o.Owner.User, story.Stored(o))
	return err == nil
}

func takesPlainly(s *story.Scenario, event simulator.Event) bool {
	return s.Send(story.Delivery{Kind: record.Rival, Event: event, Says: wording.Say("to-see-if-known")}).Last.Accepted()
}

// ignoresStrangers says whether a 2xx is also the answer for an order that the receiver never made.
func ignoresStrangers(u *story.User) bool {
	s, invented := story.Of(u), u.Invent(story.Spec{Direction: simulator.Out})
	event := story.Generate(s, func(g *simulator.Generator) simulator.Event { return g.Event(invented, simulator.Failed) })
	return s.SendControl(event, 0).Accepted()
}

// withhold has the judge set the story's symptoms aside.
func (sh *Sheet) withhold(o *story.Order) {
	s := story.Of(o.Owner)
	s.Append(&record.RowDoubted{Doubted: true})
	sh.locked(func() {
		sh.doubts.of[s] = &doubt{kind: kindOf(o), withholds: true}
		sh.doubts.byKind[kindOf(o)]++
		sh.doubts.byCheck[s.Options.Name]++
	})
}

// EndDoubt lets the story's symptoms count after all if too many rows have failed like its own:
// those of the same check, or every row of that kind of order.
func (sh *Sheet) EndDoubt(s *story.Scenario) {
	all := &sh.doubts
	d := all.of[s]
	if d == nil || !d.withholds {
		return
	}
	if all.byCheck[s.Options.Name] >= MostBadRows ||
		all.byKind[d.kind] >= MostBadRows && !slices.Contains(all.worked, d.kind) {
		delete(all.of, s)
		s.Append(&record.RowDoubted{})
		s.End(task.Ending{Status: reports.Fail})
	}
}
