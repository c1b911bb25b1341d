package proof_test

import (
	"flag"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/suites/reference"
)

var seeds = flag.Int("seeds", 0, "run each variation alone, with this many seeds on one database")

// blends cover every variation in few runs.
var blends = []string{
	"queue debit-at-success undo-on-reversed dead-left-for-person own-ids no-content polls",
	"slow-queue early-held hold-on-reverse undo-after-both balance-only-probe clock-ahead waits-for-webhook",
	"early-refused undo-on-reverse-completed superseded-refused strangers-ignored in-progress-refused replay-as-duplicate resends-same-number",
	"early-unavailable bad-event-uses-key lenient-fields warning-names-conflict occasional-429 confirms-by-query",
	"reverse-needs-success",
}

func TestBlendsCoverEveryVariation(t *testing.T) {
	blended := strings.Fields(strings.Join(blends, " "))
	for _, variation := range reference.Variations() {
		NewWithT(t).Expect(slices.Contains(blended, variation.Name)).To(BeTrue(), variation.Name)
	}
}

func TestCorrectVariationsPass(t *testing.T) {
	cases := blends
	if *seeds > 0 {
		cases = nil
		for _, variation := range reference.Variations() {
			cases = append(cases, variation.Name)
		}
	}
	for _, names := range cases {
		t.Run(strings.Fields(names)[0], func(t *testing.T) {
			t.Parallel()
			config := serve(t, withVariations(strings.Fields(names)...), nil)
			for seed := range max(*seeds, 1) {
				config.Seed = int64(seed + 1)
				expectClean(t, certify(t, config))
			}
			config.Probe = nil
			expectClean(t, certify(t, config))
		})
	}
}
