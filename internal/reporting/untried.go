package reporting

import (
	"cmp"
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// usualWindowMs is the window that the platform recommends.
const usualWindowMs int64 = 300_000

// gap is something that a run left out, beyond its depths and skipped checks.
type gap struct {
	// key is the same in every language. name is a few words, and why says what could be wrong and what to add.
	key       string
	name, why wording.Message
	// narrows means that the partner's own settings, probe or refusals made a depth smaller than it sounds.
	narrows bool
}

// isComplete says whether the run went through the whole catalogue.
func isComplete(r *Report) bool { return isCatalogued(r) && !isFiltered(r) && r.Stopped == "" }

// untriedOf lists what a run that got under way left out.
func untriedOf(r *Report, seen Coverage) (gaps []gap) {
	if len(seen.Judged) == 0 {
		return nil
	}
	add := func(applies bool, key string, args ...any) {
		if applies {
			gaps = append(gaps, gap{key: key, name: wording.Say("lack." + key), why: wording.Say("untried."+key, args...)})
		}
	}
	gaps = narrowings(r, seen)
	faults := isComplete(r) && slices.Contains(seen.Judged, Recovery)
	add(faults && !seen.Crash, "crash")
	add(faults && !seen.Outage, "outage")
	if waited := waitedMs(r); isCatalogued(r) && waited > 0 && waited < LongWait.Milliseconds() {
		why := wording.Say("untried.short-time", millis(waited), millis(LongWait.Milliseconds()))
		gaps = append(gaps, gap{key: "time", name: wording.Say("lack.time"), why: why})
	} else {
		add(isCatalogued(r) && waited <= 0, "time")
	}
	add(r.Settings.NoncePolicy == "replay", "nonces")
	window := r.Settings.WindowMs
	add(isCatalogued(r) && window > usualWindowMs, "window", millis(window), millis(usualWindowMs))
	if t := r.Tried; t != nil && isCatalogued(r) {
		add(seen.MoneySeenBy != "" && !t.Has(OrderStates), string(OrderStates))
		for _, aspect := range []Aspect{OtherEnvironment, Instances, Invariants} {
			add(!t.Has(aspect), string(aspect))
		}
		add(seen.MoneySeenBy != "" && !t.Has(RowLock), string(RowLock))
	}
	add(r.Partner.Environment == "SIMULATED", "production")
	return gaps
}

// narrowings are the amounts and the kinds of order that are missing from the depths that were reached.
func narrowings(r *Report, seen Coverage) (gaps []gap) {
	if seen.MoneySeenBy == "" {
		return nil
	}
	if amounts := amountsTried(r); amounts.Max != "" && !Covers(amounts, UsualAmounts()) {
		gaps = append(gaps,
			gap{"amounts", wording.Say("lack.amounts", amounts), wording.Say("untried.amounts", amounts), true})
	}
	if r.Tried == nil || !isCatalogued(r) {
		return gaps
	}
	never, unstarted := LeftOut(*r.Tried, Effects), []Aspect(nil)
	if slices.Contains(seen.Judged, Transfers) {
		unstarted = LeftOut(*r.Tried, Transfers)
	}
	for _, kind := range unique(slices.Concat(never, unstarted)) {
		name := Lack(*r.Tried, kind)
		gaps = append(gaps, gap{string(kind), name, wording.Say("untried.kind", name), true})
	}
	return gaps
}

// amountsTried falls back on the limits of the settings, which no amount went beyond, where no range was recorded.
func amountsTried(r *Report) Amounts {
	if r.Tried == nil {
		return r.Settings.Amounts
	}
	return cmp.Or(r.Tried.Amounts, r.Settings.Amounts)
}

func waitedMs(r *Report) int64 {
	if r.Tried == nil {
		return r.Settings.LingerMs
	}
	return r.Tried.WaitedMs
}

// Untried says for each thing that was left out what could be wrong there, and what to add.
func (v *view) Untried() (untried []string) {
	for _, g := range untriedOf(v.Report, v.Seen) {
		// A run that was filtered or stopped has that to explain a narrow depth.
		if !g.narrows || isComplete(v.Report) || !isCatalogued(v.Report) {
			untried = append(untried, v.language.Say(g.why))
		}
	}
	return append(untried, v.leftOut...)
}

// notTried names in a few words all that was left out, or only what narrows a depth.
func (v *view) notTried(onlyNarrowing bool) string {
	gaps := slices.DeleteFunc(untriedOf(v.Report, v.Seen), func(g gap) bool { return onlyNarrowing && !g.narrows })
	return v.List(each(gaps, func(g gap) string { return v.language.Say(g.name) }))
}

// extent gives the range of amounts and the time that a certify run tried.
func (v *view) extent() string {
	if len(v.Seen.Judged) == 0 || !isCatalogued(v.Report) {
		return ""
	} else if v.Tried == nil {
		return v.Say("tried.unrecorded")
	}
	var parts []string
	if v.Seen.MoneySeenBy != "" && v.Tried.Amounts.Max != "" {
		parts = append(parts, v.Say("tried.amounts", v.Tried.Amounts))
	}
	if v.Tried.WaitedMs > 0 {
		parts = append(parts, v.Say("tried.waited", millis(v.Tried.WaitedMs)))
	}
	if len(parts) == 0 {
		return ""
	}
	return v.Say("tried.line", v.joinWith("semicolon", parts))
}

// TriedAndNot stands beside the verdict: how far the run went, and what it left out.
func (v *view) TriedAndNot() string {
	parts := []string{v.extent()}
	if names := v.notTried(false); names != "" {
		parts = append(parts, v.Say("tried.not", names))
	}
	return v.joinWith("blank", without(parts, []string{""}))
}
