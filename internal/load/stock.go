package load

import (
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

const (
	// Few orders to a user keep the ledger exact, and let a wrong balance name its order.
	ordersPerUser = 10
	// mostOrders bounds the memory that the audit needs.
	mostOrders = 250_000
	// Set-up gets this long before the load begins, and goes on beside it if that is not enough.
	headStart = 15 * time.Second
	// At a fixed rate, orders are made at most this long before they are needed.
	lookAhead = time.Minute
	// Flat out there is no telling how many are needed, and each that is left over must be closed.
	flatOutAhead = 2000
	// Each order waits for the journal's disk first. Meanwhile so many more users keep the probe busy.
	usersAhead = 40
)

// account is a user and its events.
type account struct {
	played *story.Scenario
	events []*event
}

// stock makes users and pending orders through the probe, ahead of the load.
type stock struct {
	session  *story.Session
	perUser  int
	maxUsers int
	ready    chan *event
	stop     context.CancelFunc
	ended    chan struct{}
	// beside says whether set-up was still going when the load began; waited, how long the load had nothing to send.
	beside bool
	waited time.Duration
	ranOut bool
	// gaveUp says why the load was cut short by a probe that stopped working.
	gaveUp wording.Message

	mu    sync.Mutex
	users int
	// allowance is how many more orders may be made.
	allowance    int
	accounts     []account
	failures     int
	failure      wording.Message
	failingSince time.Time
}

// startStock returns once the load can begin.
func startStock(session *story.Session, options Options, show func(wording.Message)) *stock {
	config := session.Config
	need, ahead := mostOrders+1, flatOutAhead
	if requests := options.requests(config.Rate); requests > 0 {
		need = requests - duplicatesAmong(requests, options.Duplicates)
		ahead = min(need, mostOrders)
		if config.Rate > 0 {
			ahead = int(min(float64(ahead), config.Rate*lookAhead.Seconds()+ordersPerUser))
		}
	}
	s := &stock{
		session: session, perUser: ordersPerUser, maxUsers: options.MaxUsers,
		ready: make(chan *event, ahead), ended: make(chan struct{}), allowance: min(need, mostOrders),
	}
	if s.maxUsers > 0 {
		s.perUser = max(s.perUser, (need-1)/s.maxUsers+1)
	}
	s.perUser = min(s.perUser, session.Amounts.Room())
	if s.maxUsers > 0 {
		s.allowance = min(s.allowance, min(s.maxUsers, mostOrders)*s.perUser)
	}
	total := s.allowance

	ctx, stop := context.WithCancel(session.Context())
	s.stop = stop
	go s.fill(ctx)
	for began := time.Now(); len(s.ready) < ahead || ahead == total; {
		show(wording.Say("load-progress-making", len(s.ready), min(ahead, total)))
		select {
		case <-s.ended:
			return s
		case <-time.After(20 * time.Millisecond):
		}
		if len(s.ready) > 0 && time.Since(began) > min(headStart, options.Duration) {
			break
		}
	}
	s.beside = true
	return s
}

func (s *stock) fill(ctx context.Context) {
	var makers sync.WaitGroup
	var handOver sync.Mutex
	for range s.session.Config.Connections + usersAhead {
		makers.Go(func() {
			for ctx.Err() == nil {
				number, orders := s.reserve()
				if orders == 0 {
					return
				}
				events := s.open(ctx, number, orders)
				// A user's events follow one another, so that they contend for its balance.
				handOver.Lock()
				for _, e := range events {
					e.ready = time.Now()
					select {
					case s.ready <- e:
					case <-ctx.Done():
					}
				}
				handOver.Unlock()
			}
		})
	}
	makers.Wait()
	close(s.ready)
	close(s.ended)
}

// reserve numbers the next user, and says how many orders it gets; 0 if there is to be none.
func (s *stock) reserve() (number, orders int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.maxUsers > 0 && s.users == s.maxUsers || s.broken() {
		return 0, 0
	}
	orders = min(s.perUser, s.allowance)
	s.users, s.allowance = s.users+1, s.allowance-orders
	return s.users, orders
}

func (s *stock) broken() bool {
	return !s.failingSince.IsZero() && time.Since(s.failingSince) > s.session.Config.Deadline
}

// open makes one user with its orders. A user whose set-up failed is left out, since its balance is in doubt.
func (s *stock) open(ctx context.Context, number, orders int) []*event {
	var events []*event
	// The earliest user goes first, so that a slow probe leaves few half made.
	options := story.Options{Name: fmt.Sprint("load ", number), Options: task.Options{Rank: number}}
	played := s.session.Play(options, func(one *story.Scenario) {
		events = nil
		for len(events) < orders && ctx.Err() == nil {
			var e *event
			// A backend may refuse IN orders, or a further pending order.
			if !one.Optionally(func() { e = newEvent(one, len(events)) }) {
				if len(events) > 0 {
					return
				}
				e = newEvent(one, 0)
			}
			events = append(events, e)
		}
	})
	failure := played.Ending().Reason
	if !failure.IsZero() {
		events = nil
		defer pause(ctx, 200*time.Millisecond)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.allowance += orders - len(events)
	switch {
	case failure.IsZero():
		s.accounts, s.failingSince = append(s.accounts, account{played, events}), time.Time{}
	case ctx.Err() == nil:
		s.failures, s.failure = s.failures+1, failure
		if s.failingSince.IsZero() {
			s.failingSince = time.Now()
		}
	}
	return events
}

// newEvent makes the user's nth order. Most are OUT SUCCESS; the last two of each ten are IN.
func newEvent(s *story.Scenario, n int) *event {
	direction, status := simulator.Out, simulator.Success
	switch n % ordersPerUser {
	case ordersPerUser - 2:
		direction = simulator.In
	case ordersPerUser - 1:
		direction, status = simulator.In, simulator.Failed
	}
	order := s.PendingOrder(direction)
	body := story.Generate(s, func(g *simulator.Generator) []byte { return g.Event(order.Order, status).Body() })
	return &event{body: body, order: order, status: status}
}

func (s *stock) next(ctx context.Context, _ time.Time) *event {
	if len(s.ready) == 0 {
		defer func(began time.Time) { s.waited += time.Since(began) }(time.Now())
	}
	select {
	case e, more := <-s.ready:
		s.ranOut = !more
		return e
	case <-ctx.Done():
		return nil
	}
}

// close ends the set-up, and says how it bore on the load.
func (s *stock) close(lasted time.Duration) {
	s.stop()
	<-s.ended
	note := s.session.Note
	switch {
	case s.waited > lasted/50:
		note("load-set-up-slow", int(100*min(s.waited.Seconds()/lasted.Seconds(), 1)))
	case s.beside:
		note("load-set-up-beside")
	}
	if s.failures > 0 {
		note("load-set-up-failed", s.failures, s.failure)
	}
	switch {
	case !s.ranOut || !s.session.Stopped().IsZero():
	case s.broken():
		s.gaveUp = wording.Say("load-out-of-orders", s.failure)
	case s.maxUsers > 0 && s.users >= s.maxUsers:
		note("load-user-cap", s.perUser)
	default:
		note("load-order-cap", mostOrders)
	}
}
