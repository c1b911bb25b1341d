// Package agentapi serves the Agent API, which a partner calls to move money, with faults that can be
// aimed at one order. It opens no connection itself: webhooks go to Options.Notify.
package agentapi

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/shopspring/decimal"
	"golang.org/x/time/rate"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/naming"
	"github.com/hookcert/hookcert/simulator"
)

// Options configures a Server. Only Partner and Secret are required.
type Options struct {
	// Partner gives the code and the id. An order's environment is that of the call that made it.
	Partner simulator.Partner
	Secret  string
	Seed    int64
	// Funds is each new user's balance in each environment; nil means a million.
	Funds *decimal.Decimal
	// Margin is the partner's own deposit in each environment at the start; nil means a billion.
	Margin *decimal.Decimal
	// MaxHang is how long Hang lasts at most; 0 means the constant MaxHang.
	MaxHang time.Duration
	// BindOnSight binds an unknown agentUserId where the platform would refuse it.
	BindOnSight bool
	// Unaimed chooses the fault of each new order that none was aimed at. It must not call the Server.
	Unaimed func() Fault
	// Notify is given each webhook, in a goroutine of its own. Close cancels ctx.
	Notify func(ctx context.Context, event simulator.Event)
	// OnCall is given each call once it has ended.
	OnCall func(Call)
}

// Server is the platform's side of the API. It is an http.Handler, and safe for concurrent use.
type Server struct {
	options  Options
	redactor *credentials.Redactor
	ids      *naming.Identities
	now      func() time.Time
	ctx      context.Context
	cancel   context.CancelFunc
	notices  sync.WaitGroup

	mu            sync.Mutex
	generator     *simulator.Generator
	users         map[string]*user
	platformUsers map[string]*user
	orders        map[string]*order
	unmade        map[string]unmade
	guests        guests
	nonces        nonces
	// deposits holds the change of the partner's own account in each environment.
	deposits   map[string]decimal.Decimal
	quota      *rate.Limiter
	orderCount int
}

// OrderState is an order as the platform has it.
type OrderState struct {
	Order  *simulator.Order
	Status simulator.Status
	// Wallet marks a wallet transfer: In is PARTNER_TO_FUNDING, and Out is FUNDING_TO_PARTNER. It has no webhook.
	Wallet bool
}

// New returns a platform with no users. Close it when done.
func New(options Options) *Server {
	ctx, cancel := context.WithCancel(context.Background())
	if options.Funds == nil {
		options.Funds = new(decimal.NewFromInt(1_000_000))
	}
	options.Margin = cmp.Or(options.Margin, new(decimal.NewFromInt(1_000_000_000)))
	options.MaxHang = cmp.Or(options.MaxHang, MaxHang)
	return &Server{
		options:       options,
		redactor:      credentials.NewRedactor(options.Secret),
		ids:           naming.NewIdentities(),
		now:           time.Now,
		ctx:           ctx,
		cancel:        cancel,
		generator:     simulator.NewGenerator(options.Seed, "agent api", simulator.DefaultAmounts()),
		users:         map[string]*user{},
		platformUsers: map[string]*user{},
		orders:        map[string]*order{},
		unmade:        map[string]unmade{},
		guests:        guests{calls: map[callKind][]record{}},
		deposits:      map[string]decimal.Decimal{},
		quota:         rate.NewLimiter(perpetualRate, perpetualBurst),
	}
}

// Close ends hanging and held calls and waits for every Notify to return. No webhook follows it.
func (s *Server) Close() {
	s.mu.Lock()
	s.cancel()
	s.mu.Unlock()
	s.notices.Wait()
}

// AddUser binds a user whose orders never fail for want of funds or margin, and who is kept until Forget.
func (s *Server) AddUser(u simulator.User) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.addUser(u).added = true
}

// PlatformUserID returns the id that a user is bound to, or "".
func (s *Server) PlatformUserID(agentUserID string) (id string) {
	s.withUser(agentUserID, func(u *user) { id = u.PlatformUserID })
	return id
}

// AddOrder stores a transfer or a reverse order as PROCESSING, and binds its user. It sends no webhook.
func (s *Server) AddOrder(o *simulator.Order) { s.add(newOrder(nil, o)) }

// AddWalletOrder is AddOrder for a wallet transfer that moves the partner's money. It leaves any other out.
func (s *Server) AddWalletOrder(o *simulator.Order) {
	for _, way := range walletDirections {
		if way.partner != "" && way.partner == o.Direction {
			s.add(&order{Order: o, from: way.from, to: way.to, spelled: o.Amount.String()})
		}
	}
}

func (s *Server) add(o *order) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.orders[o.No] == nil {
		o.owner = s.addUser(o.User)
		o.owner.added = true
		s.addOrder(o)
	}
}

// SetStatus keeps an order in step with a genuine event, in any order of arrival. It sends no webhook.
func (s *Server) SetStatus(orderNo string, status simulator.Status) { s.SetResult(orderNo, status, "") }

// SetResult is SetStatus with the event's failReason. Queries give that too, as the platform's do, so a text that
// breaks the receiver reaches its poller as well.
func (s *Server) SetResult(orderNo string, status simulator.Status, failReason string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	o := s.orders[orderNo]
	if o == nil {
		return
	}
	before := o.status
	o.silent = false
	s.advance(o, status)
	if o.status != before {
		o.failure.reason = cmp.Or(failReason, o.failure.reason)
	}
}

// Settle ends an order as Success, Failed or Dead and sends its webhook. An order that is already
// final stays as it is, and its webhook is sent, with the same body if it was sent before.
// Settle reports whether it knows the order.
func (s *Server) Settle(orderNo string, status simulator.Status) bool {
	s.mu.Lock()
	o := s.orders[orderNo]
	var events []simulator.Event
	if o != nil {
		s.advance(o, status)
		events = s.webhooks(o)
	}
	s.mu.Unlock()
	s.notify(events)
	return o != nil
}

// Forget drops a user with its orders and calls, and lets its held calls go.
func (s *Server) Forget(agentUserID string) { s.withUser(agentUserID, s.forget) }

func (s *Server) forget(u *user) {
	for _, o := range u.orders {
		delete(s.orders, o.No)
	}
	for _, call := range u.calls {
		s.forgetUnmade(call)
	}
	u.orders, u.calls = nil, nil
	u.endSchedule()
	delete(s.users, u.AgentUserID)
	delete(s.platformUsers, u.PlatformUserID)
}

// withUser runs do under the lock, if the user is bound.
func (s *Server) withUser(agentUserID string, do func(*user)) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if u := s.users[agentUserID]; u != nil {
		do(u)
	}
}

// Orders returns the user's orders, oldest first, less those between its own two platform accounts.
func (s *Server) Orders(agentUserID string) []OrderState {
	s.mu.Lock()
	defer s.mu.Unlock()
	var states []OrderState
	if u := s.users[agentUserID]; u != nil {
		for _, o := range u.orders {
			if o.movesPartnersMoney() {
				states = append(states, OrderState{o.Order, o.status, o.wallet()})
			}
		}
	}
	return states
}

// Calls returns the calls about the user, refused ones included, oldest first. A list-orders call stands
// once for each of the user's orders that it showed. Equal polls are folded into one. Of each kind of call
// 1,000 are kept, so that a flood of one kind pushes out no other: for a user of AddUser the first 500 and
// the latest 500, and for all other users together the latest.
func (s *Server) Calls(agentUserID string) []Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	var calls []Call
	if u := s.users[agentUserID]; u != nil {
		for _, call := range u.calls {
			calls = append(calls, *call)
		}
	}
	return calls
}

// notify hands the events over, and returns a channel that gets one value as each Notify returns.
func (s *Server) notify(events []simulator.Event) <-chan struct{} {
	done := make(chan struct{}, len(events))
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, event := range events {
		if s.options.Notify == nil || s.ctx.Err() != nil {
			done <- struct{}{}
			continue
		}
		s.notices.Go(func() {
			s.options.Notify(s.ctx, event)
			done <- struct{}{}
		})
	}
	return done
}
