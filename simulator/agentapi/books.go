package agentapi

import (
	"hash/fnv"
	"strconv"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/simulator"
)

type user struct {
	simulator.User
	ample bool
	// moved is the change of the balance in each environment, and version counts the changes.
	moved   map[string]decimal.Decimal
	version int64
	aimed   *Fault
	orders  []*order
	lost    []string
	calls   []*Call
}

type order struct {
	*simulator.Order
	owner              *user
	position           int
	status             simulator.Status
	failReason         string
	created, completed time.Time
	// event tells the status. It is kept, since every copy of a webhook has the same body.
	event *simulator.Event
}

func (s *Server) addUser(identity simulator.User) *user {
	u := s.users[identity.AgentUserID]
	if u == nil {
		u = &user{User: identity, moved: map[string]decimal.Decimal{}}
		s.users[u.AgentUserID], s.platformUsers[u.PlatformUserID] = u, u
	}
	return u
}

// bindUser derives a new platformUserId from the name, so a partner's stored ids outlive a restart.
func (s *Server) bindUser(agentUserID string) *user {
	hash := fnv.New64a()
	hash.Write([]byte(agentUserID))
	for n := hash.Sum64(); s.users[agentUserID] == nil; n++ {
		if id := strconv.FormatUint(1e9+n%9e9, 10); s.platformUsers[id] == nil {
			s.addUser(simulator.User{AgentUserID: agentUserID, PlatformUserID: id})
		}
	}
	return s.users[agentUserID]
}

func (s *Server) balance(u *user, environment string) decimal.Decimal {
	return decimal.Max(decimal.Zero, s.options.Funds.Add(u.moved[environment]))
}

// covers says whether the user can pay for the order's success.
func (s *Server) covers(u *user, o *simulator.Order) bool {
	return u.ample || !o.Net().GreaterThan(s.balance(u, o.Partner.Environment))
}

func (s *Server) addOrder(owner *user, made *simulator.Order) *order {
	s.orderCount++
	o := &order{Order: made, owner: owner, position: s.orderCount, status: simulator.Processing, created: s.now()}
	s.orders[o.No], owner.orders = o, append(owner.orders, o)
	s.book(o, o.moved())
	return o
}

// moved is what the order has done to the user's balance on the platform. Money on its way out is held
// from the start. A reverse order acts through its original.
func (o *order) moved() decimal.Decimal {
	pending := o.status == simulator.Processing || o.status == simulator.Dead
	if o.Original == nil && (o.status == simulator.Success || pending && o.Direction == simulator.Out) {
		return o.Net().Neg()
	}
	return decimal.Zero
}

func (s *Server) book(o *order, change decimal.Decimal) {
	if !change.IsZero() {
		o.owner.moved[o.Partner.Environment] = o.owner.moved[o.Partner.Environment].Add(change)
		o.owner.version++
		s.deposit = s.deposit.Sub(change)
	}
}

// finality orders the statuses; an order only ever moves up.
var finality = map[simulator.Status]int{simulator.Dead: 1, simulator.Success: 2, simulator.Failed: 2, simulator.Reversed: 3}

func (s *Server) advance(o *order, status simulator.Status) {
	if finality[status] <= finality[o.status] {
		return
	}
	before := o.moved()
	o.status, o.completed, o.event = status, s.now(), nil
	o.failReason = map[simulator.Status]string{simulator.Failed: "rejected by the trading core", simulator.Dead: "order dead"}[status]
	s.book(o, o.moved().Sub(before))
	if original := s.undone(o); original != nil {
		s.advance(original, simulator.Reversed)
	}
}

// undone is the transfer that the order has reversed, if any.
func (s *Server) undone(o *order) *order {
	if o.Original == nil || o.status != simulator.Success {
		return nil
	}
	return s.orders[o.Original.No]
}

// webhooks returns the events that tell the order's present status.
func (s *Server) webhooks(o *order) []simulator.Event {
	if o.status == simulator.Processing {
		return nil
	}
	if o.event == nil {
		event := s.generator.Event(o.Order, o.status).With("failReason", o.failReason).With("completedAt", formatTime(o.completed))
		if o.status == simulator.Failed {
			event = event.With("rejectMessage", o.failReason)
		}
		o.event = &event
	}
	events := []simulator.Event{*o.event}
	if original := s.undone(o); original != nil {
		events = append(events, s.webhooks(original)...)
	}
	return events
}

func formatTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format(time.RFC3339)
}
