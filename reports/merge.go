package reports

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Merge joins copies of one kind of run against one receiver. Each check keeps its worst outcome,
// counts add up, and each setting is the laxest that any copy had.
func Merge(copies ...*Report) (*Report, error) {
	if err := checkCopies(copies); err != nil {
		return nil, err
	}
	first := copies[0]
	m := &Report{Format: Format, Kind: first.Kind, Seed: first.Seed, Target: first.Target, Partner: first.Partner,
		Started: first.Started, Finished: first.Finished, Settings: first.Settings}
	var seeds, versions, stops []string
	for i, r := range copies {
		seeds, versions = append(seeds, strconv.FormatInt(r.Seed, 10)), append(versions, r.Version)
		if r.Started.Before(m.Started) {
			m.Started = r.Started
		}
		if r.Finished.After(m.Finished) {
			m.Finished = r.Finished
		}
		if r.Stopped != "" {
			stops = append(stops, fmt.Sprintf("Copy %d: %s", i+1, r.Stopped))
		}
		m.Settings.loosen(r.Settings)
		m.Depths = append(m.Depths, r.Depths...)
		m.Notes = append(m.Notes, r.Notes...)
		m.Checks = append(m.Checks, r.Checks...)
		m.Expected = append(m.Expected, r.Expected...)
	}
	m.Version, m.Stopped, m.Depths = join(unique(versions)), strings.Join(stops, " "), unique(m.Depths)
	m.Notes = append([]string{fmt.Sprintf("Merged from %s, with seeds %s.", count(len(copies), "report"), join(seeds))}, unique(m.Notes)...)
	m.Checks, m.Created, m.Fuzz = worstOfEach(m.Checks), mergeCreated(copies), mergeFuzz(copies)
	if m.Load = mergeLoad(copies); m.Load != nil {
		m.Notes = append(m.Notes, "Percentiles come from the joined histograms. Latency over time shows the slowest copy.")
	}
	m.Conclude()
	if i := slices.IndexFunc(copies, func(r *Report) bool { return r.Verdict == VerdictInconclusive }); i >= 0 && m.Verdict == VerdictPass {
		m.Stopped = fmt.Sprintf("Copy %d was inconclusive; its own report says why.", i+1)
		m.Conclude()
	}
	return m, nil
}

func checkCopies(copies []*Report) error {
	if len(copies) == 0 {
		return errors.New("there is no report to merge")
	}
	first, runs := copies[0], map[[3]int64]int{}
	for i, r := range copies {
		run := [3]int64{r.Seed, r.Started.UnixNano(), r.Finished.UnixNano()}
		switch twin, seen := runs[run]; {
		case r.Kind != first.Kind:
			return fmt.Errorf("report 1 is from %q and report %d from %q; merge runs of one command", first.Kind, i+1, r.Kind)
		case r.Target != first.Target:
			return fmt.Errorf("report 1 is about %q and report %d about %q; use report summary for different targets", first.Target, i+1, r.Target)
		case r.Partner != first.Partner:
			return fmt.Errorf("reports 1 and %d name different partners or environments; use report summary for those", i+1)
		case seen && !r.Started.IsZero():
			return fmt.Errorf("reports %d and %d are the same run, which would count twice; give each once", twin+1, i+1)
		}
		runs[run] = i
	}
	return nil
}

func (s *Settings) loosen(other Settings) {
	s.WindowMs, s.TimeoutMs, s.DeadlineMs = max(s.WindowMs, other.WindowMs), max(s.TimeoutMs, other.TimeoutMs), max(s.DeadlineMs, other.DeadlineMs)
	s.SettleMs = min(s.SettleMs, other.SettleMs)
	s.Only, s.Skip = unique(slices.Concat(s.Only, other.Only)), unique(slices.Concat(s.Skip, other.Skip))
	s.Probe = cmp.Or(s.Probe, other.Probe)
	// These two decided a copy's verdict, which merging must not improve.
	s.Require, s.Strict = unique(slices.Concat(s.Require, other.Require)), s.Strict || other.Strict
	if s.Profile != other.Profile {
		s.Profile = ""
	}
}

func unique[S ~string](items []S) []S {
	var kept []S
	seen := map[S]bool{"": true}
	for _, item := range items {
		if !seen[item] {
			seen[item], kept = true, append(kept, item)
		}
	}
	return kept
}

// worstOfEach keeps, for each id, the first check with the worst status.
func worstOfEach(checks []Check) []Check {
	var kept []Check
	for _, same := range groupBy(checks, func(c Check) string { return c.ID }) {
		kept = append(kept, slices.MinFunc(same.Checks, compareStatus))
	}
	return kept
}

func compareStatus(a, b Check) int {
	return slices.Index(worstFirst, a.Status) - slices.Index(worstFirst, b.Status)
}

func mergeCreated(copies []*Report) *Created {
	var m Created
	var prefixes []string
	for _, r := range copies {
		if c := r.Created; c != nil {
			prefixes = append(prefixes, c.Prefix)
			m.UserCount, m.OrderCount, m.Retired = m.UserCount+c.UserCount, m.OrderCount+c.OrderCount, m.Retired+c.Retired
			m.Users, m.Orders = append(m.Users, c.Users...), append(m.Orders, c.Orders...)
		}
	}
	if prefixes == nil {
		return nil
	}
	m.Prefix = strings.Join(unique(prefixes), " or ")
	return &m
}

// mergeFuzz keeps each finding from the copy whose story worstOfEach keeps, and adds up how often it was seen.
func mergeFuzz(copies []*Report) *Fuzz {
	var m *Fuzz
	index, stories := map[string]int{}, map[string]Check{}
	for _, r := range copies {
		if r.Fuzz == nil {
			continue
		}
		m = cmp.Or(m, &Fuzz{})
		m.Histories, m.Deliveries = m.Histories+r.Fuzz.Histories, m.Deliveries+r.Fuzz.Deliveries
		checks := map[string]Check{}
		for _, c := range worstOfEach(r.Checks) {
			checks[c.ID] = c
		}
		for _, f := range r.Fuzz.Findings {
			at, known := index[f.Check]
			switch {
			case !known:
				index[f.Check], stories[f.Check] = len(m.Findings), checks[f.Check]
				m.Findings = append(m.Findings, f)
			case compareStatus(checks[f.Check], stories[f.Check]) < 0:
				f.Seen += m.Findings[at].Seen
				m.Findings[at], stories[f.Check] = f, checks[f.Check]
			default:
				m.Findings[at].Seen += f.Seen
			}
		}
	}
	return m
}
