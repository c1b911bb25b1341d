package reporting

import (
	"cmp"
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// maxMergedNames bounds the lists of users and of orders. Their counts stay whole.
const maxMergedNames = 10_000

// addFindings joins findings by id. A check goes with the finding of the copy whose outcome was taken.
func (m *merger) addFindings(r *Report, taken map[string]bool) {
	for id := range taken {
		delete(m.causeOf, id)
	}
	findings, before := keptFindings(r), m.keys
	for i, key := range findingKeys(findings) {
		f := findings[i]
		// Findings with one id may stand in another order in each copy.
		same := func(known string) bool { return m.causes[known].ID == f.ID && sameAs(f)(*m.causes[known]) }
		if at := slices.IndexFunc(before, same); at >= 0 {
			key = before[at]
		}
		if first := m.causes[key]; first == nil {
			m.keys, m.causes[key] = append(m.keys, key), &f
		} else {
			// "Only when" holds only if it held in every copy.
			first.When = without(first.When, without(first.When, f.When))
			first.Inferred = first.Inferred && f.Inferred
		}
		for _, id := range f.Checks {
			if taken[id] || m.causeOf[id] == "" || m.causeOf[id] == unexplained && f.Level == Must {
				m.causeOf[id] = key
			}
		}
	}
}

// shareOutChecks gives each failed or warned check to one finding. If no copy had findings, there are none.
func (m *merger) shareOutChecks(r *Report) {
	if len(m.keys) == 0 {
		return
	}
	members := map[string][]string{}
	for _, c := range r.Checks {
		if c.Status == Fail || c.Status == Warn {
			key := cmp.Or(m.causeOf[c.ID], unexplained)
			members[key] = append(members[key], c.ID)
		}
	}
	if m.causes[unexplained] == nil && members[unexplained] != nil {
		m.keys = append(m.keys, unexplained)
		m.causes[unexplained] = &Cause{
			ID: unexplained, Title: r.Messages.Tell(wording.Say("merge.unexplained")),
			Fix: r.Messages.Tell(wording.Say("merge.unexplained-fix")),
		}
	}
	r.Findings = nil
	for _, key := range m.keys {
		if f := *m.causes[key]; len(f.Checks) == 0 || members[key] != nil {
			f.Checks = members[key]
			r.Findings = append(r.Findings, f)
		}
	}
}

// addFuzz keeps each case from the copy whose story was taken, and adds up how often it was seen.
func (m *merger) addFuzz(fuzz *Fuzz, taken map[string]bool) {
	if fuzz == nil {
		return
	}
	m.Fuzz = cmp.Or(m.Fuzz, &Fuzz{})
	m.Fuzz.Histories, m.Fuzz.Deliveries = m.Fuzz.Histories+fuzz.Histories, m.Fuzz.Deliveries+fuzz.Deliveries
	index := map[string]int{}
	for i, f := range m.Fuzz.Findings {
		index[f.Check] = i
	}
	for _, f := range fuzz.Findings {
		at, known := index[f.Check]
		switch {
		case !known:
			index[f.Check] = len(m.Fuzz.Findings)
			m.Fuzz.Findings = append(m.Fuzz.Findings, f)
		case taken[f.Check]:
			f.Seen += m.Fuzz.Findings[at].Seen
			m.Fuzz.Findings[at] = f
		default:
			m.Fuzz.Findings[at].Seen += f.Seen
		}
	}
}

func (m *merger) addCreated(c *Created) {
	if c == nil {
		return
	}
	upToLimit := func(have, more []string) []string {
		return append(have, more[:min(len(more), maxMergedNames-len(have))]...)
	}
	m.Created, m.prefixes = cmp.Or(m.Created, &Created{}), append(m.prefixes, c.Prefix)
	sum := m.Created
	sum.UserCount += c.UserCount
	sum.OrderCount += c.OrderCount
	sum.Retired += c.Retired
	sum.Users, sum.Orders = upToLimit(sum.Users, c.Users), upToLimit(sum.Orders, c.Orders)
}
