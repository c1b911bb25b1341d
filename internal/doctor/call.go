package doctor

import (
	"context"
	"errors"
	"fmt"
	"net"
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

const relayKind = string(reports.SeenByRelay)

// call is one use of a probe operation.
type call struct {
	op probe.Operation
	// variant names a kind of order other than the plain OUT transfer.
	variant string
	steps   []exchange
	result  wording.Message
	err     error
}

func (c call) title() string {
	if c.variant == "" {
		return string(c.op)
	}
	return fmt.Sprintf("%s (%s)", c.op, c.variant)
}

func (c call) lacksCreateOrder() bool {
	return c.op == probe.CreateOrder && c.variant == "" && errors.Is(c.err, probe.ErrNotOffered)
}

// optional says whether the call was declined in a way that only costs some checks.
// ordersByAPI means that the backend makes its own orders, which read-order need not find.
func (c call) optional(ordersByAPI bool) bool {
	if c.op == probe.ReadOrder && ordersByAPI {
		return errors.Is(c.err, probe.ErrNotOffered) || errors.Is(c.err, probe.ErrUnknown)
	}
	core := slices.Contains(
		[]probe.Operation{probe.CreateUser, probe.CreateOrder, probe.ReadUser, probe.ReadOrder, probe.MendUser}, c.op)
	if core && c.variant == "" {
		return false
	}
	return errors.Is(c.err, probe.ErrNotOffered) || errors.Is(c.err, probe.ErrRefused) && c.variant != ""
}

// fix says what went wrong with the call, and the next step.
func (c call) fix(config target.Config) wording.Message {
	if errors.Is(c.err, context.DeadlineExceeded) {
		return wording.Say("doctor.probe-hangs", 2*config.Timeout)
	}
	advice := c.correction(config.Probe.Kind())
	switch _, unreachable := errors.AsType[*net.OpError](c.err); {
	case unreachable:
		advice = wording.Say("doctor.probe-unreachable")
	case config.Probe.Kind() == relayKind:
	case errors.Is(c.err, probe.ErrBusy):
		advice = wording.Say("doctor.probe-busy")
	case errors.Is(c.err, probe.ErrRefused) && c.op == probe.CreateOrder:
		advice = wording.Say("doctor.state-limits", advice)
	case errors.Is(c.err, probe.ErrUnknown) && config.Fixtures != nil:
		advice = wording.Say("doctor.fixture-unknown", advice)
	case errors.Is(c.err, probe.ErrUnknown):
		advice = wording.Say("doctor.own-ids", advice)
	}
	if c.op == probe.MendUser {
		advice = wording.Say("doctor.still-broken", advice)
	}
	return wording.Join("full-stop", named(c.err), advice)
}

// correction names the place where a probe of this kind is fixed.
func (c call) correction(kind string) wording.Message {
	switch kind {
	case "mapping":
		return wording.Say("doctor.correct-mapping", c.op)
	case relayKind:
		return wording.Say("doctor.correct-relay")
	}
	return wording.Say("doctor.correct-native")
}
