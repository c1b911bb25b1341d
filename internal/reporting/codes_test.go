package reporting

import (
	"slices"
	"strings"
	"testing"

	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/reports"
)

func TestCodesThatAreBuiltFromValues(t *testing.T) {
	codes := slices.Concat(partCodes,
		each(ruleDepths, func(r Rule) string { return "rule." + r.ID }),
		each(lineLabels, func(key string) string { return "label." + key }))
	for _, d := range Depths() {
		codes = append(codes, "needs."+string(d), "shows."+string(d), "risk."+string(d), "depth-name."+string(d))
	}
	for _, key := range strings.Fields("crash outage time nonces window order-states other-environment instances invariants lock production") {
		codes = append(codes, "lack."+key, "untried."+key)
	}
	for _, kind := range OrderKinds() {
		codes = append(codes, "lack."+string(kind))
	}
	for _, s := range worstFirst {
		codes = append(codes, "status."+string(s), "count."+string(s))
	}
	for o := rejected; o <= certified; o++ {
		codes = append(codes, "headline."+o.code(), "summary."+o.code())
	}
	for _, w := range []Witness{SeenByProbe, SeenByRelay, SeenByPartner} {
		codes = append(codes, "witness."+string(w), "summary.money-"+string(w))
	}
	for _, code := range codes {
		if !wording.Known(code) {
			t.Errorf("%q has no sentence in internal/wording/messages/en", code)
		}
	}
}
