package scenario

import (
	"context"
	"errors"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

// A report names this many users and as many orders; the counts go on.
const mostNames = 10_000

// created is what the run left in the partner's system.
type created struct {
	reports.Created
	living map[string]probe.User
	// unretirable is set once retire-user has turned out not to be offered.
	unretirable bool
}

func (c *created) report(prefix string) *reports.Created {
	if c.UserCount == 0 {
		return nil
	}
	c.Prefix = prefix
	return &c.Created
}

func (s *Session) madeUser(user probe.User) {
	name := s.Clean(user.AgentUserID)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.created.UserCount++; len(s.created.Users) < mostNames {
		s.created.Users = append(s.created.Users, name)
	}
	if s.created.living == nil {
		s.created.living = map[string]probe.User{}
	}
	s.created.living[user.AgentUserID] = user
}

func (s *Session) madeOrder(orderNo string) {
	name := s.Clean(orderNo)
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.created.OrderCount++; len(s.created.Orders) < mostNames {
		s.created.Orders = append(s.created.Orders, name)
	}
}

// Created counts the users and orders that the run has made so far.
func (s *Session) Created() (users, orders int) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.created.UserCount, s.created.OrderCount
}

// Release retires and forgets the scenario's users now, so that a long run's memory stays flat.
func (s *Scenario) Release() {
	for _, user := range s.users {
		s.session.platform.forget(user)
		if s.session.ctx.Err() == nil {
			_ = s.session.retire(user.User) // the report counts who was retired
		}
	}
}

// retireAll works after Ctrl-C too, and gives up at the first error so that a dead probe cannot hold the run up.
func (s *Session) retireAll() {
	group, failed := errgroup.WithContext(context.Background())
	group.SetLimit(s.Config.Connections)
	for _, user := range slices.Collect(maps.Values(s.created.living)) {
		group.Go(func() error {
			if failed.Err() != nil {
				return nil //nolint:nilerr // the first error is the one to report
			}
			return s.retire(user)
		})
	}
	if err := group.Wait(); err != nil {
		s.Note("Not every user was retired (retire-user: %s). The report lists them.", s.explainProbe(err))
	}
}

func (s *Session) retire(user probe.User) error {
	s.mu.Lock()
	_, made := s.created.living[user.AgentUserID]
	delete(s.created.living, user.AgentUserID)
	wanted := made && !s.created.unretirable && s.Offers(probe.RetireUser)
	s.mu.Unlock()
	if !wanted {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(s.ctx), s.Config.Timeout)
	defer cancel()
	err := s.Config.Probe.RetireUser(ctx, user)
	for errors.Is(err, probe.ErrBusy) && sleep(ctx, 250*time.Millisecond) == nil {
		err = s.Config.Probe.RetireUser(ctx, user)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case errors.Is(err, probe.ErrNotOffered):
		s.created.unretirable = true
		return nil
	case err == nil:
		s.created.Retired++
	}
	return err
}
