package fuzz

import (
	"context"
	"time"

	"github.com/hookcert/hookcert/internal/engine/history"
	"github.com/hookcert/hookcert/internal/engine/player"
	"github.com/hookcert/hookcert/internal/engine/shrink"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// script is a case of either kind: a history of deliveries, or orders for the partner to start.
type script interface {
	// Traits names what sets the case apart from the plainest one, and Synopsis tells it in one line.
	Traits() []string
	Synopsis() wording.Message
	// Racy says whether it depends on timing by design.
	Racy() bool
	// length counts its steps or its orders.
	length() int
	needs() needs
	// origin is what it showed when it was found, or nil. saved is its file with this origin.
	origin() *history.Origin
	saved(*history.Origin) []byte
	// tell plays it, calling calm once it only waits.
	tell(s *story.Scenario, calm func())
	naming() naming
	// shrink offers the shrinker ever smaller cases.
	shrink(context.Context, *shrinker)
}

// needs is what one play of a case takes.
type needs struct {
	Caps
	// stops means that it takes the receiver or its storage away, and holds that it keeps API calls waiting:
	// with holdsLong, for as long as the partner will wait.
	stops, holds, holdsLong bool
	// depths are those that it reaches beyond the effects.
	depths []reports.Depth
	// patience is the least that a hurried play can wait.
	patience time.Duration
}

// alone says whether the case would disturb the plays beside it.
func (n needs) alone() bool { return n.stops || n.holds }

// deliveries is a history as a script.
type deliveries struct{ *history.Case }

func (c deliveries) length() int { return len(c.Steps) }

func (c deliveries) needs() needs {
	n := needs{
		Caps:  Caps{Requests: 2*c.Requests() + sending.MaxAttempts, Users: len(c.Setup.Users) + 2},
		stops: c.Restarts() || c.Locks(), patience: leastPatience,
	}
	if n.stops {
		n.depths = []reports.Depth{reports.Recovery}
	}
	return n
}

func (c deliveries) origin() *history.Origin { return c.Finding }

func (c deliveries) saved(origin *history.Origin) []byte {
	saved := *c.Case
	saved.Finding = origin
	return saved.Bytes()
}

func (deliveries) naming() naming { return ofHistory }

func (c deliveries) tell(s *story.Scenario, calm func()) {
	p := player.New(s, c.Case)
	if p.Tell() && !s.Failed() {
		calm()
		s.Settle()
		// Behind a lock, a refusal is no fault.
		if !c.Locks() {
			p.Review()
		}
	}
}

func (c deliveries) shrink(ctx context.Context, s *shrinker) {
	step := func(edits []history.Edit, combine bool) bool {
		return improve(ctx, s, &c.Case, func(c *history.Case) script { return deliveries{c} }, edits, combine)
	}
	shrink.History(&c.Case, s.session.Amounts, step, func() bool { return s.tryHarder(c) })
}
