package mapping

import (
	"context"
	"database/sql"
	"errors"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/hookcert/hookcert/internal/phrased"
	"github.com/hookcert/hookcert/internal/probe/optional"
	"github.com/hookcert/hookcert/internal/probe/wire"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// contract is what an operation is given and what it may answer.
type contract struct {
	name probe.Operation
	// inputs come on top of userInputs.
	inputs []string
	// outputs are taken by name from a reply whose step has no save. A read must find the first.
	outputs []string
}

var (
	userInputs     = []string{"agentUserId", "platformUserId", "environment", "currency"}
	orderInputs    = []string{"kind", "orderNo", "direction", "transferMode", "amount", "amountMinor", "origOrderNo"}
	transferInputs = []string{"direction", "amount", "amountMinor"}

	// The creates come first, since the others use what they save.
	contracts = []contract{
		{probe.CreateUser, []string{"balance", "balanceMinor"}, []string{"agentUserId", "platformUserId"}},
		{probe.CreateOrder, orderInputs, []string{"orderNo"}},
		{probe.ReadUser, nil, []string{"balance", "held", "warnings"}},
		{probe.ReadOrder, orderInputs, []string{"status"}},
		{probe.StartTransfer, transferInputs, nil},
		{probe.StartAllOut, nil, nil},
		{probe.StartReverse, []string{"origOrderNo"}, nil},
		{probe.StartWalletTransfer, transferInputs, nil},
		{probe.BreakUser, nil, nil},
		{probe.MendUser, nil, nil},
		{optional.LockUser, nil, nil},
		{probe.RetireUser, nil, nil},
	}
)

func (c contract) creates() bool { return c.name == probe.CreateUser || c.name == probe.CreateOrder }
func (c contract) reads() bool {
	return c.name == probe.ReadUser || c.name == probe.ReadOrder || c.name == invariant
}
func (c contract) starts() bool     { return strings.HasPrefix(string(c.name), "start-") }
func (c contract) mayDecline() bool { return c.creates() || c.starts() }

// operation is a contract and its steps. One that is declared unsupported has none.
type operation struct {
	contract
	steps []*step
	// inHeaders holds the keys of saved values that some header carries, such as a token from a login step.
	inHeaders map[string]bool
	// exclusive is set in a lock-user that takes shared locks. It is the operation as the user wrote it.
	exclusive *operation
}

// heeds says whether a step that may run for these values uses a name of some sort.
func (o *operation) heeds(given values, sort func(key string) bool) bool {
	return slices.ContainsFunc(o.steps, func(s *step) bool {
		return !s.ruledOut(given) && slices.ContainsFunc(s.uses, sort)
	})
}

// call is one run of an operation.
type call struct {
	op *operation
	// values holds the given and the saved values; saved, only the latter.
	values, saved values
	// Neighbouring SQL steps share tx. It ends before any other step, so that the application sees their rows.
	tx   *sql.Tx
	txOn *database
	// matched is set once a step has passed its when.
	matched bool
	// changed is set once running the operation again would do something twice.
	changed bool
	// missed tells of the last step of a read that did not find all that it looked for.
	missed wording.Message
	// last is the answer to the latest step.
	last *result
}

func (o *operation) run(ctx context.Context, given values) (values, error) {
	c := &call{op: o, values: given, saved: values{}}
	defer c.end()
	steps := slices.DeleteFunc(slices.Clone(o.steps), func(s *step) bool { return s.ruledOut(given) })
	for _, s := range steps {
		if s.action == nil && len(s.when) == len(s.whenGiven) {
			return nil, s.notOffered()
		}
	}
	for i, s := range steps {
		if err := c.take(ctx, s, i == len(steps)-1); err != nil {
			return nil, phrased.Error("error.at-step", o.name, s.place, err)
		}
	}
	if !c.matched {
		return nil, phrased.Error("error.no-step-when-matches", probe.ErrNotOffered, o.name)
	}
	if err := c.commit(); err != nil {
		return nil, phrased.Error("error.with-cause", o.name, err)
	}
	if o.reads() {
		if found, ok := c.saved[o.outputs[0]]; !ok || found.null {
			return nil, phrased.Error("error.output-missing", probe.ErrUnknown, o.name,
				wording.Join("colon", wording.Say("verbatim", o.outputs[0]), c.missed))
		}
	}
	return c.saved, nil
}

// end rolls back what was not committed.
func (c *call) end() {
	if c.tx != nil {
		_ = c.tx.Rollback() // The step's own error is the one to report.
	}
}

// take runs one step. A rate limit or a restart is the caller's to wait out,
// unless earlier steps have changed something.
func (c *call) take(ctx context.Context, s *step, last bool) error {
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, 2*time.Second) {
		err := c.attempt(ctx, s, last)
		if _, lacks := errors.AsType[noValue](err); lacks && !c.missed.IsZero() {
			return phrased.Error("error.with-cause", probe.ErrUnknown, c.missed)
		}
		if turnedAway := errors.Is(err, probe.ErrBusy) || notConnected(err); !turnedAway || !c.changed {
			return err
		}
		if c.tx == nil {
			select {
			case <-time.After(pause):
				continue
			case <-ctx.Done():
			}
		}
		// The cause is quoted and not wrapped, since it is no longer one to wait out.
		return phrased.Error("error.stopped-half-way", phrased.Message("verbatim", err))
	}
}

func notConnected(err error) bool {
	failed, ok := errors.AsType[*net.OpError](err)
	return ok && failed.Op == "dial"
}

func (c *call) attempt(ctx context.Context, s *step, last bool) error {
	in := scope{values: c.values, scale: s.scale}
	if matches, err := s.when.hold(in, valueFields(c.values)); err != nil || !matches {
		return err
	}
	c.matched = true
	if s.action == nil {
		return s.notOffered()
	}
	if statement, ok := s.action.(*sqlAction); !ok || statement.db != c.txOn {
		if err := c.commit(); err != nil {
			return err
		}
	}
	got, err := s.action.do(ctx, c, in)
	if got == nil {
		return err
	}
	if err != nil {
		wire.Trace(ctx, c.conceal(got.ran), err.Error())
		return phrased.Error("error.with-cause", c.conceal(got.what), err)
	}
	if last && c.op.starts() && got.fromApplication {
		// The application's answer tells of the Agent API's faults, which hookcert causes on purpose.
		got.failure = nil
	}
	c.last = got
	if err = s.judge(in, got, c.op.contract); err == nil {
		err = c.save(s, in, got)
	}
	wire.Trace(ctx, c.conceal(got.ran), c.conceal(got.answer))
	if err != nil {
		return phrased.Error("error.with-cause", err, c.told(got))
	}
	c.changed = c.changed || (c.tx == nil && !c.op.reads())
	return nil
}

func (c *call) save(s *step, in scope, got *result) error {
	found := values{}
	maps.Copy(found, got.row)
	if len(s.save) == 0 {
		for _, name := range c.op.outputs {
			if v, ok := got.field(name); ok && !v.null {
				found[key(name)] = v
			}
		}
	}
	complete := true
	for _, wanted := range s.save {
		path, err := wanted.path.render(in, escapeInPath)
		if err != nil {
			return err
		}
		v, ok := got.field(path)
		if ok {
			found[key(wanted.name)] = v
		} else if complete = false; !c.op.reads() {
			return phrased.Error("error.nothing-to-save", path, wanted.name)
		}
	}
	for name, v := range found {
		v.scale = s.scale
		c.values[name], c.saved[name] = v, v
	}
	if c.op.reads() && (!complete || len(found) == 0) {
		c.missed = c.told(got)
	}
	return nil
}

func (c *call) commit() error {
	if c.tx == nil {
		return nil
	}
	db, err := c.txOn, c.tx.Commit()
	c.tx, c.txOn, c.changed = nil, nil, !c.op.reads()
	if err != nil {
		return phrased.Error("error.at-commit", db.explain(err))
	}
	return nil
}

// conceal hides the header values that only became known during the run.
func (c *call) conceal(text string) string {
	const shortestToken = 8
	for name := range c.op.inHeaders {
		if token := c.values[name].text; len(token) >= shortestToken {
			text = strings.NewReplacer(token, "[hidden]", strings.ReplaceAll(token, "/", `\/`), "[hidden]").Replace(text)
		}
	}
	return text
}

// told says what a step ran, and what it answered.
func (c *call) told(got *result) wording.Message {
	return wording.Say("seen.step-answered", c.conceal(got.what), c.conceal(got.answer))
}
