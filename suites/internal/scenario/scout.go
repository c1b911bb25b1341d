package scenario

import (
	"cmp"
	"slices"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/probe"
)

// NeedsStartTransfer is why a story about the partner's own transfers is skipped.
const NeedsStartTransfer = "needs --api-listen, and a probe that offers start-transfer"

const madeInProduction = "the partner's calls make PRODUCTION orders, as those that name no environment do"

// scouted is what the controls of the transfer stories showed.
type scouted struct {
	directions []simulator.Direction
	ending     Ending
}

// TransferDirections lists the directions in which the partner starts transfers, and ends the story if it starts none.
// The first call in a run finds that out, with one transfer each way.
func (s *Scenario) TransferDirections() []simulator.Direction {
	p := s.session.platform
	if p == nil || !s.session.Offers(probe.StartTransfer) {
		s.Skip(NeedsStartTransfer)
	}
	p.scouting.Do(func() {
		p.scouted.ending = s.session.Play(Options{Name: "first transfers", Rank: urgent}, func(scout *Scenario) {
			p.scouted.directions = scout.scout()
		}).Ending()
	})
	if p.scouted.ending.Status != "" {
		panic(p.scouted.ending)
	}
	if len(p.scouted.directions) == 1 {
		s.Remark("the partner starts only %s transfers", p.scouted.directions[0])
	}
	return p.scouted.directions
}

func (s *Scenario) scout() []simulator.Direction {
	directions := []simulator.Direction{simulator.Out, simulator.In}
	traders, endings := make([]*Trader, len(directions)), make([]Ending, len(directions))
	s.Each(len(directions), func(i int) {
		traders[i] = s.NewTrader(directions[i])
		endings[i] = try(func() { traders[i].Start(agentapi.Fault{Outcome: simulator.Processing}) })
	})
	s.stopOn(s.ctx.Err())
	if !slices.Contains(endings, Ending{}) {
		if endings[0].Status == reports.Skipped || len(traders[1].transferCalls()) > 0 {
			panic(endings[1])
		}
		panic(endings[0])
	}
	// One call that was refused is for the checks to report.
	traders = slices.DeleteFunc(traders, func(t *Trader) bool { return len(t.transferCalls()) == 0 })
	s.Each(len(traders), func(i int) { traders[i].finishScouting() })
	s.needOwnWebhooksApplied(traders[0])
	directions = nil
	for _, t := range traders {
		directions = append(directions, t.Direction)
	}
	return directions
}

func (t *Trader) finishScouting() {
	t.Decide(simulator.Success)
	t.Notify()
	select {
	case <-t.returned:
	case <-time.After(t.scenario.settle()):
	}
}

// needOwnWebhooksApplied skips the stories for a partner whose calls make orders in another environment than the
// run's, if it turns their webhooks away. That is right of a receiver that serves only the run's.
func (s *Scenario) needOwnWebhooksApplied(t *Trader) {
	s.Retry()
	environment := s.session.Config.Partner.Environment
	for _, order := range t.platform.api.Orders(t.AgentUserID) {
		made := order.Order.Partner.Environment
		if made == environment {
			continue
		}
		cause := cmp.Or(map[string]string{simulator.Production: madeInProduction}[made], "the partner's calls make "+made+" orders")
		if !t.Await() || slices.ContainsFunc(s.Deliveries(), func(d *Delivery) bool { return !d.Last.Accepted() }) {
			s.Skip("%s, and it does not apply their webhooks: send environment %s in each call, or run with --environment %s", cause, environment, made)
		}
		s.session.Note("In this %s run %s, so their webhooks were marked %s.", environment, cause, made)
	}
}
