package judge

import (
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// Books is one user as it was last read.
type Books struct {
	User   simulator.User
	Orders []*simulator.Order
	// Prepared means that the orders were made before the opening balance was read, so that it may lack their holds.
	Prepared bool
	// Read says whether the user was read at all. Seen is then the last reading.
	Read bool
	Seen ledger.Observation
	// Mismatch is nil if the ledger allows the reading.
	Mismatch *ledger.Mismatch
	// Sent counts the story's deliveries before the last reading, and Calls are the partner's own about the user by then.
	Sent  int
	Calls []agentapi.Call
	// After is what this user alone has met, if anything. It stands in place of the story's circumstance.
	After wording.Message
	// Vanished means that the user or an order was gone after a kill.
	Vanished bool
	// Wrong is set once a reading was wrong. It stays so.
	Wrong *Symptom
	// Claims holds what was expected of the user in the state that it was left in, while nobody could read it.
	Claims []record.Expected

	id       record.ID
	readable bool
	// step is that of the last reading.
	step   int
	ledger *ledger.Ledger
	// source says where the last reading is written down, unless the probe has given it.
	source wording.Message
	// uncalled is set once the user may have an order that the story does not know.
	uncalled wording.Message
	// followed means that the platform's books say what is right.
	followed bool
}

// Books returns those of one of the story's users, or nil.
func (m *Model) Books(id record.ID) *Books {
	if i := slices.IndexFunc(m.books, func(b *Books) bool { return b.id == id }); i >= 0 {
		return m.books[i]
	}
	return nil
}

func (m *Model) join(f *record.Joined) {
	m.books = append(m.books, &Books{User: f.User, id: f.ID, readable: f.Readable, step: -1, ledger: ledger.NewLedger()})
}

// Ledger returns the user's, to be read.
func (b *Books) Ledger() *ledger.Ledger { return b.ledger }

func (b *Books) order(orderNo string) *simulator.Order {
	if i := slices.IndexFunc(b.Orders, func(o *simulator.Order) bool { return o.No == orderNo }); i >= 0 {
		return b.Orders[i]
	}
	return nil
}

func (b *Books) open(f *record.Opened) {
	order := f.Order
	b.Orders, b.Claims = append(b.Orders, order), nil
	b.Prepared = b.Prepared || f.Prepared && (order.Direction == simulator.In || order.Original != nil)
	switch {
	case f.Followed:
	case f.History != nil:
		b.ledger.Restore(order, f.Holds, *f.History)
	case f.Prepared && order.Original == nil:
		b.ledger.Adopt(order)
	default:
		b.ledger.Open(order, f.Holds)
	}
}

func (b *Books) offer(f *record.Sent) {
	b.Claims = nil
	if f.Kind.MayApply() {
		b.ledger.Offer(f.Event)
	}
	if f.Kind == record.Doubtful || f.Kind == record.Stray {
		b.ledger.Doubt(f.Event)
	}
}

func (b *Books) tell(f *record.Told) {
	event := simulator.Event{Order: f.Order, Status: f.Status}
	if f.Order == nil {
		event = event.With("notificationId", f.Warning)
	}
	b.ledger.Offer(event)
	if f.Acknowledged {
		b.ledger.Owe(event)
	}
}

// observe puts a reading in the ledger's terms.
func (b *Books) observe(f *record.Read) ledger.Observation {
	seen := ledger.Observation{Balance: f.Balance, Held: f.Held, Warnings: f.Warnings, Unknown: f.Unknown}
	if f.Statuses != nil {
		seen.Statuses = map[*simulator.Order][]simulator.Status{}
	}
	for _, order := range b.Orders {
		if statuses, read := f.Statuses[order.No]; read {
			seen.Statuses[order] = statuses
		}
	}
	return seen
}

// ledgerAt returns the ledger that a reading is held to.
func (b *Books) ledgerAt(f *record.Read) *ledger.Ledger {
	if f.Platform == nil {
		return b.ledger
	}
	return b.ledgerOf(f.Platform, allowance{earlyRefund: true, underway: f.Platform.Underway})
}

// Compare says how a reading differs from every right state. It is nil for one that is right, or has vanished.
func (b *Books) Compare(f *record.Read) *ledger.Mismatch {
	if f.Vanished {
		return nil
	}
	return b.ledgerAt(f).Compare(b.observe(f))
}

// Overshot says whether the reading is wrong in a way that no further work by the receiver can fix.
func (b *Books) Overshot(f *record.Read) bool { return b.ledgerAt(f).Overshot(b.observe(f)) }

// OnlyMoneyIsWrong says whether a wrong reading shows every order in a right state,
// and would be right with other money.
func (b *Books) OnlyMoneyIsWrong(f *record.Read) bool {
	books, seen := b.ledgerAt(f), b.observe(f)
	seen.Held = nil
	for _, order := range b.Orders {
		if order.Original == nil && len(seen.Statuses[order]) != 1 {
			return false
		}
	}
	return slices.ContainsFunc(books.Allowed(seen), func(balance decimal.Decimal) bool {
		seen.Balance = balance
		return books.Compare(seen) == nil
	})
}

// WouldFail says whether a wrong reading would break a must.
func (m *Model) WouldFail(f *record.Read) bool {
	books := *m.Books(f.User)
	books.take(f)
	return m.wrongBooks(&books, f).Level == reports.Must
}

func (b *Books) take(f *record.Read) {
	b.Read, b.Seen, b.Calls, b.Vanished, b.Mismatch = true, b.observe(f), f.Calls, f.Vanished, b.Compare(f)
}

func (m *Model) read(f *record.Read) {
	books := m.Books(f.User)
	books.take(f)
	books.Sent = len(m.deliveries)
	if !f.Source.IsZero() {
		books.source = f.When
	}
	m.showReading(books, f)
	if books.Mismatch != nil || books.Vanished {
		symptom := m.wrongBooks(books, f)
		books.Wrong = &symptom
		m.note(symptom)
		return
	}
	books.ledgerAt(f).Confirm(books.Seen)
	if f.Overdue > 0 {
		m.takeBack(books, f)
	}
	if f.Platform != nil && f.Platform.Underway {
		m.noteEarlyRefund(books, f)
	}
}

// takeBack turns wrong books into advice, since they have come right by the receiver's own work.
func (m *Model) takeBack(books *Books, f *record.Read) {
	for i, symptom := range m.symptoms {
		if symptom.Books == books && symptom.Code == books.Wrong.Code {
			m.symptoms[i] = CameLate(books.User.AgentUserID, f.Overdue, f.Deadline)
		}
	}
}

// wrongBooks is the symptom of books that the ledger does not allow.
func (m *Model) wrongBooks(books *Books, f *record.Read) Symptom {
	symptom := Symptom{Message: m.explainBalance(books), Level: reports.Must, Books: books}
	symptom.Circumstance = wording.Join("colon", wording.First(books.After, m.after), f.When)
	// Nothing else tells what a check missed, where the partner has written the figures down.
	symptom.Expected = !f.Source.IsZero()
	if f.Platform != nil && !f.Vanished {
		symptom = m.weighByCalls(symptom, f)
	}
	if m.onlyAdvises {
		symptom.Level = reports.Should
	}
	return symptom
}

// explainBalance puts a wrong balance down to one cause only if that cause alone explains it.
func (m *Model) explainBalance(books *Books) wording.Message {
	wrong := books.Mismatch
	if books.Vanished {
		return wording.Say(CodeVanished)
	}
	if wrong.Subject != ledger.SubjectBalance || wrong.Times <= 0 || wrong.ForStates {
		return wrong.Message()
	}
	var repeats, others, effectless int64
	for _, d := range m.deliveries {
		switch {
		case d.Event.Order == nil || d.Event.Order.Transfer() != wrong.Order:
		case !d.Kind.MayApply():
			effectless++
		case d.Repeat:
			repeats++
		default:
			others++
		}
	}
	seen, allowed := wrong.Movement(), ledger.ChangeMessage(wrong.Allowed)
	switch {
	case repeats >= wrong.Times && others == 1 && effectless == 0:
		return wording.Say(CodeRepeated, seen, allowed, wrong.Order.No, simulator.FormatAmount(wrong.Off()))
	case effectless > 0 && repeats+others == 0:
		return wording.Say(CodeForgeryMoved, seen, allowed, wrong.Order.No)
	}
	return wrong.Message()
}

func (m *Model) showReading(books *Books, f *record.Read) {
	if m.timeline == nil {
		return
	}
	name := books.User.AgentUserID
	step := record.Step{
		AtMs: f.AtMs, Kind: reports.StepReading, User: name, Wrong: books.Mismatch != nil || books.Vanished,
		Text: wording.First(f.Source, wording.Say("reading-of", name)), Actual: readingMessage(books.Seen),
	}
	if books.Mismatch != nil {
		step.Expected = books.Mismatch.Expected()
	} else {
		step.Expected = ledger.ChangeMessage(books.ledgerAt(f).Allowed(books.Seen))
	}
	books.step = m.timeline.Add(step)
}

// readingMessage tells no change in words, since 0.00 reads as an empty wallet.
func readingMessage(seen ledger.Observation) wording.Message {
	parts := []wording.Message{wording.Say("reading-balance", ledger.FormatChange(seen.Balance))}
	if seen.Balance.IsZero() {
		parts[0] = wording.Say("reading-unchanged")
	}
	if seen.Held != nil && !seen.Held.IsZero() {
		parts = append(parts, wording.Say("reading-held", ledger.FormatChange(*seen.Held)))
	}
	if seen.Warnings != nil && *seen.Warnings != 0 {
		parts = append(parts, wording.Say("reading-warnings", *seen.Warnings))
	}
	for _, statuses := range seen.Statuses {
		if len(seen.Statuses) == 1 && len(statuses) > 0 {
			parts = append(parts, wording.Say("order-status", statuses[0]))
		}
	}
	return wording.Join("comma", parts...)
}
