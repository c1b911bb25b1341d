package doctor

import (
	"context"
	"errors"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// value is one reading of an invariant.
type value struct {
	text  string
	steps []exchange
	err   error
	// empty means that the step found no row, or only NULL.
	empty bool
}

func (e *exam) readInvariants() []value {
	values := make([]value, len(e.config.Invariants))
	for i, invariant := range e.config.Invariants {
		v := &values[i]
		v.err = e.ask(traced(e.session.Context(), &v.steps), func(ctx context.Context) (err error) {
			v.text, err = invariant.Read(ctx, e.session.IDs.Prefix())
			v.empty = errors.Is(err, probe.ErrEmpty)
			if v.empty {
				return nil
			}
			return err
		})
	}
	return values
}

// tryInvariants reads the other wallets and each invariant again, now that money has moved.
func (e *exam) tryInvariants(before []value) {
	e.tryOtherWallet()
	for i, after := range e.readInvariants() {
		e.judgeInvariant(e.config.Invariants[i], before[i], after)
	}
}

func (e *exam) judgeInvariant(invariant probe.Invariant, before, after value) {
	title := wording.Say("doctor.invariant", invariant.Name)
	if before.err != nil {
		after = before
	}
	switch expect := invariant.Expect; {
	case after.err != nil:
		e.fail(title, wording.Say("doctor.invariant-unread", e.session.Observer.Explain(after.err)), after.steps...)
	case before.empty && after.empty:
		e.warn(title, wording.Say("doctor.invariant-empty"), after.steps...)
	case expect != nil && after.text != *expect && before.text != *expect:
		e.fail(title, wording.Say("doctor.invariant-false", before.text, *expect), before.steps...)
	case after.text != before.text && (expect == nil || after.text != *expect):
		e.fail(title, wording.Say("doctor.invariant-changed", before.text, after.text), after.steps...)
	default:
		e.pass(title, wording.Say("doctor.invariant-holds", after.text), after.steps...)
	}
}
