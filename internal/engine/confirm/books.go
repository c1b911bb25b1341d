package confirm

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/engine/asked"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/ledger"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// The ledger's work doubles with each event of a transfer. No check comes near these limits.
const (
	mostEvents    = 12
	mostReversals = 12
	mostDigits    = 60
	mostWarnings  = 1000
)

// booksOf reads what a blind run has stored.
func booksOf(report *reports.Report) (books asked.Books, err error) {
	switch {
	case report.MoneySeenBy == reports.SeenByPartner:
		return books, errors.New("this report is already confirmed; give the report of the run itself")
	case report.Confirmation == nil:
		return books, errors.New("this report has nothing to confirm; that takes one run of certify with --out and " +
			"--fixtures, a sheet with opening balances, and no probe")
	}
	if err = json.Unmarshal(report.Confirmation, &books); books.Format > asked.Format {
		return books, fmt.Errorf(
			"the report's confirmation has format %d, and this hookcert reads format %d; install a newer hookcert",
			books.Format, asked.Format)
	}
	if err != nil || books.Format != asked.Format || slices.ContainsFunc(books.Users, damaged) {
		return books, errors.New("the report's confirmation is damaged; use report.json as the run wrote it")
	}
	return books, nil
}

func damaged(user asked.User) bool {
	huge := func(d *decimal.Decimal) bool { return d != nil && max(d.Exponent(), -d.Exponent()) > mostDigits }
	if user.Warnings != nil && user.Warnings.Most > mostWarnings ||
		slices.ContainsFunc(user.Claims, func(c asked.Claim) bool { return huge(c.Gain) }) {
		return true
	}
	return huge(user.Balance) || huge(user.Held) || slices.ContainsFunc(user.Orders, func(o asked.Order) bool {
		h := o.History
		return huge(&o.Amount) || len(h.Events) > mostEvents || h.Reversals > mostReversals ||
			slices.ContainsFunc(h.Events, func(t ledger.Told) bool { return t.Reversal < 0 || t.Reversal > h.Reversals })
	})
}

// factsOf brings back what the run has told the receiver about the user, and adds the partner's figures, which must be
// complete. hold is what making an IN order does at this partner.
func factsOf(id record.ID, user asked.User, given *figures, hold ledger.Hold) (facts []record.Fact) {
	known := simulator.User{AgentUserID: user.AgentUserID, PlatformUserID: user.PlatformUserID}
	facts = append(facts, &record.Joined{ID: id, User: known})
	if user.OnlyWarns {
		facts = append(facts, &record.OnlyAdvises{})
	}
	read := &record.Read{
		User: id, Balance: given.balance.Sub(*user.Balance), Statuses: given.states,
		When: wording.Say("confirm-by-row", given.row), Source: wording.Say("confirm-reading", given.row, user.AgentUserID),
	}
	if user.Held != nil {
		read.Held = new(given.held.Sub(*user.Held))
	}
	for _, o := range user.Orders {
		order := &simulator.Order{No: o.No, User: known, Direction: o.Direction, AllOut: o.AllOut, Amount: o.Amount}
		holds := ledger.UsualHolds(o.Direction)
		if o.Direction == simulator.In {
			holds = []ledger.Hold{hold}
		}
		facts = append(facts, &record.Opened{User: id, Order: order, Holds: holds, History: &o.History})
		facts = append(facts, recalled(o.Sent, known, order)...)
	}
	if user.Warnings != nil {
		facts = append(facts, recalled(user.Warnings.Sent, known, nil)...)
	}
	if w := user.Warnings; w.Counted() {
		read.Warnings = new(int(given.warnings.IntPart()) - *w.Opening)
		for i := range w.Most {
			facts = append(facts, &record.Told{User: id, Warning: i, Acknowledged: i < w.Least})
		}
	}
	facts = append(facts, read)
	for _, claim := range user.Claims {
		// A sheet does not show whether the partner has a code for DEAD at all.
		if !slices.Contains(claim.Statuses, simulator.Dead) {
			facts = append(facts, claim.Expected(id))
		}
	}
	return facts
}

// recalled brings back the deliveries about a transfer, or the warnings if that is nil.
func recalled(stored []asked.Delivery, user simulator.User, transfer *simulator.Order) (facts []record.Fact) {
	for _, d := range stored {
		event := simulator.Event{Order: transfer, Status: d.Status, User: user}
		if d.Reverse && transfer != nil {
			event.Order = transfer.Reversal(0, "")
		}
		facts = append(facts, &record.Recalled{
			Kind: d.Kind, Event: event, Repeat: d.Repeat, Raced: d.Raced, Status: d.Answer, Attempts: d.Attempts,
			Described: d.Described,
		})
	}
	return facts
}

// mismatchOf says how the one user of these facts differs from every right state.
func mismatchOf(facts []record.Fact) *ledger.Mismatch {
	return judge.Judge(&record.Record{Facts: facts}).Books[0].Mismatch
}

// usualHold finds when the partner takes the money of an IN order. It is the habit that the most users fit.
func usualHold(users []asked.User, sheet map[string]*figures) ledger.Hold {
	misfits := map[ledger.Hold]int{}
	holds := ledger.UsualHolds(simulator.In)
	for _, hold := range holds {
		for _, user := range users {
			if given := sheet[user.AgentUserID]; given.gap(user).IsZero() {
				if mismatchOf(factsOf(1, user, given, hold)) != nil {
					misfits[hold]++
				}
			}
		}
	}
	return slices.MinFunc(holds, func(a, b ledger.Hold) int { return misfits[a] - misfits[b] })
}
