package judge

import (
	"cmp"
	"math"
	"slices"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// CodeOtherWallet is the symptom of a change in the wallet of the environment that the run does not use.
const CodeOtherWallet = "other-wallet-changed"

// OtherWallet is what was read of one user's wallet in the environment that the run does not use.
type OtherWallet struct {
	User        simulator.User
	Environment string
	// Opening is what the user had in the run's own environment at first.
	Opening       decimal.Decimal
	Before, After decimal.Decimal
	// AtMs is when After was read.
	AtMs int64
	// Result is that of the user's story, and Calls are the partner's own about the user.
	Result *Result
	Calls  []agentapi.Call
}

// Changed says whether the balance has changed. Opening money that shows late, as on a replica, is no change.
func (w OtherWallet) Changed() bool {
	return !w.After.Equal(w.Before) && (!w.Before.IsZero() || !w.After.Equal(w.Opening))
}

// InUse says whether the user has had an order in that environment, which may rightly move its money.
func (w OtherWallet) InUse() bool {
	there := func(named string) bool { return cmp.Or(named, simulator.Production) == w.Environment }
	return slices.ContainsFunc(w.Calls, func(c agentapi.Call) bool { return c.MakesOrder() && there(c.Environment) }) ||
		slices.ContainsFunc(w.Result.Deliveries, func(d *Delivery) bool {
			return d.Kind == record.Genuine && d.Event.User == w.User && d.Event.Order != nil &&
				there(d.Event.Order.Partner.Environment)
		})
}

// OtherWallets is what a run has seen of all its users' wallets in the other environment.
type OtherWallets struct {
	// Shown means that the probe has said that it reads that environment.
	Shown bool
	// Same counts the users for whom the probe may have given the run's own wallet.
	// Unseen counts those whose wallet could not be compared.
	Kept, Changed, Same, Unseen int
	// Example is the changed wallet with the shortest story.
	Example *OtherWallet
}

// AddChanged counts a wallet that has changed with no order to explain it.
func (all *OtherWallets) AddChanged(w OtherWallet) {
	all.Changed++
	sent := func(w *OtherWallet) int { return cmp.Or(len(w.Result.Deliveries), math.MaxInt) }
	if all.Example == nil || sent(&w) < sent(all.Example) {
		all.Example = &w
	}
}

// Tried says whether the run can speak for those wallets.
func (all OtherWallets) Tried() bool {
	return all.Changed > 0 || all.Shown && all.Same == 0 && all.Kept > all.Unseen
}

// Outcomes holds a failure if any wallet has changed, and is empty otherwise.
func (all OtherWallets) Outcomes(check reports.Check) []Outcome {
	w := all.Example
	if w == nil {
		return nil
	}
	name, before, after := w.User.AgentUserID, simulator.FormatAmount(w.Before), simulator.FormatAmount(w.After)
	told := wording.Say(CodeOtherWallet, simulator.OtherEnvironment(w.Environment), w.Environment, name, before, after)
	symptom := &Symptom{Message: told, Level: reports.Must, Expected: true}
	if all.Changed > 1 {
		told = wording.Join("semicolon", told, wording.Say("other-wallets-changed", all.Changed, all.Changed+all.Kept))
	}
	steps := append(w.Result.Timeline.Of(name).Shown(), record.Step{
		AtMs: w.AtMs, Kind: reports.StepReading, Wrong: true,
		Text:     wording.Say("other-wallet-read", w.Environment, name),
		Expected: wording.Say("verbatim", before), Actual: wording.Say("verbatim", after),
	})
	verdict := Verdict{reports.Fail, reports.Must, told, symptom}
	return []Outcome{{Check: check, Reviews: true, Verdict: verdict, Evidence: steps}}
}
