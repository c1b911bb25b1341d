package invariant

import (
	"context"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
)

// Area starts the id of each invariant's result.
const Area = "invariant"

var word = regexp.MustCompile(`[a-z0-9]+`)

// IDs returns the id of each invariant's result: the words of its name or,
// if those do not tell it apart, its number too.
func IDs(invariants []probe.Invariant) (ids []string) {
	for i, invariant := range invariants {
		words := word.FindAllString(strings.ToLower(invariant.Name), -1)
		for len(words) == 0 || slices.Contains(ids, Area+"."+strings.Join(words, "-")) {
			words = append(words, strconv.Itoa(i+1))
		}
		ids = append(ids, Area+"."+strings.Join(words, "-"))
	}
	return ids
}

// Outcomes reads each invariant for the last time, before the run's users are retired, and judges it.
// A run that did not finish may have left work half done, so it judges none.
func Outcomes(session *story.Session, finished bool) []judge.Outcome {
	ids := IDs(session.Config.Invariants)
	outcomes := make([]judge.Outcome, len(ids))
	for i, invariant := range session.Config.Invariants {
		outcomes[i] = judge.Outcome{Reviews: true, Verdict: verdict(reports.Inconclusive, wording.Say("not-finished")),
			Check: reports.Check{
				ID: ids[i], Title: invariant.Name, Rules: []string{}, Level: reports.Must, Depth: reports.Effects, Own: true,
			}.Worded("invariant")}
	}
	// A search that has found enough is finished, and stopped too.
	ctx := session.Context()
	if ctx.Err() != nil {
		ctx = context.WithoutCancel(ctx)
	}
	each(session, func(i int, w *watch) {
		if finished {
			outcomes[i].Verdict = w.judge(ctx)
		}
		outcomes[i].Evidence = w.timeline
	})
	return outcomes
}

func (w *watch) judge(ctx context.Context) judge.Verdict {
	value, err := "", w.unread
	if err == nil {
		value, err = w.readAtRest(ctx)
	}
	if err != nil {
		return verdict(reports.Inconclusive, wording.Say("invariant-unread", w.Name, err))
	}
	w.note(wording.Say("invariant-after"), value)
	return judge.Invariant{Name: w.Name, Wanted: w.wanted, Last: value, BrokeAt: w.brokeAt, Found: w.found}.Verdict()
}

func verdict(status reports.Status, message wording.Message) judge.Verdict {
	return judge.Verdict{Status: status, Level: reports.Must, Message: message}
}
