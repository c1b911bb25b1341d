package cleanup

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// users undoes what was done to users.
type users struct {
	*cleanup
	// works is set once the probe has shown a user.
	works   atomic.Bool
	trying  sync.Once
	trialed error
}

func (u *users) mend() {
	u.each(leftovers.Broken, probe.MendUser, probe.Probe.MendUser, nil)
}

// retire spares a user for whom something is left, since the next cleanup will need it.
func (u *users) retire() {
	spared := slices.Concat(u.journal.Names(leftovers.Broken), u.journal.Names(leftovers.Start), u.ownersOfOrders())
	u.each(leftovers.User, probe.RetireUser, probe.Probe.RetireUser, spared)
}

type change func(probe.Probe, context.Context, probe.User) error

// each makes the change to every user of a kind of entry. It gives up on a probe that only fails.
func (u *users) each(kind leftovers.Kind, op probe.Operation, do change, spared []string) {
	names := slices.DeleteFunc(u.journal.Names(kind), func(name string) bool { return slices.Contains(spared, name) })
	if len(names) > 0 && !u.session.Observer.Offers(op) {
		u.say(wording.Say("cleanup.needs-probe", op))
		return
	}
	var mu sync.Mutex
	var done, untraced []string
	var problem error
	var failures atomic.Int64
	var group errgroup.Group
	group.SetLimit(u.config.Connections)
	for _, name := range names {
		if u.session.Context().Err() != nil || failures.Load() >= int64(u.config.Connections) {
			break
		}
		group.Go(func() error {
			var stored leftovers.StoredUser
			u.journal.Value(kind, name, &stored)
			changed, err := u.change(stored, do)
			mu.Lock()
			defer mu.Unlock()
			switch {
			case stored.Unanswered && needsSaved(err):
				untraced = append(untraced, name)
			case err != nil:
				failures.Add(1)
				problem = cmp.Or(problem, err)
				return nil
			case changed:
				done = append(done, name)
			}
			failures.Store(0)
			u.journal.Done(kind, name)
			return nil
		})
	}
	_ = group.Wait() // No part fails.
	slices.Sort(done)
	u.tellDone(kind, done...)
	if len(untraced) > 0 {
		u.fail(wording.Say("cleanup.untraced-users", leftovers.Describe(kind, untraced, every)))
	}
	if errors.Is(problem, leftovers.ErrOtherSecret) {
		u.say(wording.Say("cleanup.other-secret"))
	} else if problem != nil {
		u.say(wording.Say("probe-failed", op, u.session.Observer.Explain(problem)))
	}
}

// change says whether there was anything to do. The user may never have been made, or may be gone already.
func (u *users) change(stored leftovers.StoredUser, do change) (changed bool, err error) {
	user, err := u.journal.LoadUser(stored)
	if err != nil {
		return false, err
	}
	// A broken user may be unreadable, so only an unknown one is passed over.
	if errors.Is(u.read(user), probe.ErrUnknown) {
		return false, u.tryProbe()
	}
	err = u.insist(func(ctx context.Context) error { return do(u.config.Probe, ctx, user) })
	if errors.Is(err, probe.ErrNotOffered) {
		return false, u.tryProbe()
	}
	return err == nil, err
}

func (u *users) read(user probe.User) error {
	err := u.insist(func(ctx context.Context) error {
		_, err := u.config.Probe.ReadUser(ctx, user)
		return err
	})
	if err == nil {
		u.works.Store(true)
	}
	return err
}

// tryProbe makes and retires a user, unless one was read already. A wrong probe URL knows no user either.
func (u *users) tryProbe() error {
	u.trying.Do(func() {
		if u.works.Load() {
			return
		}
		o := u.session.Observer
		user := probe.User{User: u.session.IDs.User(), Environment: u.config.Partner.Environment}
		defer o.MakingUser(user)()
		ctx, cancel := o.CallContext(u.session.Context())
		defer cancel()
		user, u.trialed = u.config.Probe.CreateUser(ctx, user, u.session.Amounts.Opening())
		if u.trialed == nil {
			o.MadeUser(user)
			u.trialed = o.Retire(user)
		}
	})
	return u.trialed
}

// insist waits out any failure until the probe has worked once, since storage may still be starting.
func (u *users) insist(call func(context.Context) error) error {
	return u.session.Observer.Insist(call, func(err error) bool {
		answered := errors.Is(err, probe.ErrUnknown) || errors.Is(err, probe.ErrNotOffered) || needsSaved(err)
		return errors.Is(err, probe.ErrBusy) || observer.Lost(err) || !answered && !u.works.Load()
	})
}

// needsSaved says whether a mapping lacks a value that create-user would have saved.
func needsSaved(err error) bool {
	var lacking interface{ Unsaved() }
	return errors.As(err, &lacking)
}
