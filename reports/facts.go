package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
)

// RunFacts say who was tested, when and with what.
func (v *view) RunFacts() []fact {
	return present([]fact{
		{"Target", v.Target}, {"Partner", v.Identity()}, {"Started", moment(v.Started)}, {"Took", v.Took()},
		{"Version", v.Version}, {"Seed", strconv.FormatInt(v.Seed, 10)}, {"Profile", v.Settings.Profile},
	})
}

// Identity is the partner in one phrase.
func (v *view) Identity() string {
	if v.Partner == (Partner{}) {
		return "unknown"
	}
	return fmt.Sprintf("%s (%d), %s", v.Partner.Code, v.Partner.ID, v.Partner.Environment)
}

// Took is the length of the run.
func (v *view) Took() string { return millis(v.tookMs()) }

func (v *view) tookMs() int64 {
	if v.Started.IsZero() {
		return 0
	}
	return max(0, v.Finished.Sub(v.Started).Milliseconds())
}

// Finding says how the fuzzer came upon a check's story, if it did.
func (v *view) Finding(c Check) string {
	f, ok := v.findings[c.ID]
	if !ok {
		return ""
	}
	text := count(f.Steps, "step")
	if v.Kind == KindFuzz {
		text += fmt.Sprintf(", found after %s, seen %s", millis(f.FoundAtMs), count(f.Seen, "time"))
	}
	if f.Tries > 0 {
		text += fmt.Sprintf(", reproduced in %d of %s", f.Reproduced, count(f.Tries, "try"))
	}
	if f.Case != "" {
		text += "; saved as " + f.Case
	}
	return text
}

// FuzzSummary sums up a fuzz or replay run.
func (v *view) FuzzSummary() string {
	return fmt.Sprintf("%s with %s; %s.",
		count(v.Fuzz.Histories, "history"), count(v.Fuzz.Deliveries, "delivery"), count(len(v.Fuzz.Findings), "finding"))
}

// CreatedSummary sums up what the run left behind.
func (v *view) CreatedSummary() string {
	c := v.Created
	if c == nil || c.UserCount+c.OrderCount == 0 {
		return ""
	}
	text := "The run made " + count(c.UserCount, "user") + " and " + count(c.OrderCount, "order")
	if c.Prefix != "" {
		text += "; the names that it chose start with " + c.Prefix
	}
	if c.Retired > 0 {
		text += "; it retired " + count(c.Retired, "user")
	}
	return text + "."
}

func (v *view) allNotes() []string {
	if created := v.CreatedSummary(); created != "" {
		return append(slices.Clip(v.Notes), created)
	}
	return v.Notes
}

// LoadFacts are the figures of a load run.
func (v *view) LoadFacts() []fact {
	l := v.Load
	return []fact{
		{"Sent", thousands(l.Sent)}, {"Per second", perSecond(l.PerSecond)},
		{"p50", millis(l.P50Ms)}, {"p90", millis(l.P90Ms)}, {"p99", millis(l.P99Ms)}, {"p99.9", millis(l.P999Ms)}, {"Slowest", millis(l.MaxMs)},
	}
}

func perSecond(rate float64) string {
	if rate < 100 {
		return fmt.Sprintf("%.3g", rate)
	}
	return thousands(int64(rate + 0.5))
}

// LoadSummary tells how a load run was answered.
func (v *view) LoadSummary() string {
	var answers []string
	for status, n := range v.Load.Statuses {
		answers = append(answers, status+" ("+thousands(n)+")")
	}
	slices.Sort(answers)
	return fmt.Sprintf("Ran for %s, with %s. Answers by status: %s. Latency counts from when a request was due.",
		millis(v.Load.DurationMs), count(v.Load.Duplicates, "duplicate"), cmp.Or(join(answers), "none"))
}
