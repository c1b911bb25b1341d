package reports

import "time"

// Live says whether the waiver still holds. Its last day ends at midnight UTC.
func (w Waiver) Live(now time.Time) bool {
	if w.Expires == "" {
		return true
	}
	lastDay, err := time.Parse(time.DateOnly, w.Expires)
	return err == nil && now.Before(lastDay.AddDate(0, 0, 1))
}

// Waive excuses each failed or warned check that has a live waiver. Call it before Conclude.
// An expired or needless waiver stays on its check, so that reports point it out.
func (r *Report) Waive(waivers []Waiver, now time.Time) {
	byCheck := map[string]Waiver{}
	for _, w := range waivers {
		if other, ok := byCheck[w.Check]; !ok || !other.Live(now) {
			byCheck[w.Check] = w
		}
	}
	for i := range r.Checks {
		c := &r.Checks[i]
		w, ok := byCheck[c.ID]
		if !ok || c.Status == Skipped || c.Status == Inconclusive {
			continue
		}
		c.Waiver = &w
		if c.Status != Pass && w.Live(now) {
			c.Status = Waived
		}
	}
}

// waiverNote says what became of a check's waiver.
func waiverNote(c Check) string {
	switch {
	case c.Waiver == nil:
		return ""
	case c.Status == Pass:
		return "now passes, so remove its waiver: " + c.Waiver.Reason
	case c.Status != Waived && c.Waiver.Expires == "":
		return "its waiver does not apply: " + c.Waiver.Reason
	case c.Status != Waived:
		return "its waiver expired on " + c.Waiver.Expires + ": " + c.Waiver.Reason
	case c.Waiver.Expires == "":
		return "waived with no expiry: " + c.Waiver.Reason
	}
	return "waived until " + c.Waiver.Expires + ": " + c.Waiver.Reason
}
