package closing

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/naming"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// mostRefusals is how often the receiver itself may refuse an order's result before it gets no more.
const mostRefusals = 4

// Closer brings the orders of a book to a final state. An order with no result yet fails, which moves no money.
// It succeeds instead if a bad event has used up the key of its FAILED.
type Closer struct {
	Book     *Book
	Run      *task.Run
	Sender   *sender.Sender
	Observer *observer.Observer
	// API is nil unless the Agent API is served.
	API *platform.API
	IDs *naming.Identities
	// Wait is how long closing goes on after the last order has made progress. It is LongWait while requests get
	// no clear answer, as behind a rate limit.
	Wait, LongWait time.Duration
	// Trusts takes a 2xx from before closing for an order's end, with no look at the order.
	Trusts bool
}

// Left is what could not be closed.
type Left struct {
	// Orders holds the numbers of the orders that may be pending.
	Orders []string
	// Users lists those for whom the partner took a start, and never called with its number.
	Users []string
}

// pass is one use of a Closer.
type pass struct {
	Closer
	task *task.Task
	// giveUp ends the pass.
	giveUp func()

	mu        sync.Mutex
	generator *simulator.Generator
	// tries holds what closing itself has sent, by order number.
	tries map[string]try
	// moved is when an order last made progress, and until is the end of any longer wait that an answer called for.
	moved, until time.Time
	// unseen means that closing had a result acknowledged whose effect it could not read.
	unseen bool
	// early means that checks are still to come, which closing must not delay or mislead.
	early bool
}

type try struct {
	accepted bool
	refusals int
}

// Begin sends each open order of these users its result once, and waits for nothing. Close then has less to wait for.
func (c Closer) Begin(ctx context.Context, users []string) {
	// Close must be able to see what came of it.
	if !c.Observer.Offers(probe.ReadOrder) {
		return
	}
	p := c.newPass(ctx)
	defer p.giveUp()
	p.early = true
	p.task.Do(func() {
		p.catchUp(users)
		p.round(c.Book.open(users))
	})
}

func (c Closer) newPass(ctx context.Context) *pass {
	ctx, cancel := context.WithCancel(ctx)
	return &pass{
		Closer: c, task: c.Run.NewTask(task.Options{Context: ctx}), giveUp: cancel,
		tries: map[string]try{}, moved: time.Now(),
	}
}

// Close closes the orders of these users. It sends and reads in rounds, until none is open or none makes progress.
func (c Closer) Close(ctx context.Context, users []string) (left Left) {
	p := c.newPass(ctx)
	defer p.giveUp()
	p.task.Do(func() {
		for range p.task.Poll(task.FirstPoll, task.SlowestPoll/2) {
			due := p.catchUp(users)
			open := c.Book.open(users)
			if !due && p.nothingToAwait(open) {
				break
			}
			// The last round begins after the wait, since one slow answer can use all of that up.
			last := p.overdue(0)
			p.round(open)
			if last && p.overdue(0) {
				break
			}
		}
		// A receiver that confirms an event by a query needs the API for a moment longer.
		if p.unseen && c.API != nil {
			p.task.Pause(min(c.Wait, c.Run.Config.Settle))
		}
	})
	p.catchUp(users)
	for _, e := range c.Book.open(users) {
		left.Orders = append(left.Orders, e.No)
	}
	for _, user := range users {
		if !c.API.UncalledSince(user).IsZero() {
			left.Users = append(left.Users, user)
		}
	}
	return left
}

// catchUp takes in the partner's calls, and says whether a recent start may still lead to one.
func (p *pass) catchUp(users []string) (due bool) {
	if p.API == nil {
		return false
	}
	for _, user := range users {
		p.API.EndFaults(user)
		p.Book.CatchUp(p.API.Server, p.Run.Config.Partner, user)
		due = due || time.Since(p.API.UncalledSince(user)) < p.Run.Config.Deadline
	}
	return due
}

// nothingToAwait says whether no order is open, but for those whose result the receiver has refused for good.
// Only a query can still end one of those, so with the API a partner gets the settle time for it.
func (p *pass) nothingToAwait(open []entry) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, e := range open {
		if tried := p.tries[e.No]; tried.refusals < mostRefusals || tried.accepted || e.acknowledged || e.heard {
			return false
		}
	}
	return len(open) == 0 || p.API == nil || time.Since(p.moved) > p.Run.Config.Settle
}

// overdue says whether nothing has made progress for the wait and the extra time.
func (p *pass) overdue(extra time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return time.Since(p.moved) > p.Wait+extra && time.Since(p.until) > extra
}

func (p *pass) locked(do func()) {
	p.mu.Lock()
	defer p.mu.Unlock()
	do()
}

// round takes each order one step on. A user's orders go in turn, so that a transfer ends before its reverse order.
// It gives up in mid-round on a receiver that only lets requests time out.
func (p *pass) round(open []entry) {
	var group errgroup.Group
	group.SetLimit(max(p.Sender.InFlight(), p.Observer.Slots.Limit()))
	for len(open) > 0 && p.task.Context().Err() == nil {
		end := slices.IndexFunc(open, func(e entry) bool { return e.User != open[0].User })
		if end < 0 {
			end = len(open)
		}
		ofUser := open[:end]
		open = open[end:]
		group.Go(func() error {
			p.task.Do(func() {
				for _, e := range ofUser {
					p.step(e)
					// One whole timeout with no progress is enough.
					if p.overdue(max(0, p.Run.Config.Timeout-p.Wait)) {
						p.giveUp()
					}
				}
			})
			return nil
		})
	}
	_ = group.Wait() // no part fails
}

// step looks at an order that may have ended, and otherwise tells its result.
func (p *pass) step(e entry) {
	var tried try
	p.locked(func() { tried = p.tries[e.No] })
	told := e.acknowledged || e.heard
	if told || tried != (try{}) || e.Unsure || e.failedKeyUsed {
		if p.ended(e, told, tried) {
			p.Book.Close(&e.Order.Order)
			p.locked(func() { p.moved = time.Now() })
			return
		}
	}
	if !tried.accepted && tried.refusals < mostRefusals {
		p.tell(e, tried)
	}
}

// ended says whether the order needs nothing more. Where the probe cannot show it, the partner's word is taken.
func (p *pass) ended(e entry, told bool, tried try) bool {
	if told && p.Trusts {
		return true
	}
	err := probe.ErrNotOffered
	var statuses []simulator.Status
	if p.Observer.Offers(probe.ReadOrder) {
		statuses, err = p.Observer.FindOrder(p.task, e.owner, e.stored())
	}
	switch {
	case err == nil:
		return final(statuses)
	case tried.accepted && !told:
		p.locked(func() { p.unseen = true })
		return true
	}
	return told || e.Unsure && tried.refusals > 0 && errors.Is(err, probe.ErrUnknown)
}

// tell gives the platform's order its result, and sends the webhooks. A wallet order waits for the partner's query.
func (p *pass) tell(e entry, tried try) {
	results := []simulator.Status{cmp.Or(e.Result, simulator.Failed)}
	keptKey := e.Result == simulator.Failed && e.failedKeyTried && tried.refusals >= mostRefusals/2
	if e.Result == "" && e.failedKeyUsed || keptKey {
		results = []simulator.Status{simulator.Success}
	} else if e.Result == simulator.Reversed {
		results = []simulator.Status{simulator.Success, simulator.Reversed}
	}
	if e.ID == 0 {
		e.ID = p.IDs.ID()
	}
	// The platform chooses the amount of an all-out, and never heard of this one.
	if e.Amount.IsZero() {
		e.Amount = p.Run.Config.Amounts.Ample()
	}
	if e.Wallet {
		p.API.AddWalletOrder(&e.Order.Order)
		p.awaitPoller()
	} else {
		p.API.AddOrder(&e.Order.Order)
	}
	for i, result := range results {
		p.API.Announce(simulator.Event{Order: &e.Order.Order, Status: result})
		if e.Wallet || !p.Run.Config.MaySend(e.Partner.Environment) {
			continue
		}
		event := p.event(e, result, tried)
		p.Book.Sending(event)
		answer, own := p.send(sender.Request{Event: event})
		if i == len(results)-1 {
			p.note(e, answer, own)
			if p.early && answer.Accepted() {
				p.Book.Acknowledged(event)
			}
		}
	}
}

// awaitPoller gives a partner that was seen to poll for wallet orders the time for its next query.
func (p *pass) awaitPoller() {
	p.mu.Lock()
	defer p.mu.Unlock()
	until := p.moved.Add(min(4*p.Run.Config.Settle, p.LongWait))
	if p.API != nil && p.API.Polled(true) && until.After(p.until) {
		p.until = until
	}
}

// send says whether the answer is the receiver's own. A 503 or one like a limit's can be, and the order then deserves
// no long wait. That is looked into only while a control gets in, since closing must not wait for a lost receiver.
func (p *pass) send(request sender.Request) (answer sender.Attempt, own bool) {
	if p.early {
		answer = p.Sender.Once(p.task, request)
		if answer.Unclear() {
			p.giveUp()
		}
		return answer, true
	}
	answer = p.Sender.Paced(p.task, request)
	if answer.Status != http.StatusServiceUnavailable && !answer.Blanket || answer.RetryAfter() > 0 {
		return answer, !answer.Unclear()
	}
	control := sender.Request{Event: p.Sender.Control()}
	if control.Event.Fields == nil || !p.Sender.Paced(p.task, control).Accepted() {
		return answer, false
	}
	return p.Sender.Attempt(p.task, request, nil, func(sender.Attempt) {
		if p.overdue(p.LongWait) {
			p.giveUp()
		}
	})
}

// event is a copy of the one that was sent, since another body would be a conflict. That one may have been oddly
// formed, so every other try is a plain one.
func (p *pass) event(e entry, result simulator.Status, tried try) (event simulator.Event) {
	if sent, known := e.sent[result]; known && tried.refusals%2 == 0 {
		return sent
	}
	p.locked(func() {
		if p.generator == nil {
			p.generator = simulator.NewGenerator(p.Run.Config.Seed, "closing", p.Run.Config.Amounts)
		}
		event = p.generator.Event(&e.Order.Order, result)
	})
	return event
}

func (p *pass) note(e entry, answer sender.Attempt, own bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	tried := p.tries[e.No]
	switch {
	// A conflict shows that the receiver has the earlier run's event.
	case answer.Accepted(), e.resumed && answer.Status == http.StatusConflict:
		tried.accepted, p.moved = true, time.Now()
	case !own:
		p.until = p.moved.Add(p.LongWait + min(answer.RetryAfter(), sender.LongestRetryAfter))
	default:
		tried.refusals++
	}
	p.tries[e.No] = tried
}
