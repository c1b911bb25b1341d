package cleanup

import (
	"slices"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/closing"
	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/wording"
)

// orders is what the journal says may be pending.
type orders struct {
	*cleanup
	// known holds the numbers in the journal. started lists the users whose order has yet to show its number in a call.
	known   map[string]bool
	started []string
	// unnumbered holds the user of each order whose number nothing will tell, by the number that hookcert offered.
	unnumbered map[string]string
}

// loadOrders enters the journal's orders in the session's book, and serves the API about them as the run did.
func (c *cleanup) loadOrders() *orders {
	o := &orders{cleanup: c, known: map[string]bool{}, unnumbered: map[string]string{}}
	session := c.session
	if session.Orders == nil {
		return o
	}
	var loaded []closing.Order
	var problem wording.Message
	for _, no := range c.journal.Names(leftovers.Order) {
		var stored closing.Stored
		o.known[no] = c.journal.Value(leftovers.Order, no, &stored)
		switch owner, order, err := stored.Load(c.journal, c.config.Partner); {
		case err != nil:
			problem = wording.Say("cleanup.other-secret")
		case stored.Unnumbered:
			o.unnumbered[no] = owner.AgentUserID
		case o.known[no]:
			session.Orders.AddUser(owner)
			loaded = append(loaded, order)
		}
	}
	for _, name := range c.journal.Names(leftovers.Start) {
		var stored leftovers.StoredUser
		c.journal.Value(leftovers.Start, name, &stored)
		if user, err := c.journal.LoadUser(stored); err == nil {
			session.Orders.AddUser(user)
			o.started = append(o.started, name)
		}
	}
	c.say(problem)
	// A transfer must end before its reverse order.
	slices.SortStableFunc(loaded, func(a, b closing.Order) int { return rank(a) - rank(b) })
	for _, order := range loaded {
		session.Orders.Open(order)
	}
	o.serve(loaded)
	return o
}

func rank(order closing.Order) int {
	if order.Original != nil {
		return 1
	}
	return 0
}

func (o *orders) serve(loaded []closing.Order) {
	session := o.session
	if o.config.APIListen == "" {
		return
	}
	api, err := platform.Serve(session.Run, session.Observer, func(server *agentapi.Server, call agentapi.Call) {
		session.Orders.CatchUp(server, o.config.Partner, call.AgentUserID)
	})
	if err != nil {
		o.say(wording.Say("api-not-served", err))
		return
	}
	session.API = api
	for _, name := range session.Orders.Users() {
		api.AddUser(session.Orders.User(name).User)
		api.EndFaults(name)
	}
	for _, order := range loaded {
		if order.ID != 0 && !order.Wallet {
			api.AddOrder(&order.Order)
			api.SetStatus(order.No, order.Result)
		}
	}
}

func (o *orders) close() {
	session := o.session
	if !o.has(leftovers.Order) && !o.has(leftovers.Start) {
		return
	}
	if session.Orders == nil {
		o.say(wording.Say("cleanup.needs", "--probe"))
		return
	}
	// A poller may take a while to come back to an order.
	closer := session.Closer()
	closer.Wait, closer.LongWait = o.config.Deadline, session.Patience()
	closer.Close(session.Context(), session.Orders.Users())
	untraced := o.awaitStarts(func() { closer.Close(session.Context(), o.started) })

	var closed []string
	left := o.journal.Names(leftovers.Order)
	for no := range o.known {
		if _, stays := slices.BinarySearch(left, no); !stays {
			closed = append(closed, no)
		}
	}
	slices.Sort(closed)
	o.tellDone(leftovers.Order, closed...)
	for no, user := range o.unnumbered {
		untraced = append(untraced, user)
		o.journal.Done(leftovers.Order, no)
	}
	slices.Sort(untraced)
	if len(untraced) > 0 {
		named := leftovers.Describe(leftovers.Start, slices.Compact(untraced), every)
		o.fail(wording.Say("cleanup.untraced-orders", named))
	}
}

// awaitStarts gives the partner the deadline to call about the orders that it was asked to start, and has them closed.
// It returns the users for whom no call came. A start that never reached the partner looks the same.
func (o *orders) awaitStarts(closeNew func()) (silent []string) {
	api := o.session.API
	if len(o.started) == 0 {
		return nil
	} else if api == nil {
		o.say(wording.Say("cleanup.needs", "--api-listen"))
		return nil
	}
	called := func(user string) bool {
		return slices.ContainsFunc(api.Calls(user), func(c agentapi.Call) bool {
			return c.MakesOrder() && !o.known[c.OrderNo]
		})
	}
	o.until(o.config.Deadline, func() bool {
		for _, user := range o.started {
			api.EndFaults(user)
		}
		silent = slices.DeleteFunc(slices.Clone(o.started), called)
		return len(silent) == 0
	})
	closeNew()
	for _, user := range o.started {
		for _, call := range slices.DeleteFunc(api.Calls(user), func(c agentapi.Call) bool { return !c.MakesOrder() }) {
			o.known[call.OrderNo] = true
		}
		o.journal.Done(leftovers.Start, user)
	}
	return silent
}

func (c *cleanup) ownersOfOrders() (owners []string) {
	for _, no := range c.journal.Names(leftovers.Order) {
		var stored closing.Stored
		c.journal.Value(leftovers.Order, no, &stored)
		owners = append(owners, stored.User.AgentUserID)
	}
	return owners
}
