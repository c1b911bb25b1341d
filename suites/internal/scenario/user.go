package scenario

import (
	"context"
	"errors"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// User is one of a scenario's users, with the ledger that says what may happen to it.
type User struct {
	probe.User
	scenario *Scenario
	ledger   *simulator.Ledger
	orders   []*Order
	opening  probe.Reading
	// spare lists the keys of warnings that need not be acted on.
	spare []string
	// watched means that the user's readings are this scenario's to judge; judged, that one was.
	watched, judged bool
	breach          *simulator.Breach
	seen            simulator.Observation
	// trader is set if the partner's own code makes the user's orders.
	trader *Trader
}

// User returns the scenario's first user, making it if need be.
func (s *Scenario) User() *User {
	s.mu.Lock()
	users := s.users
	s.mu.Unlock()
	if len(users) > 0 {
		return users[0]
	}
	return s.NewUser()
}

// NewUser makes a user with room for ordinary orders in both directions.
func (s *Scenario) NewUser() *User { return s.NewUserWith(s.session.Amounts.Opening()) }

// NewUserWith makes a user with this balance. With fixtures it borrows one, and with only a URL it invents one.
func (s *Scenario) NewUserWith(balance decimal.Decimal) *User {
	return s.NewUserAs(s.session.IDs.User(), balance)
}

// NewUserAs is NewUserWith under these ids, unless the partner chooses its own.
func (s *Scenario) NewUserAs(ids simulator.User, balance decimal.Decimal) *User {
	config := s.session.Config
	user := probe.User{User: ids, Environment: config.Partner.Environment}
	switch {
	case config.Fixtures != nil:
		users := config.Fixtures.Users()
		return s.addUser(users[Generate(s, func(g *simulator.Generator) int { return g.Intn(len(users)) })], false)
	case config.Probe == nil:
		return s.addUser(user, false)
	}
	var made probe.User
	err := s.ask(probe.CreateUser, func(ctx context.Context) (err error) {
		made, err = config.Probe.CreateUser(ctx, user, balance)
		return err
	})
	s.skipIfDeclined(probe.CreateUser, "such a user", err)
	s.session.madeUser(made)
	return s.addUser(made, true)
}

func (s *Scenario) addUser(known probe.User, watched bool) *User {
	user := &User{User: known, scenario: s, ledger: simulator.NewLedger()}
	s.session.platform.addUser(user)
	if watched {
		var err error
		if user.opening, err = user.read(); err != nil {
			s.blameProbe(probe.ReadUser, err)
		}
		s.Require(user, BeBookedRight())
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	user.watched, s.users = watched, append(s.users, user)
	return user
}

func (s *Scenario) skipIfDeclined(op probe.Operation, what string, err error) {
	switch {
	case errors.Is(err, probe.ErrNotOffered):
		s.Skip("the probe's %s does not offer %s", op, what)
	case errors.Is(err, probe.ErrRefused):
		s.Skip("the partner refused to create %s (%s)", what, s.session.Clean(err))
	case err != nil:
		s.blameProbe(op, err)
	}
}

func (u *User) read() (reading probe.Reading, err error) {
	err = u.scenario.ask(probe.ReadUser, func(ctx context.Context) (err error) {
		reading, err = u.scenario.session.Config.Probe.ReadUser(ctx, u.User)
		return err
	})
	return reading, err
}

// Opening is the balance that the user was first seen with.
func (u *User) Opening() decimal.Decimal { return u.opening.Balance }

// Warning returns a new warning for the user.
func (u *User) Warning() simulator.Event { return u.WarningWithID(u.scenario.session.IDs.ID()) }

// WarningWithID returns a warning with this notificationId.
func (u *User) WarningWithID(id int64) simulator.Event {
	return Generate(u.scenario, func(g *simulator.Generator) simulator.Event {
		return g.Warning(u.scenario.session.Config.Partner, u.User.User, id)
	})
}

// Carrier returns a new event of a kind that the receiver accepts: a funds event if that is free, or else a warning.
func (s *Scenario) Carrier() simulator.Event {
	if s.session.ridesOnWarnings() {
		return s.User().SpareWarning()
	}
	return s.PendingOrder(simulator.Out).Success()
}

func (s *Session) ridesOnWarnings() bool {
	return s.Sight.Warnings && (!s.Sight.Funds || s.Config.Fixtures != nil)
}

// Carrier is Scenario.Carrier for this user.
func (u *User) Carrier() simulator.Event {
	if u.scenario.session.ridesOnWarnings() {
		return u.SpareWarning()
	}
	return u.Order(Spec{Direction: simulator.Out}).Success()
}

// Spare returns the cheapest new event that the receiver accepts.
func (s *Scenario) Spare() simulator.Event {
	if s.session.Sight.Warnings {
		return s.User().SpareWarning()
	}
	return s.Carrier()
}

// SpareWarning returns a warning that need not be acted on, so that only the checks on warnings fail for that.
func (u *User) SpareWarning() simulator.Event {
	event := u.Warning()
	u.scenario.mu.Lock()
	defer u.scenario.mu.Unlock()
	u.spare = append(u.spare, event.Key())
	return event
}
