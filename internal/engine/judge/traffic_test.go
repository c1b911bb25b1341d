package judge_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

func TestTrafficPassesOnlyForWhatReachedTheReceiver(t *testing.T) {
	type counts = [judge.Meanings]int64
	const pass, warn, unsure, skipped = reports.Pass, reports.Warn, reports.Inconclusive, reports.Skipped
	for name, test := range map[string]struct {
		counts  counts
		repeats int64
		// sustained, no refusal, no refused repeat, in time
		want []reports.Status
	}{
		"all accepted":     {counts{judge.Accepted: 9}, 1, []reports.Status{pass, pass, pass, pass}},
		"no repeat":        {counts{judge.Accepted: 9}, 0, []reports.Status{pass, pass, skipped, pass}},
		"one refused":      {counts{judge.Accepted: 9, judge.Refused: 1}, 1, []reports.Status{pass, warn, pass, pass}},
		"a repeat refused": {counts{judge.Accepted: 9, judge.RepeatRefused: 1}, 0, []reports.Status{pass, pass, warn, pass}},
		"most timed out":   {counts{judge.Accepted: 2, judge.TimedOut: 7}, 1, []reports.Status{unsure, pass, pass, warn}},
		"most turned away": {counts{judge.Accepted: 2, judge.TurnedAway: 7}, 1, []reports.Status{pass, unsure, unsure, unsure}},
		"all excused":      {counts{judge.Excused: 9}, 0, []reports.Status{unsure, unsure, unsure, unsure}},
	} {
		traffic, check := judge.Traffic{Counts: test.counts, Repeats: test.repeats}, reports.Check{ID: "load.accepted"}
		got := []reports.Status{traffic.Sustained(check, wording.Message{}).Status}
		for _, bad := range []judge.Meaning{judge.Refused, judge.RepeatRefused, judge.TimedOut} {
			traffic.Examples[bad] = record.Timeline{{}}
			got = append(got, traffic.Without(check, bad).Status)
		}
		NewWithT(t).Expect(got).To(Equal(test.want), name)
	}
}
