package mapping

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/phrased"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

var _ optional.Locker = (*Probe)(nil)

// lock is a holder, and the way to those that wait behind it. All is asked on the holder's own connection.
// So an answer proves that the lock is still held, and that it comes from the same server.
type lock struct {
	*holder
	server lockServer
	user   probe.User
	// interrupted lists the waits that were cancelled. A second signal could hit the statement that comes next.
	interrupted []string
	missing     []optional.MissingRight
}

// lockServer is what PostgreSQL and MySQL do in different ways.
type lockServer interface {
	// waits lists who waits for whom. It may be empty if it is too soon to ask again.
	waits(ctx context.Context, l *lock) ([]wait, error)
	// interrupt says whether the wait was still there to be ended.
	interrupt(ctx context.Context, l *lock, w wait, disconnect bool) (bool, error)
	// queued says whether the other holder's statement has begun to wait.
	queued(ctx context.Context, l *lock, other *holder) (bool, error)
	// prepareDeadlock begins a holder that will not be chosen as the victim.
	prepareDeadlock(ctx context.Context, op *operation) (*holder, error)
	// waitsApart is how far apart the waits of a deadlock must begin, so that the first is the victim.
	waitsApart() time.Duration
	// awaitVictim takes the outcome of the second holder's wait, and says whether the receiver left the cycle first.
	awaitVictim(ctx context.Context, l *lock, second *holder, got chan error) bool
}

// wait is one connection that is blocked by another.
type wait struct {
	connection, blocker int64
	// id tells this wait from a later one of the same connection.
	id, statement string
}

// offersLock is false for SQLite, which locks the whole file.
func (p *Probe) offersLock() bool {
	op := p.operations[optional.LockUser]
	return op != nil && len(op.steps) > 0 && !op.isOnSQLite()
}

func (o *operation) isOnSQLite() bool {
	return o != nil && o.lockDatabase() != nil && o.lockDatabase().dialect == sqlite
}

// LockUser runs lock-user, and keeps its transaction open.
func (p *Probe) LockUser(
	ctx context.Context, user probe.User, options optional.LockOptions,
) (_ optional.Lock, err error) {
	op := p.operations[optional.LockUser]
	if !p.offersLock() {
		return nil, phrased.Error("error.operation-not-mapped", probe.ErrNotOffered, optional.LockUser)
	}
	db := op.lockDatabase()
	if db == nil {
		return nil, lockError{what: wording.Say("lock.needs-sql", op.steps[0].place)}
	}
	l := &lock{server: postgresLocks{}, user: user}
	if db.dialect == mysql {
		l.server = &p.mysqlLocks
	}
	if options.ForDeadlock {
		l.holder, err = l.server.prepareDeadlock(ctx, op)
	} else {
		l.holder, err = newHolder(ctx, op)
	}
	if err != nil {
		return nil, err
	}
	if err = l.lock(ctx, user); err != nil {
		l.Release()
		return nil, err
	}
	return l, nil
}

func (l *lock) Release() { l.release() }

func (l *lock) Missing() []optional.MissingRight { return slices.Clone(l.missing) }

// lacks notes a missing right, and returns it as an error.
func (l *lock) lacks(grant string) error {
	right := optional.MissingRight{Grant: grant}
	if !slices.Contains(l.missing, right) {
		l.missing = append(l.missing, right)
	}
	return right
}

func (l *lock) Waiters(ctx context.Context) (waiters []optional.Waiter, err error) {
	waits, err := l.server.waits(ctx, l)
	for chain, i := []int64{l.id}, 0; i < len(chain); i++ {
		for _, w := range waits {
			if w.blocker == chain[i] && !slices.Contains(chain, w.connection) {
				chain, waiters = append(chain, w.connection), append(waiters, optional.Waiter{Statement: w.statement})
			}
		}
	}
	return waiters, err
}

func (l *lock) Cancel(ctx context.Context) ([]optional.Waiter, error) { return l.interrupt(ctx, false) }

func (l *lock) Disconnect(ctx context.Context) ([]optional.Waiter, error) {
	return l.interrupt(ctx, true)
}

func (l *lock) interrupt(ctx context.Context, disconnect bool) (waiters []optional.Waiter, err error) {
	waits, err := l.server.waits(ctx, l)
	for _, w := range waits {
		// Whoever waits behind the receiver may be a stranger.
		if w.blocker != l.id || slices.Contains(l.interrupted, w.id) {
			continue
		}
		ended, err := l.server.interrupt(ctx, l, w, disconnect)
		if err != nil {
			return waiters, err
		}
		if ended {
			l.interrupted, waiters = append(l.interrupted, w.id), append(waiters, optional.Waiter{Statement: w.statement})
		}
	}
	return waiters, err
}

// queue has another holder ask for the user's row, and says whether it has to wait. got gives the outcome.
func (l *lock) queue(ctx context.Context, other *holder) (waits bool, got chan error) {
	const poll, toJoinQueue = 2 * time.Millisecond, 10 * time.Millisecond
	got = make(chan error, 1)
	go func() {
		err := other.bePatient(ctx)
		if err == nil {
			err = other.lock(ctx, l.user)
		}
		got <- err
	}()
	for seen := 0; len(got) == 0; time.Sleep(poll) {
		queued, err := l.server.queued(ctx, l, other)
		if err != nil {
			return false, got
		}
		seen++
		if !queued {
			seen = 0
		} else if time.Duration(seen)*poll >= toJoinQueue {
			return len(got) == 0, got
		}
	}
	return false, got
}

func (l *lock) Requeue(ctx context.Context) error {
	next, err := newHolder(ctx, l.op)
	if err != nil {
		return err
	}
	_, got := l.queue(ctx, next)
	l.release()
	l.holder = next
	return <-got
}

// Deadlock needs to know none of the receiver's own rows. A second holder takes the spare user's row, and queues
// behind the receiver. The first holder, for which the receiver waits, then asks for the spare user's row.
func (l *lock) Deadlock(ctx context.Context, spare probe.User) (bool, error) {
	began := time.Now()
	second, err := l.server.prepareDeadlock(ctx, l.op)
	if err != nil {
		return false, err
	}
	defer second.release()
	if err = errors.Join(l.bePatient(ctx), second.lockAlone(ctx, spare)); err != nil {
		return false, err
	}
	time.Sleep(l.server.waitsApart()/4 - time.Since(began))
	waits, secondGot := l.queue(ctx, second)
	if !waits {
		<-secondGot
		return false, nil
	}
	time.Sleep(min(l.server.waitsApart(), 2*l.server.waitsApart()-time.Since(began)))
	firstGot := make(chan error, 1)
	go func() { firstGot <- l.lock(ctx, spare) }()
	ended := l.server.awaitVictim(ctx, l, second, secondGot)
	second.release()
	// A receiver that left before the search for deadlocks has met a timeout of its own.
	return ended && time.Since(began) > 2*l.server.waitsApart(), <-firstGot
}

// lockAlone locks a row that no other holder can share.
func (h *holder) lockAlone(ctx context.Context, user probe.User) error {
	alone := *h
	if h.op.exclusive != nil {
		alone.op = h.op.exclusive
	}
	return alone.lock(ctx, user)
}
