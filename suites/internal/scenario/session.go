// Package scenario plays the platform against one receiver and records what it sees. It knows how to tell
// a receiver's answer from a gateway's, when to retry and when an effect has settled, so that a check,
// a fuzz history or an audit only has to say what to send.
package scenario

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

const answerLength = 200

var errClosed = errors.New("the session is closed")

// Session is one run against one receiver.
type Session struct {
	Config  target.Config
	Amounts simulator.Amounts
	IDs     *simulator.Identities
	// Sight is filled by Greet.
	Sight Sight
	// OnRequest, if set before Greet, sees every request.
	OnRequest func(simulator.Request)
	// OnCall, if set before Greet, sees every call to the Agent API.
	OnCall func(agentapi.Call)

	ctx      context.Context
	cancel   context.CancelCauseFunc
	started  time.Time
	redactor *reports.Redactor
	endpoint *simulator.Endpoint

	wire       *slots
	pace       *pace
	unanswered silence
	// refill is the wait before the next race. Only a race, which has the wire to itself, touches it.
	refill     time.Duration
	deliveries atomic.Int64
	malformed  chan struct{}
	// suspect is a malformed request that got no answer; outlived, one that was answered with nothing genuine since.
	suspect, outlived atomic.Pointer[Delivery]

	desk      *slots
	probeDown silence
	// progress is when an awaited effect was last seen to arrive, in Unix nanoseconds.
	progress atomic.Int64
	fences   fences
	platform *platform
	// bite is how long the last restart command took to kill, in nanoseconds.
	bite atomic.Int64

	mu sync.Mutex
	// greeted is the event that was first accepted; newControl makes one that is not a repeat, if that is free.
	greeted    simulator.Event
	newControl func() simulator.Event
	created    created
	sheet      sheet
	notes      []string
}

// Sight is what the controls showed of the receiver.
type Sight struct {
	// Known means that the receiver knows the orders that it is sent events about.
	Known bool
	// Effects means that balances can be read. CountsWarnings and ShowsHeld say what else a reading holds.
	Effects, CountsWarnings, ShowsHeld bool
	// Funds and Warnings say whether a plain event of that kind was accepted.
	Funds, Warnings bool
	// Skew is how far the receiver's clock is ahead; Dated says whether it could be measured.
	Skew  time.Duration
	Dated bool

	// lag is how long the control's effect took to show. A reading may be that stale.
	lag   time.Duration
	holds map[simulator.Direction][]simulator.Hold
}

// Open checks the settings and prepares a run. It sends nothing. The run stops when ctx ends.
func Open(ctx context.Context, config target.Config) (*Session, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	endpoint, err := config.Endpoint()
	if err != nil {
		return nil, err
	}
	s := &Session{
		Config: config, Amounts: config.SafeAmounts(), IDs: simulator.NewIdentities(),
		started: time.Now(), redactor: config.Redactor(), endpoint: endpoint,
		wire: &slots{limit: config.Connections}, desk: &slots{limit: config.Connections},
		pace: newPace(config.Rate), malformed: make(chan struct{}, 1),
	}
	s.ctx, s.cancel = context.WithCancelCause(ctx)
	s.Sight.holds = map[simulator.Direction][]simulator.Hold{}
	s.Sight.Known = config.Probe != nil || config.Fixtures != nil
	s.Sight.Effects = s.Offers(probe.ReadUser)
	return s, nil
}

// Close ends the run, and retires the users that it made.
func (s *Session) Close() {
	s.cancel(errClosed)
	s.fences.running.Wait()
	s.platform.close()
	s.retireAll()
}

// Context ends when the run stops.
func (s *Session) Context() context.Context { return s.ctx }

// stopReason is why a session was stopped from within.
type stopReason string

func (r stopReason) Error() string { return string(r) }

// Stop ends every scenario, and makes the run inconclusive unless something failed.
func (s *Session) Stop(format string, args ...any) {
	s.cancel(stopReason(fmt.Sprintf(format, args...)))
}

// lose stops the run for a receiver that went away. If a malformed request was the last it saw, that is to blame.
func (s *Session) lose(format string, args ...any) {
	if d := cmp.Or(s.suspect.Load(), s.outlived.Load()); d != nil && s.ctx.Err() == nil {
		d.scenario.Require(d, notBringTheReceiverDown())
	}
	s.Stop(format, args...)
}

// Stopped says why the run was cut short, or is empty.
func (s *Session) Stopped() string {
	cause := context.Cause(s.ctx)
	if reason, ok := errors.AsType[stopReason](cause); ok {
		return string(reason)
	}
	if cause == nil || errors.Is(cause, errClosed) {
		return ""
	}
	return "the run was interrupted"
}

// Offers says whether there is a probe that may offer the operation.
func (s *Session) Offers(op probe.Operation) bool {
	return s.Config.Probe != nil && s.Config.Probe.Offers(op)
}

// Deliveries counts the requests sent so far.
func (s *Session) Deliveries() int { return int(s.deliveries.Load()) }

// Clean makes text from a receiver, a probe or a command safe to show.
func (s *Session) Clean(text any) string { return s.redactor.Clean(fmt.Sprint(text), 2*answerLength) }

func (s *Session) answer(reply simulator.Reply) string {
	return s.redactor.Clean(reply.String(), answerLength)
}

// Note adds a remark to the report, once.
func (s *Session) Note(format string, args ...any) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if note := fmt.Sprintf(format, args...); !slices.Contains(s.notes, note) {
		s.notes = append(s.notes, note)
	}
}

// patience is how long the receiver or the probe may stay silent before the run gives up.
func (s *Session) patience() time.Duration { return max(s.Config.Deadline, 2*s.Config.Timeout) }

// control returns a genuine event that costs no order.
func (s *Session) control() simulator.Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.newControl != nil {
		return s.newControl()
	}
	return s.greeted
}

// Report returns a report of the run so far, with no checks, depths or verdict. Call it after Close.
func (s *Session) Report(kind reports.Kind) *reports.Report {
	if s.pace.slowedDown() {
		s.Note("A rate limit turned deliveries away, so the run slowed down. Pass --rate to start below it.")
	}
	c := s.Config
	s.mu.Lock()
	defer s.mu.Unlock()
	return &reports.Report{
		Format: reports.Format, Kind: kind, Stopped: s.Stopped(), Seed: c.Seed, Target: c.ShownURL(),
		Partner: reports.Partner(c.Partner), Started: s.started.UTC(), Finished: time.Now().UTC(),
		Depths: []reports.Depth{}, Checks: []reports.Check{},
		Notes: s.notes, Created: s.created.report(s.IDs.Prefix()), Expected: s.sheet.expected(),
		Settings: reports.Settings{
			WindowMs: c.Window.Milliseconds(), TimeoutMs: c.Timeout.Milliseconds(),
			DeadlineMs: c.Deadline.Milliseconds(), SettleMs: c.Settle.Milliseconds(),
			Rate: c.Rate, Connections: c.Connections, Probe: probeKind(c),
			Amounts: reports.Amounts{Places: s.Amounts.Places, Min: s.Amounts.Smallest().String(), Max: s.Amounts.Largest().String()},
			Only:    c.Only, Skip: c.Skip, Require: c.Require, Strict: c.Strict,
		},
	}
}

func probeKind(c target.Config) string {
	switch {
	case c.Fixtures != nil && c.Probe != nil:
		return "fixtures and " + c.Probe.Kind()
	case c.Fixtures != nil:
		return "fixtures"
	case c.Probe != nil:
		return c.Probe.Kind()
	}
	return ""
}
