package loop

import (
	"cmp"
	"slices"
	"sync"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// CodeNeedsStart is why a story is skipped whose start operation is not offered.
const CodeNeedsStart = "needs-start"

const codeDeclined = "start-declined"

// offers is what the controls of the loop have shown: which kinds the partner starts, and what it holds for them.
type offers struct {
	tried sync.Once
	// endings says why a kind cannot be played, if it cannot.
	endings map[Kind]task.Ending

	mu   sync.Mutex
	seen map[Kind]ledger.Hold
}

func offersOf(session *story.Session) *offers { return story.Shared[offers](session) }

// holds lists what an order may have done to its user while it is pending.
func (o *offers) holds(direction simulator.Direction, wallet bool) []ledger.Hold {
	usual, kind := ledger.UsualHolds(direction), In
	if wallet {
		kind = WalletIn
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	// A debit with nothing held is a hold only at a partner that was seen to hold that way. Elsewhere it is a booking.
	if seen, known := o.seen[kind]; known && seen != (ledger.Hold{Balance: -1}) {
		return slices.DeleteFunc(usual, func(h ledger.Hold) bool { return h == ledger.Hold{Balance: -1} })
	}
	return usual
}

// Offered returns those of the kinds that the partner starts, and ends the story if there are none.
// The first call in a run finds that out, with one plain order of each kind.
func Offered(s *story.Scenario, kinds ...Kind) []Kind {
	session := s.Session
	if session.API == nil {
		s.Skip("needs-api-and-start", kinds[0].Operation())
	}
	supply.NeedOwnUsers(s)
	if session.Receiver.WalletOnly && !slices.ContainsFunc(kinds, Kind.Wallet) {
		s.Skip(supply.CodeWalletOnly)
	}
	o := offersOf(session)
	o.tried.Do(func() { o.try(session) })
	// Any other order may hold up the partner's workers.
	story.AwaitTurn(s)
	s.StopOn(s.Context().Err())
	offered := slices.DeleteFunc(slices.Clone(kinds), func(kind Kind) bool { return o.endings[kind].Early() })
	if len(offered) == 0 {
		// What went wrong says more than what is not offered.
		at := max(0, slices.IndexFunc(kinds, func(kind Kind) bool { return o.endings[kind].Status == reports.Inconclusive }))
		o.endings[kinds[at]].Raise()
	}
	for _, kind := range kinds {
		if !slices.Contains(offered, kind) {
			s.Remark(wording.Say("kind-not-tried", kind))
		}
	}
	return offered
}

// firstKinds puts those first that risk the least.
var firstKinds = []Kind{Out, In, WalletOut, WalletIn, ReverseIn, ReverseOut, AllOut}

func (o *offers) try(session *story.Session) {
	o.seen = map[Kind]ledger.Hold{}
	endings := make([]task.Ending, len(Kinds))
	var all sync.WaitGroup
	for _, kind := range firstKinds {
		i, played := slices.Index(Kinds, kind), make(chan struct{})
		all.Go(func() {
			defer close(played)
			endings[i] = session.PlayUrgent("first "+string(kind), func(s *story.Scenario) { o.tryKind(s, kind) }).Ending()
			endings[i].Again = false
		})
		// The starts go one at a time until a call has come, since they may be going to the real platform.
		select {
		case <-played:
		case <-session.API.Reached():
		}
	}
	all.Wait()
	o.endings = map[Kind]task.Ending{}
	for i, kind := range Kinds {
		// A fault that the control met is for the checks to name.
		if endings[i].Status != reports.Fail {
			o.endings[kind] = endings[i]
		}
		// The checks go on with the other kinds, and may pass.
		missed := endings[i].Reason.Code == codeDeclined || endings[i].Status == reports.Inconclusive
		if missed && slices.ContainsFunc(endings, func(e task.Ending) bool { return !e.Early() }) {
			session.Note("kind-declined", kind, endings[i].Reason)
		}
	}
}

func (o *offers) tryKind(s *story.Scenario, kind Kind) {
	if !s.Session.Observer.Offers(kind.Operation()) {
		s.Skip(CodeNeedsStart, kind.Operation())
	}
	u := NewUser(s, s.Session.Amounts.Opening())
	t := u.Plan(Plan{Kind: kind, Call: Processing, News: AtOnce})
	if t.original != nil {
		t.original.Begin()
		t.original.Need()
		t.original.Finish()
		// Wrong money is for the checks to report, so here it is enough that the transfer was taken in.
		s.Retry()
		s.Until(s.SettleTime(), task.SlowestPoll, func() bool {
			seen, _ := story.Observe(u.User)
			return !seen.Balance.IsZero()
		})
		story.LetWorkerTry(s)
	}
	t.Begin()
	t.Need()
	t.started.AwaitHandled()
	orders := u.catchUp()
	if len(orders) > 0 && (kind == In || kind == WalletIn) {
		hold, _ := story.ReadHold(orders[0].Order, true)
		o.mu.Lock()
		o.seen[kind] = hold
		o.mu.Unlock()
	}
	t.Finish()
	if !kind.Wallet() {
		u.needOwnWebhooksApplied()
	}
}

// needOwnWebhooksApplied skips the stories for a partner whose calls make orders in another environment than the
// run's, if it turns their webhooks away. That is right of a receiver that serves only the run's.
func (u *User) needOwnWebhooksApplied() {
	s, environment := u.s, u.s.Run.Config.Partner.Environment
	s.Retry()
	for _, o := range u.catchUp() {
		made := cmp.Or(o.Partner.Environment, environment)
		if made == environment {
			continue
		}
		if !s.Await() || slices.ContainsFunc(s.Deliveries(), func(d *story.Delivery) bool { return !d.Last.Accepted() }) {
			s.Skip("own-webhooks-not-applied", made, environment, made)
		}
		s.Run.Note("other-environment-orders", environment, made, made)
	}
}
