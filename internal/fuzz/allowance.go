package fuzz

import (
	"context"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

const (
	// noRoom is why a play is skipped that might go past a cap.
	noRoom = "no-room-in-caps"
	// capReached is why a session stops if retries or fences take it to a cap after all.
	capReached = "cap-reached"
)

// Caps limit what a run does to a shared receiver, controls and shrinking included. Zero is no limit.
type Caps struct {
	// Requests counts deliveries to the webhook, and Users those made through the probe.
	Requests, Users int
}

// allowance keeps a run within its caps. Plays book what they are likely to need, so that
// those that begin can end; whatever would still go past a cap stops the session.
type allowance struct {
	Caps
	session *story.Session

	mu           sync.Mutex
	used, booked Caps
}

func (c Caps) plus(other Caps, times int) Caps {
	return Caps{c.Requests + times*other.Requests, c.Users + times*other.Users}
}

func (c Caps) admits(use Caps) bool {
	return (c.Requests == 0 || use.Requests <= c.Requests) && (c.Users == 0 || use.Users <= c.Users)
}

// fits keeps one delivery back for each open order, since it must be closed even when the cap is reached.
func (a *allowance) fits(use Caps) bool {
	return a.admits(a.used.plus(use, 1).plus(Caps{Requests: a.session.Orders.Count()}, 1))
}

// book returns nil if what a case needs may not fit.
func (a *allowance) book(need Caps) (release func()) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.fits(a.booked.plus(need, 1)) {
		return nil
	}
	a.booked = a.booked.plus(need, 1)
	return func() {
		a.mu.Lock()
		defer a.mu.Unlock()
		a.booked = a.booked.plus(need, -1)
	}
}

// spend says whether there was room.
func (a *allowance) spend(use Caps) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if !a.fits(use) {
		a.session.Stop(wording.Say(capReached))
		return false
	}
	a.used = a.used.plus(use, 1)
	return true
}

// countRequest runs before a request is sent, which a stopped session does not do.
func (a *allowance) countRequest(simulator.Request) { a.spend(Caps{Requests: 1}) }

func (a *allowance) guard(p probe.Probe) probe.Probe {
	if p == nil || a.Users == 0 {
		return p
	}
	return cappedProbe{p, a}
}

type cappedProbe struct {
	probe.Probe
	allowance *allowance
}

func (p cappedProbe) Start(ctx context.Context, start probe.Start) error {
	return start.Run(ctx, p.Probe)
}

// LockUser is called only if the probe offers it.
func (p cappedProbe) LockUser(ctx context.Context, user probe.User, o optional.LockOptions) (optional.Lock, error) {
	return optional.LockerOf(p.Probe).LockUser(ctx, user, o)
}

func (p cappedProbe) Offers(operation probe.Operation) bool {
	if operation == optional.LockUser {
		return optional.LockerOf(p.Probe) != nil
	}
	return p.Probe.Offers(operation)
}

func (p cappedProbe) CreateUser(ctx context.Context, user probe.User, balance decimal.Decimal) (probe.User, error) {
	if !p.allowance.spend(Caps{Users: 1}) {
		return probe.User{}, context.Canceled
	}
	return p.Probe.CreateUser(ctx, user, balance)
}
