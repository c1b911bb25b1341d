package reporting

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// MergeEach is Merge for copies that are read one by one. It keeps of each only what the result needs,
// and stops at the first error.
func MergeEach(copies iter.Seq2[*Report, error]) (*Report, error) {
	m := merger{runs: map[[3]int64]int{}, causeOf: map[string]string{}, causes: map[string]*Cause{}}
	for r, err := range copies {
		if err == nil {
			err = m.admit(r)
		}
		if err != nil {
			return nil, err
		}
		m.add(r)
	}
	if len(m.seeds) == 0 {
		return nil, errors.New("there is no report to merge")
	}
	return m.finish(), nil
}

// merger is a merged report in the making.
type merger struct {
	Report
	runs                      map[[3]int64]int
	seeds, versions, prefixes []string
	stops                     []wording.Message
	// unsure is the number of the first inconclusive copy.
	unsure int
	loads  []*Report
	// causes holds the findings by key, in the order of keys. causeOf gives the key for a check's id.
	keys    []string
	causes  map[string]*Cause
	causeOf map[string]string
}

func (m *merger) admit(r *Report) error {
	n := len(m.seeds) + 1
	if n == 1 {
		m.Report = Report{Format: Format, Kind: r.Kind, Seed: r.Seed, Target: r.Target, Partner: r.Partner,
			Started: r.Started, Finished: r.Finished, Settings: r.Settings, Language: r.Language}
	}
	run := [3]int64{r.Seed, r.Started.UnixNano(), r.Finished.UnixNano()}
	switch twin, seen := m.runs[run]; {
	case r.Kind != m.Kind:
		return fmt.Errorf("report 1 is from %q and report %d from %q; merge runs of one command", m.Kind, n, r.Kind)
	case r.Target != m.Target:
		return fmt.Errorf("report 1 is about %q and report %d about %q; use report summary for different targets",
			m.Target, n, r.Target)
	case r.Partner != m.Partner:
		return fmt.Errorf("reports 1 and %d name different partners or environments; use report summary for those", n)
	case seen && !r.Started.IsZero():
		return fmt.Errorf("reports %d and %d are the same run, which would count twice; give each once", twin, n)
	}
	m.runs[run] = n
	return nil
}

// leastTrusted orders the witnesses, so that a merge names the weakest.
var leastTrusted = []Witness{SeenByPartner, SeenByRelay, SeenByProbe, ""}

func (m *merger) add(r *Report) {
	m.seeds, m.versions = append(m.seeds, strconv.FormatInt(r.Seed, 10)), unique(append(m.versions, r.Version))
	if r.Started.Before(m.Started) {
		m.Started = r.Started
	}
	if r.Finished.After(m.Finished) {
		m.Finished = r.Finished
	}
	if r.Stopped != "" {
		m.stops = append(m.stops, wording.Say("merge.stopped", len(m.seeds), r.Messages.Told(r.Stopped)))
	}
	if r.Verdict == VerdictInconclusive {
		m.unsure = cmp.Or(m.unsure, len(m.seeds))
	}
	if slices.Index(leastTrusted, r.MoneySeenBy) < slices.Index(leastTrusted, m.MoneySeenBy) {
		m.MoneySeenBy = r.MoneySeenBy
	}
	m.BuiltIn = m.BuiltIn || r.BuiltIn
	loosen(&m.Settings, r.Settings)
	if r.Tried != nil {
		m.Tried = cmp.Or(m.Tried, &Tried{})
		AddTried(m.Tried, *r.Tried)
	}
	m.Depths, m.Notes = unique(slices.Concat(m.Depths, r.Depths)), unique(slices.Concat(m.Notes, r.Notes))
	if r.Confirmation == nil {
		m.Expected = append(m.Expected, r.Expected...)
	}
	taken := m.addChecks(r)
	m.addFindings(r, taken)
	m.addFuzz(r.Fuzz, taken)
	m.addCreated(r.Created)
	if r.Load != nil {
		m.loads = append(m.loads, &Report{Started: r.Started, Load: r.Load})
	}
	m.Findings = each(m.keys, func(key string) Cause { return *m.causes[key] })
	all := map[string]wording.Message{}
	maps.Copy(all, r.Messages)
	maps.Copy(all, m.Messages)
	m.Messages = all
	m.Messages = messagesInUse(&m.Report)
}

// addChecks keeps each check's worst outcome, and says which of them this copy gave.
func (m *merger) addChecks(r *Report) (taken map[string]bool) {
	taken, index := map[string]bool{}, map[string]int{}
	for i, c := range m.Checks {
		index[c.ID] = i
	}
	for _, c := range worstOfEach(r.Checks) {
		if at, known := index[c.ID]; !known {
			m.Checks, taken[c.ID] = append(m.Checks, c), true
		} else if compareStatus(c, m.Checks[at]) < 0 {
			m.Checks[at], taken[c.ID] = c, true
		}
	}
	return taken
}

func (m *merger) finish() *Report {
	r := m.Report
	r.Version, r.Stopped = join(m.versions), r.Messages.Tell(wording.Join("blank", m.stops...))
	r.Notes = append([]string{r.Messages.Tell(wording.Say("merge.from", len(m.seeds), join(m.seeds)))}, r.Notes...)
	r.Load = mergeLoad(m.loads)
	if r.Load != nil {
		r.Notes = append(r.Notes, r.Messages.Tell(wording.Say("merge.percentiles")))
	}
	if r.Created != nil {
		r.Created.Prefix = join(unique(m.prefixes))
	}
	m.shareOutChecks(&r)
	Conclude(&r)
	if m.unsure > 0 && r.Verdict == VerdictPass {
		r.Stopped = r.Messages.Tell(wording.Say("merge.unsure", m.unsure))
		Conclude(&r)
	}
	return &r
}

func loosen(s *Settings, other Settings) {
	s.WindowMs, s.TimeoutMs = max(s.WindowMs, other.WindowMs), max(s.TimeoutMs, other.TimeoutMs)
	s.DeadlineMs = max(s.DeadlineMs, other.DeadlineMs)
	s.SettleMs, s.LingerMs = min(s.SettleMs, other.SettleMs), min(s.LingerMs, other.LingerMs)
	s.Only, s.Skip = unique(slices.Concat(s.Only, other.Only)), unique(slices.Concat(s.Skip, other.Skip))
	s.Probe, s.NoncePolicy = cmp.Or(s.Probe, other.Probe), cmp.Or(s.NoncePolicy, other.NoncePolicy)
	s.Instances, s.Amounts = unique(slices.Concat(s.Instances, other.Instances)), widened(s.Amounts, other.Amounts)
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
	for _, same := range groupBy(checks, idOf) {
		kept = append(kept, slices.MinFunc(same.Checks, compareStatus))
	}
	return kept
}

func compareStatus(a, b Check) int {
	return slices.Index(worstFirst, a.Status) - slices.Index(worstFirst, b.Status)
}
