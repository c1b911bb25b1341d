// Package closing keeps the orders that a run has caused, and brings them to a final state as the platform would.
// An order that stays pending is a danger: the partner's poller sends it again once the real platform is back.
package closing

import (
	"maps"
	"slices"
	"sync"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// Order is an order that was not yet seen in a final state. Its exported fields are all that closing it needs.
type Order struct {
	simulator.Order
	// Saved is what the probe wants back in calls about the order.
	Saved probe.Saved
	// Wallet orders have no webhook.
	Wallet bool
	// Unsure means that the order was asked for, and that no reply said whether it was made.
	Unsure bool
	// Result is the one that the platform has given out, if any. After REVERSED it is that.
	Result simulator.Status

	// sent holds the latest event of each status, since a copy must have the same body.
	sent map[simulator.Status]simulator.Event
	// acknowledged means that a result got a 2xx, and heard that a reply of the API told one.
	acknowledged, heard bool
	// resumed means that an earlier run may have sent the result, in an event that is not known.
	resumed bool
	// failedKeyTried means that a bad event came under the key of this order's FAILED.
	// failedKeyUsed means that it got a 2xx.
	failedKeyTried, failedKeyUsed bool
}

// account is one of the run's users.
type account struct {
	user probe.User
	open []*Order
	// closed holds the numbers that need nothing more, so that a late call does not open them again.
	closed []string
}

// Book holds a run's open orders. It is safe for concurrent use, and a nil Book holds nothing.
type Book struct {
	// OnOpen is told of an order before it is made, or as soon as it is known.
	// It is told again when it gets or takes a Result. OnClose is told when an order needs nothing more.
	// Neither may call the Book.
	OnOpen, OnClose func(probe.User, Order)

	mu       sync.Mutex
	accounts map[string]*account
	count    int
}

// NewBook returns an empty book.
func NewBook() *Book {
	none := func(probe.User, Order) {}
	return &Book{OnOpen: none, OnClose: none, accounts: map[string]*account{}}
}

// AddUser makes the user's orders the run's to close.
func (b *Book) AddUser(user probe.User) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.accounts[user.AgentUserID] == nil {
		b.accounts[user.AgentUserID] = &account{user: user}
	}
}

// ForgetUser drops a user that has no open order, and says whether it is gone.
func (b *Book) ForgetUser(agentUserID string) bool {
	gone := true
	b.with(agentUserID, func(a *account) {
		gone = len(a.open) == 0
		if gone {
			delete(b.accounts, agentUserID)
		}
	})
	return gone
}

// Users lists the run's users.
func (b *Book) Users() []string {
	if b == nil {
		return nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Sorted(maps.Keys(b.accounts))
}

// Count says how many orders are open.
func (b *Book) Count() int {
	if b == nil {
		return 0
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.count
}

// Awaits says whether the user has an order of whose result the partner has had no word.
func (b *Book) Awaits(agentUserID string) bool {
	return slices.ContainsFunc(b.open([]string{agentUserID}), func(e entry) bool { return !e.acknowledged && !e.heard })
}

// User returns one of the run's users.
func (b *Book) User(agentUserID string) (user probe.User) {
	b.with(agentUserID, func(a *account) { user = a.user })
	return user
}

// with runs do under the lock, if the user is the run's.
func (b *Book) with(agentUserID string, do func(*account)) {
	if b == nil {
		return
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if a := b.accounts[agentUserID]; a != nil {
		do(a)
	}
}

func (a *account) find(orderNo string) *Order {
	if i := slices.IndexFunc(a.open, func(o *Order) bool { return o.No == orderNo }); i >= 0 {
		return a.open[i]
	}
	return nil
}

func (a *account) knows(orderNo string) bool {
	return a.find(orderNo) != nil || slices.Contains(a.closed, orderNo)
}

// Knows says whether the order has been entered, whether or not it is still open.
func (b *Book) Knows(order *simulator.Order) (known bool) {
	b.with(order.User.AgentUserID, func(a *account) { known = a.knows(order.No) })
	return known
}

// Open enters an order of one of the run's users, in place of any with the same number.
func (b *Book) Open(order Order) {
	b.with(order.User.AgentUserID, func(a *account) {
		if known := a.find(order.No); known != nil {
			*known = order
		} else {
			a.open = append(a.open, &order)
			b.count++
		}
		b.OnOpen(a.user, order)
	})
}

// Close notes that an order needs nothing more: it was seen in a final state, or was never made.
func (b *Book) Close(order *simulator.Order) {
	b.with(order.User.AgentUserID, func(a *account) {
		if known := a.find(order.No); known != nil {
			a.open = slices.DeleteFunc(a.open, func(o *Order) bool { return o == known })
			a.closed = append(a.closed, order.No)
			b.count--
			b.OnClose(a.user, *known)
		}
	})
}

// Read takes in what read-order has shown of an order.
func (b *Book) Read(order *simulator.Order, statuses []simulator.Status) {
	if final(statuses) {
		b.Close(order)
	}
}

// final says whether a reading cannot mean that the order is still open.
func final(statuses []simulator.Status) bool {
	return !slices.Contains(statuses, simulator.Processing) && slices.ContainsFunc(statuses, isResult)
}

func isResult(status simulator.Status) bool {
	return status == simulator.Success || status == simulator.Failed || status == simulator.Reversed
}

// Sending notes a genuine event that is about to be sent, since closing must not contradict it.
func (b *Book) Sending(event simulator.Event) {
	if event.Order == nil || !isResult(event.Status) {
		return
	}
	b.with(event.Order.User.AgentUserID, func(a *account) {
		if o := a.find(event.Order.No); o != nil && event.Fields != nil {
			// Closing reads the map without the lock, so it is never changed in place.
			sent := map[simulator.Status]simulator.Event{}
			maps.Copy(sent, o.sent)
			sent[event.Status], o.sent = event, sent
		}
		b.decide(a, event.Order, event.Status)
	})
}

// decide gives an order its result. A reversal is the result of two orders.
func (b *Book) decide(a *account, order *simulator.Order, result simulator.Status) {
	set := func(o *Order, result simulator.Status) {
		if o != nil && o.Result != result && (o.Result == "" || result == simulator.Reversed) {
			o.Result = result
			b.OnOpen(a.user, *o)
		}
	}
	set(a.find(order.No), result)
	if order.Original != nil && result == simulator.Success {
		set(a.find(order.Original.No), simulator.Reversed)
	}
	if result != simulator.Reversed {
		return
	}
	for _, o := range slices.Backward(a.open) {
		if o.Original != nil && o.Original.No == order.No && o.Result != simulator.Failed {
			set(o, simulator.Success)
			return
		}
	}
}

// Acknowledged notes that a genuine event got a 2xx.
func (b *Book) Acknowledged(event simulator.Event) {
	if event.Order == nil || !isResult(event.Status) {
		return
	}
	b.with(event.Order.User.AgentUserID, func(a *account) {
		if o := a.find(event.Order.No); o != nil && !o.acknowledged {
			o.acknowledged = true
			b.OnOpen(a.user, *o)
		}
	})
}

// SentBadEvent notes a signed bad event, which may have used up its key. A queue stores it before it looks.
func (b *Book) SentBadEvent(event simulator.Event, accepted bool) {
	if event.Order == nil || event.Status != simulator.Failed {
		return
	}
	b.with(event.Order.User.AgentUserID, func(a *account) {
		if o := a.find(event.Order.No); o != nil {
			o.failedKeyTried, o.failedKeyUsed = true, o.failedKeyUsed || accepted
		}
	})
}

// entry is a copy of an open order, with its user.
type entry struct {
	Order
	owner probe.User
}

// open lists the open orders of these users, oldest first for each.
func (b *Book) open(users []string) (entries []entry) {
	for _, user := range users {
		b.with(user, func(a *account) {
			for _, o := range a.open {
				entries = append(entries, entry{*o, a.user})
			}
		})
	}
	return entries
}

// stored is the order as the probe knows it.
func (e entry) stored() probe.Order {
	stored := probe.Order{No: e.No, Direction: e.Direction, AllOut: e.AllOut, Amount: e.Amount, Saved: e.Saved}
	if e.Original != nil {
		stored.Original = &probe.Order{No: e.Original.No, Direction: e.Direction, AllOut: e.AllOut, Amount: e.Amount}
	}
	return stored
}
