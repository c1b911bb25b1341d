package reporting

import (
	"slices"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

// partCodes are the remarks by which a check that passed says that it could not try one of its parts.
var partCodes = []string{
	"not-tried-with", "kind-not-tried", "start-made-no-call", "no-query-came", "pair.not-raced", "slow.no-second-order",
	"seen.large-id-not-tried", "seen.environment-not-tried", "seen.no-further-transfer", "seen.no-equal-order",
}

// untriedParts tells each such part once, with the checks that left it out. r still has its messages.
func (v *view) untriedParts(r *Report) []string {
	var partial []Check
	for i, c := range r.Checks {
		if c.Status != Pass {
			continue
		}
		for _, part := range partsLeftOut(r.Messages.Told(c.Message)) {
			partial = append(partial, Check{ID: v.Checks[i].ID, Message: printable(v.language.Say(part))})
		}
	}
	byPart := groupBy(partial, func(c Check) string { return c.Message })
	return each(byPart, func(g group) string { return v.Say("untried.part", v.Members(g.Checks), g.Name) })
}

func partsLeftOut(m wording.Message) (parts []wording.Message) {
	if slices.Contains(partCodes, m.Code) {
		return []wording.Message{m}
	}
	for _, arg := range m.Args {
		if inner, ok := arg.(wording.Message); ok {
			parts = append(parts, partsLeftOut(inner)...)
		}
	}
	return parts
}
