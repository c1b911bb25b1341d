package scenarios

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/player"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/check"
)

// play is one telling of a scenario.
type play struct {
	*player.Player
	kit    *check.Scenario
	source *scenario
}

func (s *scenario) tell(kit *check.Scenario) {
	engine := steps.Engine(kit)
	c := s.withAmounts(func() string { return simulator.FormatAmount(engine.Amount()) })
	for i, user := range c.Setup.Users {
		if balance, stated := s.balances[user.Name]; stated {
			user.Spare = "0"
			needed, _ := c.Opening(user, engine.Session.Amounts) // the player skips a case that does not fit
			if balance.LessThan(needed) {
				kit.Skip("skip.balance-too-small", user.Name, simulator.FormatAmount(needed))
			}
			c.Setup.Users[i].Spare = balance.Sub(needed).String()
		}
	}
	p := &play{player.New(engine, c), kit, s}
	p.Before = func(i int) {
		for _, do := range s.before[i] {
			do(p)
		}
	}
	if p.Tell() {
		p.Before(len(c.Steps))
	}
	forged := slices.DeleteFunc(kit.Deliveries(), func(d *check.Delivery) bool { return d.Kind != check.Forged })
	kit.Expect(forged).To(check.BeRefused())
	kit.Expect(kit.Users()).To(check.MatchTheLedger())
	story.NeedRace(engine)
	if !s.saved {
		p.needSent(0, len(c.Steps))
	}
}

func (p *play) at(line int) string { return fmt.Sprintf("%s:%d", p.source.file, line) }

// needSent skips a scenario whose steps could not all be sent, since it would pass on less than it says.
func (p *play) needSent(from, to int) {
	roles := p.Roles()
	for i := from; i < to; i++ {
		if p.ByStep[i] == nil && p.Steps[i].Event != "" && !roles[i].Void {
			p.kit.Skip("skip.step-not-sent", p.at(p.source.lines[i]))
		}
	}
}

// expectAnswers judges the last answer to each of the steps, after the platform's retries.
func (p *play) expectAnswers(line, from, to int, wanted []string) {
	p.needSent(from, to)
	p.Retry()
	var deliveries []*check.Delivery
	for i := from; i < to; i++ {
		// A request that lost a race at the gateway has no answer of the receiver's own.
		if d := p.ByStep[i]; d != nil && d.Attempts > 0 {
			deliveries = append(deliveries, d)
		}
	}
	if deliveries == nil {
		p.kit.Skip("skip.own-answer-unseen", p.at(line))
	}
	p.kit.Expect(deliveries).To(story.Match(func(d *check.Delivery) (none record.Expected) {
		status, answer := strconv.Itoa(d.Last.Status), "refused"
		if d.Last.Accepted() {
			answer = "accepted"
		}
		if slices.ContainsFunc(wanted, func(w string) bool { return w == answer || w == status || w == status[:1]+"xx" }) {
			return none
		}
		return story.Blame(d, "",
			wording.Say("scenario-answer", d, p.Run.Answer(d.Last.Reply), p.at(line), strings.Join(wanted, ", ")))
	}))
}

func (p *play) expectWarnings(line int, name string, n int) {
	user := p.UserNamed(name)
	p.kit.Expect(user).To(check.HaveBeenWarned(n))
	if books := story.Books(user); books.Read && books.Seen.Warnings == nil {
		p.kit.Skip("skip.warning-count-unseen", p.at(line))
	}
}

func (p *play) expectStatus(line int, name string, wanted []simulator.Status) {
	order := p.OrderNamed(name)
	if order == nil {
		p.kit.Skip("skip.reverse-order-too-early", p.at(line))
		return
	}
	p.kit.Expect(order).To(check.HaveStatus(wanted...))
	if books := story.Books(order.Owner); books.Read && books.Seen.Statuses[order.Order] == nil {
		p.kit.Skip("skip.order-states-unseen", p.at(line))
	}
}
