// Package mapping is the probe that hookcert.yaml describes: each operation is a list of SQL, HTTP and command steps.
// docs/probe.md is the reference for its grammar.
package mapping

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/phrased"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/probe/wire"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// Probe runs a mapping. It connects to nothing until it is first used.
type Probe struct {
	operations map[probe.Operation]*operation
	// native serves the operations that are not mapped; nil without a url.
	native    probe.Probe
	statuses  map[simulator.Status][]string
	databases map[string]*database
	hidden    []string
	children  *children
	// ofUser and ofOrder list what create-user and create-order save.
	ofUser, ofOrder names
	// url and defaults are what invariants share with the operations.
	url      string
	defaults defaults

	mysqlLocks mysqlLocks
}

var (
	_ probe.Probe   = (*Probe)(nil)
	_ probe.Starter = (*Probe)(nil)
)

// Kind is "mapping".
func (*Probe) Kind() string { return "mapping" }

// Hidden lists the passwords and header values in the mapping, to be kept out of all output.
func (p *Probe) Hidden() []string { return slices.Clone(p.hidden) }

// Notes tells what of the mapping is not used, such as the options of a database address that only a framework knows.
func (p *Probe) Notes() (notes []wording.Message) {
	for _, db := range p.databases {
		if len(db.dropped) > 0 {
			notes = append(notes, wording.Say("database-options-dropped", db.name, strings.Join(db.dropped, ", ")))
		}
	}
	if p.operations[optional.LockUser].isOnSQLite() {
		notes = append(notes, wording.Say("lock.not-on-sqlite"))
	}
	byText := func(a, b wording.Message) int { return strings.Compare(a.String(), b.String()) }
	slices.SortFunc(notes, byText)
	return slices.CompactFunc(notes, func(a, b wording.Message) bool { return byText(a, b) == 0 })
}

// Close ends the database connections, and the commands with all that they left running.
func (p *Probe) Close() error {
	p.children.end()
	var errs []error
	for _, db := range p.databases {
		errs = append(errs, db.pool.Close())
	}
	return errors.Join(errs...)
}

// Offers says whether the operation is mapped, or left to the native routes.
func (p *Probe) Offers(name probe.Operation) bool {
	if name == optional.LockUser {
		return p.offersLock()
	}
	if op, mapped := p.operations[name]; mapped {
		return len(op.steps) > 0
	}
	return p.native != nil
}

// Knows says whether some code of the backend stands for the status.
func (p *Probe) Knows(status simulator.Status) bool {
	return p.Offers(probe.ReadOrder) && len(p.statuses[status]) > 0
}

func (p *Probe) isNative(name probe.Operation) bool {
	return p.native != nil && p.operations[name] == nil
}

func (p *Probe) run(ctx context.Context, name probe.Operation, given values) (values, error) {
	if !p.Offers(name) {
		return nil, phrased.Error("error.operation-not-mapped", probe.ErrNotOffered, name)
	}
	return p.operations[name].run(ctx, given)
}

// CreateUser runs create-user. What its steps save stays with the user.
func (p *Probe) CreateUser(ctx context.Context, user probe.User, balance decimal.Decimal) (probe.User, error) {
	if p.isNative(probe.CreateUser) {
		return p.native.CreateUser(ctx, user, balance)
	}
	given := userValues(user)
	given.set("balance", simulator.FormatAmount(balance))
	saved, err := p.run(ctx, probe.CreateUser, given)
	if err != nil {
		return user, err
	}
	user.Saved = saved.kept()
	return user, errors.Join(saved.adopt("agentUserId", &user.AgentUserID),
		saved.adopt("platformUserId", &user.PlatformUserID))
}

// CreateOrder runs create-order. What its steps save stays with the order.
func (p *Probe) CreateOrder(ctx context.Context, user probe.User, order probe.Order) (probe.Order, error) {
	if p.isNative(probe.CreateOrder) {
		return p.native.CreateOrder(ctx, user, order)
	}
	given := orderValues(user, order)
	// Steps that never look at the kind or the mode would store a plain transfer, and the receiver would get the blame.
	switch op := p.operations[probe.CreateOrder]; {
	case !p.Offers(probe.CreateOrder):
	case order.Original != nil && !op.heeds(given, tellsKind):
		return order, phrased.Error("error.no-reverse-step", probe.ErrNotOffered)
	case order.Original == nil && order.AllOut && !op.heeds(given, tellsMode):
		return order, phrased.Error("error.no-all-out-step", probe.ErrNotOffered)
	}
	saved, err := p.run(ctx, probe.CreateOrder, given)
	if err != nil {
		return order, err
	}
	order.Saved = saved.kept()
	return order, saved.adopt("orderNo", &order.No)
}

func tellsKind(name string) bool {
	return name == "kind" || name == key("origOrderNo") || strings.HasPrefix(name, originalPrefix)
}

func tellsMode(name string) bool { return name == key("transferMode") }

// ReadUser runs read-user.
func (p *Probe) ReadUser(ctx context.Context, user probe.User) (probe.Reading, error) {
	if p.isNative(probe.ReadUser) {
		return p.native.ReadUser(ctx, user)
	}
	if user.Wallet != "" {
		return p.readWallet(ctx, user)
	}
	saved, err := p.run(ctx, probe.ReadUser, userValues(user))
	if err != nil {
		return probe.Reading{}, err
	}
	reading, err := readingOf(saved)
	if err != nil {
		return probe.Reading{}, phrased.Error("error.read-user", err)
	}
	return reading, nil
}

func readingOf(saved values) (reading probe.Reading, err error) {
	if reading.Balance, err = saved["balance"].money("balance"); err != nil {
		return reading, err
	}
	if value := saved["held"]; value.text != "" {
		held, err := value.money("held")
		if err != nil {
			return reading, err
		}
		reading.Held = &held
	}
	if value := saved["warnings"]; value.text != "" {
		warnings, err := wire.Count("warnings", value.text)
		if err != nil {
			return reading, err
		}
		reading.Warnings = &warnings
	}
	return reading, nil
}

// ReadOrder runs read-order and looks the backend's code up in statuses.
func (p *Probe) ReadOrder(ctx context.Context, user probe.User, order probe.Order) ([]simulator.Status, error) {
	if p.isNative(probe.ReadOrder) {
		return p.native.ReadOrder(ctx, user, order)
	}
	given := orderValues(user, order)
	saved, err := p.run(ctx, probe.ReadOrder, given)
	if errors.Is(err, probe.ErrUnknown) && order.Original != nil &&
		!p.operations[probe.ReadOrder].heeds(given, tellsKind) {
		// Many backends keep reverse orders in a table of their own.
		return nil, phrased.Error("error.reverse-orders-not-read", probe.ErrNotOffered)
	}
	if missing, ok := errors.AsType[noValue](err); ok && len(order.Saved) == 0 && p.ofOrder.has(missing.name) {
		// The partner's own code made this order, so only its number is known.
		return nil, phrased.Error("error.read-order-needs-saved-value", probe.ErrNotOffered, missing.name)
	}
	if err != nil {
		return nil, err
	}
	code := saved["status"].text
	meant := slices.DeleteFunc(slices.Clone(wire.Statuses), func(status simulator.Status) bool {
		return !slices.ContainsFunc(p.statuses[status], func(listed string) bool { return same(listed, code) })
	})
	if len(meant) == 0 {
		return nil, phrased.Error("error.unknown-status", wire.Excerpt([]byte(code)))
	}
	return meant, nil
}

// OwnerOf asks the native read-order, if that is the one in use.
func (p *Probe) OwnerOf(ctx context.Context, orderNo string) (string, error) {
	if owners, ok := p.native.(optional.Owners); ok && p.isNative(probe.ReadOrder) {
		return owners.OwnerOf(ctx, orderNo)
	}
	return "", probe.ErrNotOffered
}

// StartTransfer runs start-transfer.
func (p *Probe) StartTransfer(
	ctx context.Context, user probe.User, direction simulator.Direction, amount decimal.Decimal,
) error {
	return p.Start(ctx, probe.Start{Operation: probe.StartTransfer, User: user, Direction: direction, Amount: amount})
}

// Start runs one of the start operations.
func (p *Probe) Start(ctx context.Context, start probe.Start) error {
	if p.isNative(start.Operation) {
		return start.Run(ctx, p.native)
	}
	given := userValues(start.User)
	switch start.Operation {
	case probe.StartTransfer, probe.StartWalletTransfer:
		given.set("direction", string(start.Direction))
		given.set("amount", simulator.FormatAmount(start.Amount))
	case probe.StartReverse:
		given.set("origOrderNo", start.OrigOrderNo)
	}
	_, err := p.run(ctx, start.Operation, given)
	return err
}

// BreakUser runs break-user.
func (p *Probe) BreakUser(ctx context.Context, user probe.User) error {
	return p.change(ctx, probe.BreakUser, probe.Probe.BreakUser, user)
}

// MendUser runs mend-user.
func (p *Probe) MendUser(ctx context.Context, user probe.User) error {
	return p.change(ctx, probe.MendUser, probe.Probe.MendUser, user)
}

// RetireUser runs retire-user.
func (p *Probe) RetireUser(ctx context.Context, user probe.User) error {
	return p.change(ctx, probe.RetireUser, probe.Probe.RetireUser, user)
}

func (p *Probe) change(
	ctx context.Context, name probe.Operation, native func(probe.Probe, context.Context, probe.User) error,
	user probe.User,
) error {
	if p.isNative(name) {
		return native(p.native, ctx, user)
	}
	_, err := p.run(ctx, name, userValues(user))
	return err
}
