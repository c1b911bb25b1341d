package optional

import (
	"context"

	"github.com/hookcert/hookcert/internal/relayapi"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// LockUser locks the row that holds a user's money. Only a Locker has it.
const LockUser probe.Operation = "lock-user"

// Locker is a Probe that can stop the receiver at its write to a user's money.
type Locker interface {
	// LockUser locks the user's row. The lock outlives ctx. The database ends it by itself if it is left unused
	// for ten seconds. ErrBusy means that someone else has the row.
	LockUser(ctx context.Context, user probe.User, options LockOptions) (Lock, error)
}

// LockerOf returns the probe as a Locker if it offers lock-user, or else nil.
func LockerOf(p probe.Probe) Locker {
	if locker, ok := p.(Locker); ok && p.Offers(LockUser) {
		return locker
	}
	return nil
}

// LockOptions say what a lock is taken for.
type LockOptions struct {
	// ForDeadlock prepares for Lock.Deadlock. Such a lock may let more of the receiver's statements pass.
	ForDeadlock bool
}

// Lock is a user's row while it is locked. It is for one goroutine.
// After an error it may be lost, and must be released.
//
// Some databases can be asked who waits only now and then. So Waiters, Cancel and Disconnect may find nobody
// although somebody waits, and are meant to be polled.
type Lock interface {
	// Waiters lists the connections that wait behind the lock, or behind one that does.
	Waiters(ctx context.Context) ([]Waiter, error)
	// Cancel makes each statement fail that waits directly behind the lock, and lists those.
	Cancel(ctx context.Context) ([]Waiter, error)
	// Disconnect ends each connection that waits directly behind the lock, and lists those.
	Disconnect(ctx context.Context) ([]Waiter, error)
	// Requeue lets those pass that wait now, and queues for the row behind them. PostgreSQL keeps no queue for
	// a row that was just written, so there a very quick transaction may still come between.
	Requeue(ctx context.Context) error
	// Deadlock closes a cycle of locks around the statement that waits, and says whether that ended it.
	// The cycle runs through the row of spare, a further test user who serves only once.
	Deadlock(ctx context.Context, spare probe.User) (bool, error)
	// Missing lists the rights that the database account is known to lack by now.
	Missing() []MissingRight
	// Release lets go. It may be called again.
	Release()
}

// Waiter is a connection that waits for a lock.
type Waiter struct {
	// Statement is empty if the database does not show it. It may hold secrets.
	Statement string
}

// MissingRight is the error of a database account that may not do something.
type MissingRight struct {
	// Grant is the statement that gives the right. It is empty behind a relay, since it names the account.
	Grant string
}

// Message names the statement.
func (m MissingRight) Message() wording.Message {
	if m.Grant == "" {
		return relayapi.NoRight.Message()
	}
	return wording.Say("lock.needs-right", m.Grant)
}

func (m MissingRight) Error() string { return m.Message().String() }
