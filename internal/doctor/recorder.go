package doctor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/probe/wire"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

// recorder is a probe that remembers its calls.
type recorder struct {
	probe.Probe

	mu    sync.Mutex
	calls []call
	used  bool
	shown []string
	// starts holds the latest call of each start operation. What the API saw decides about those, and not their reply.
	starts map[probe.Operation]call
}

// traced has a probe add what it runs to steps.
func traced(ctx context.Context, steps *[]exchange) context.Context {
	return wire.WithTrace(ctx, func(ran, answer string) { *steps = append(*steps, exchange{named(ran), named(answer)}) })
}

func (r *recorder) record(
	ctx context.Context, op probe.Operation, variant string, do func(context.Context) (wording.Message, error),
) error {
	c := call{op: op, variant: variant}
	c.result, c.err = do(traced(ctx, &c.steps))
	if errors.Is(ctx.Err(), context.Canceled) {
		return c.err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	r.used = true
	// One call stands for each operation: the first, unless it failed or a later one does.
	switch i := slices.IndexFunc(r.calls, func(earlier call) bool { return earlier.title() == c.title() }); {
	case i < 0:
		r.calls = append(r.calls, c)
	case c.err != nil || r.calls[i].err != nil:
		r.calls[i] = c
	}
	return c.err
}

func (r *recorder) called() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.used
}

// news returns the calls that tell something new: an operation's first success or first failure.
func (r *recorder) news() (calls []call) {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, c := range r.calls {
		if key := fmt.Sprint(c.title(), c.err == nil); !slices.Contains(r.shown, key) {
			r.shown, calls = append(r.shown, key), append(calls, c)
		}
	}
	r.calls = nil
	return calls
}

func variantOf(order probe.Order) string {
	switch {
	case order.Original != nil:
		return "reverse"
	case order.AllOut:
		return "ALL_OUT"
	case order.Direction == simulator.In:
		return "IN"
	}
	return ""
}

func (r *recorder) CreateUser(
	ctx context.Context, user probe.User, balance decimal.Decimal,
) (made probe.User, err error) {
	err = r.record(ctx, probe.CreateUser, "", func(ctx context.Context) (wording.Message, error) {
		made, err = r.Probe.CreateUser(ctx, user, balance)
		return wording.Say("doctor.made-user", made.AgentUserID, simulator.FormatAmount(balance)), err
	})
	return made, err
}

func (r *recorder) CreateOrder(ctx context.Context, user probe.User, order probe.Order) (made probe.Order, err error) {
	err = r.record(ctx, probe.CreateOrder, variantOf(order), func(ctx context.Context) (wording.Message, error) {
		made, err = r.Probe.CreateOrder(ctx, user, order)
		return wording.Say("doctor.made-order", made.No), err
	})
	return made, err
}

func (r *recorder) ReadUser(ctx context.Context, user probe.User) (reading probe.Reading, err error) {
	// A probe need not show the other environment, so tryOtherWallet tells of those calls.
	if user.Wallet != "" {
		return r.Probe.ReadUser(ctx, user)
	}
	err = r.record(ctx, probe.ReadUser, "", func(ctx context.Context) (wording.Message, error) {
		reading, err = r.Probe.ReadUser(ctx, user)
		text := wording.Say("reading-balance", simulator.FormatAmount(reading.Balance))
		if reading.Held != nil {
			text = wording.Join("comma", text, wording.Say("reading-held", simulator.FormatAmount(*reading.Held)))
		}
		if reading.Warnings != nil {
			text = wording.Join("comma", text, wording.Say("reading-warnings", *reading.Warnings))
		}
		return text, err
	})
	return reading, err
}

func (r *recorder) ReadOrder(
	ctx context.Context, user probe.User, order probe.Order,
) (statuses []simulator.Status, err error) {
	err = r.record(ctx, probe.ReadOrder, "", func(ctx context.Context) (wording.Message, error) {
		statuses, err = r.Probe.ReadOrder(ctx, user, order)
		var read wording.Message
		for _, status := range statuses {
			read = wording.Join("or", read, named(status))
		}
		return wording.Say("doctor.order-is", order.No, read), err
	})
	return statuses, err
}

func (r *recorder) StartTransfer(
	ctx context.Context, user probe.User, direction simulator.Direction, amount decimal.Decimal,
) error {
	return r.Start(ctx, probe.Start{Operation: probe.StartTransfer, User: user, Direction: direction, Amount: amount})
}

func (r *recorder) Start(ctx context.Context, start probe.Start) error {
	c := call{op: start.Operation}
	c.err = start.Run(traced(ctx, &c.steps), r.Probe)
	r.mu.Lock()
	defer r.mu.Unlock()
	r.used, r.starts[c.op] = true, c
	return c.err
}

// start returns the steps of the operation's latest call, if it has returned.
func (r *recorder) start(op probe.Operation) []exchange {
	r.mu.Lock()
	defer r.mu.Unlock()
	return slices.Clone(r.starts[op].steps)
}

func (r *recorder) BreakUser(ctx context.Context, user probe.User) error {
	return r.change(ctx, probe.BreakUser, r.Probe.BreakUser, user)
}

func (r *recorder) MendUser(ctx context.Context, user probe.User) error {
	return r.change(ctx, probe.MendUser, r.Probe.MendUser, user)
}

func (r *recorder) RetireUser(ctx context.Context, user probe.User) error {
	return r.change(ctx, probe.RetireUser, r.Probe.RetireUser, user)
}

func (r *recorder) change(
	ctx context.Context, op probe.Operation, do func(context.Context, probe.User) error, user probe.User,
) error {
	return r.record(ctx, op, "", func(ctx context.Context) (wording.Message, error) {
		return wording.Say("reading-of", user.AgentUserID), do(ctx, user)
	})
}
