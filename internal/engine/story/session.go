// Package story plays one story against a receiver: it sends, waits, and appends what happens to the story's record.
// It asks the judge only when to stop waiting. Checks, fuzz histories and load audits are all stories.
package story

import (
	"cmp"
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/engine/closing"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/platform"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/interrupt"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/naming"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// Session is one run against one receiver.
type Session struct {
	*task.Run
	Amounts  simulator.Amounts
	IDs      *naming.Identities
	Sender   *sender.Sender
	Observer *observer.Observer
	// API is nil unless the Agent API is served, and Log unless the receiver's log is followed.
	API *platform.API
	Log *observer.Log
	// Orders holds the orders that are open. It is nil if the run makes none. LeftPending names those that Close left.
	Orders      *closing.Book
	LeftPending []string
	// Receiver is filled by the controls.
	Receiver Receiver
	// Schedule is nil unless the stories are played in phases.
	Schedule Schedule
	Supply   Supply
	// OwnNumbers is set once the partner has put a number of its own in place of an order's.
	OwnNumbers atomic.Bool

	fences *observer.Fences
	// health has an entry for each instance. faulted counts the stories in play that have met a fault.
	health   []health
	faulted  atomic.Int64
	collapse atomic.Pointer[judge.Result]
	// progress is when an awaited effect was last seen to arrive, in Unix nanoseconds.
	progress  atomic.Int64
	pace      pace
	malformed chan struct{}
	suspects  suspects
	// lastMalformed is a malformed request with nothing genuine accepted since.
	lastMalformed atomic.Pointer[Delivery]
	shared        sync.Map
	lastID        atomic.Int64

	mu sync.Mutex
	// firstAccepted is the control that got in; newControl makes one that is not a repeat, if that is free.
	firstAccepted simulator.Event
	newControl    func() simulator.Event
}

// Receiver is what the controls showed of the receiver.
type Receiver struct {
	// KnowsOrders means that the receiver knows the users and orders that it is sent events about.
	KnowsOrders bool
	// OrdersByAPI means that orders are made by the partner's own calls, since the probe has no create-order.
	OrdersByAPI bool
	// WalletOnly means that the partner makes no order that has a webhook.
	WalletOnly bool
	// ShowsMoney means that balances can be read. CountsWarnings and ShowsHeld say what else a reading holds.
	ShowsMoney, CountsWarnings, ShowsHeld bool
	// TakesFunds and TakesWarnings say whether a plain event of that kind was accepted.
	TakesFunds, TakesWarnings bool
	// BuiltIn means that it is hookcert's own reference partner.
	BuiltIn bool
	// Skew is how far the receiver's clock is ahead; Dated says whether it could be measured.
	Skew  time.Duration
	Dated bool
	// Lag is how long the control's effect took to show, or 0 if it was there at once. A reading may be that stale.
	Lag time.Duration
	// Holds says what making an order does to a balance here.
	Holds map[simulator.Direction][]ledger.Hold
}

// Open checks the settings and prepares a run. It sends nothing. The run stops when ctx ends.
func Open(ctx context.Context, config target.Config, supply Supply) (s *Session, err error) {
	journal := leftovers.New(config, func(err error) { s.Note("journal.unwritten", err) })
	s, err = OpenWith(ctx, config, supply, journal)
	if err == nil {
		s.recallEarlier(leftovers.Look(config))
	}
	return s, err
}

// OpenWith is Open for a run that goes on with a journal.
func OpenWith(ctx context.Context, config target.Config, supply Supply, journal *leftovers.Journal) (*Session, error) {
	if err := config.Validate(); err != nil {
		return nil, err
	}
	var endpoints []sender.Endpoint
	for _, url := range append([]string{config.URL}, config.Instances...) {
		instance := config
		instance.URL = url
		endpoint, err := instance.Endpoint()
		if err != nil {
			return nil, err
		}
		endpoints = append(endpoints, endpoint)
	}
	s := OpenOn(ctx, journal.Watch(config), supply, endpoints...)
	s.useJournal(journal)
	return s, nil
}

// OpenOn is Open for settings that were checked, with the way to each instance.
func OpenOn(ctx context.Context, config target.Config, supply Supply, endpoints ...sender.Endpoint) *Session {
	run := task.NewRun(ctx, config)
	s := &Session{
		Run: run, Supply: supply, Amounts: config.SafeAmounts(), IDs: naming.NewIdentities(),
		Sender: sender.New(run, endpoints...), Observer: observer.New(run), malformed: make(chan struct{}, 1),
	}
	if config.Probe != nil && !supply.Scarce() {
		s.Orders = closing.NewBook()
	}
	s.health = make([]health, len(endpoints))
	s.Sender.Control, s.Sender.OnLost, s.Observer.OnLost = s.Control, s.loseInstance, s.loseProbe
	s.fences = observer.NewFences(run.Context(), func() wording.Message { return s.Fence(false) })
	s.Receiver = Receiver{
		KnowsOrders: config.Probe != nil || supply.Scarce(), ShowsMoney: s.Observer.Offers(probe.ReadUser),
		Holds: map[simulator.Direction][]ledger.Hold{},
	}
	return s
}

// Close ends the run. It closes the run's orders while the API is still served, and then retires its users.
func (s *Session) Close() {
	s.Sender.NoteSlowdown()
	closer := s.Closer()
	s.End()
	s.fences.Wait()
	s.LeftPending = s.Supply.Close(interrupt.Second(s.Context()), s, closer)
	s.API.Close()
	s.Log.Close()
	s.Observer.RetireAll()
	s.closeJournal()
}

// Shared returns the run's one value of this type, for what a package keeps between stories.
func Shared[T any](s *Session) *T {
	value, _ := s.shared.LoadOrStore((*T)(nil), new(T))
	return value.(*T)
}

// SetControls stores the event that was first accepted, and a way to make new ones if that is free.
// New ones are better than repeats, which a receiver may mishandle.
func (s *Session) SetControls(accepted simulator.Event, another func() simulator.Event) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.firstAccepted, s.newControl = accepted, another
	s.Observer.Proven()
	s.Suspect(wording.Message{})
}

// Control returns a genuine event that costs no order.
func (s *Session) Control() simulator.Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.newControl != nil {
		return s.newControl()
	}
	return s.firstAccepted
}

// FirstAccepted returns the control that got in.
func (s *Session) FirstAccepted() simulator.Event {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.firstAccepted
}

// Controlled says whether a control has got in.
func (s *Session) Controlled() bool { return s.FirstAccepted().Fields != nil }

func (s *Session) newID() record.ID { return record.ID(s.lastID.Add(1)) }

// loseReceiver stops the run for a receiver that went away. If a malformed request was the last
// it saw, that is to blame.
func (s *Session) loseReceiver(why wording.Message) {
	if d := cmp.Or(s.suspects.first(), s.lastMalformed.Load()); d != nil && s.Context().Err() == nil {
		d.scenario.Append(&record.BroughtDown{Delivery: d.facts.ID})
	}
	s.Stop(why)
}

// loseProbe stops the run for a probe that stays down. It often lives in the receiver's own process.
func (s *Session) loseProbe(op probe.Operation, why wording.Message) {
	if reply := s.Sender.Reach(s.Context(), 0); reply.Err != nil {
		s.loseReceiver(wording.Say("receiver-and-probe-lost", s.Answer(reply)))
	} else {
		s.lookForCollapse()
		s.Observer.StopRun(op, why)
	}
}
