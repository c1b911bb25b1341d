package profile

import (
	"cmp"
	"slices"
	"strings"

	"github.com/hookcert/hookcert/internal/reporting"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

// verifyList holds the report's checks to this release's catalogue.
func (p *Profile) verifyList(why *reasons, r *reports.Report) {
	listed := map[string][]reports.Check{}
	for _, c := range r.Checks {
		listed[c.ID] = append(listed[c.ID], c)
	}
	findingLevel := map[string]reports.Level{}
	for _, f := range r.Findings {
		for _, id := range f.Checks {
			findingLevel[id] = f.Level
		}
	}
	var missing, twice, altered []string
	for _, want := range p.catalogue {
		switch same := listed[want.ID]; {
		case len(same) == 0:
			missing = append(missing, want.ID)
		case len(same) > 1:
			twice = append(twice, want.ID)
		case same[0].Own || same[0].Depth != want.Depth || !levelFits(same[0], want.Level, findingLevel[want.ID]):
			altered = append(altered, want.ID)
		}
	}
	// A filter is a reason already, and explains what is missing.
	filtered := len(r.Settings.Only)+len(r.Settings.Skip) > 0
	why.add(len(missing) > 0 && !filtered,
		wording.Say("verify.missing", len(missing), cmp.Or(r.Version, "?"), strings.Join(missing, ", ")))
	why.add(len(twice) > 0, wording.Say("verify.twice", some(twice)))
	why.add(len(altered) > 0, wording.Say("verify.altered", some(altered)))
}

// levelFits allows for a must that broke only its advice. It then warns as a should, and its finding says the same.
func levelFits(c reports.Check, want, finding reports.Level) bool {
	switch c.Status {
	case reports.Fail, reports.Waived:
		return true // these are held to the verdict and to may-waive, whatever their level
	case reports.Warn:
		return c.Level == reports.Should && (want == reports.Should || finding == reports.Should)
	}
	return c.Level == want
}

// verifyCoverage counts only the depths and faults that checks of the catalogue bear out.
func (p *Profile) verifyCoverage(why *reasons, r *reports.Report) {
	known := map[string]reports.Depth{}
	for _, c := range p.catalogue {
		known[c.ID] = c.Depth
	}
	trusted, judged := *r, map[reports.Depth]bool{}
	trusted.Checks = nil
	for _, c := range r.Checks {
		if depth, ok := known[c.ID]; ok && !c.Own {
			c.Depth = depth
			trusted.Checks = append(trusted.Checks, c)
			judged[depth] = judged[depth] || c.Status != reports.Skipped && c.Status != reports.Inconclusive
		}
	}
	seen := reporting.CoverageOf(&trusted)
	for _, depth := range reports.Depths() {
		required, claimed := slices.Contains(p.require, depth), slices.Contains(r.Depths, depth)
		switch {
		case required && !claimed && r.Stopped != "":
			why.add(true, wording.Say("verify.shallow-stopped", depth))
		case required && !claimed:
			why.add(true, wording.Say("verify.shallow", depth, wording.Say("needs."+string(depth))))
		case !claimed || r.Kind != reports.KindCertify:
		case !judged[depth]:
			// Checks of the responses can see effects too, so that claim alone is no sign of an edit.
			why.add(required || depth != reports.Responses && depth != reports.Effects, wording.Say("verify.unjudged", depth))
		case depth == reports.Effects:
			why.add(required && seen.MoneySeenBy == "", wording.Say("verify.no-money"))
		}
	}
	why.add(slices.Contains(p.mustTry, crash) && !seen.Crash, wording.Say("verify.no-crash"))
	why.add(slices.Contains(p.mustTry, outage) && !seen.Outage, wording.Say("verify.no-outage"))
}
