package fuzz

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/hookcert/hookcert/suites/fuzz/internal/history"
)

const (
	// playsAtOnce bounds the plays of one shrinker or one replay.
	playsAtOnce = 48
	// leastPatience is how long a hurried play waits for a receiver that applies events at once.
	leastPatience = 150 * time.Millisecond
	// A case is tried this often to learn whether it always fails, and this often if it does not or has a race.
	steadyTries, flakyTries = 5, 20
	mostTriesOfCandidate    = 10
)

// trial is the result of playing one case several times.
type trial struct {
	tries, failures int
	// failed is the shortest story of the gravest failure.
	failed outcome
	// unjudged is why a play could not be judged, if one could not.
	unjudged string
}

// repeat plays the case side by side. Each play that was judged counts as a try.
func (st *stage) repeat(ctx context.Context, c *history.Case, times int, t take, fails func(outcome) bool) (result trial) {
	var mu sync.Mutex
	var plays errgroup.Group
	plays.SetLimit(playsAtOnce)
	for range times {
		plays.Go(func() error {
			release := st.allowance.book(c)
			if release == nil {
				return nil
			}
			defer release()
			o := st.play(ctx, c, t)
			mu.Lock()
			defer mu.Unlock()
			result.add(o, fails(o))
			return nil
		})
	}
	_ = plays.Wait() // no play returns an error
	return result
}

func (t *trial) add(o outcome, failed bool) {
	if !o.judged() {
		t.unjudged = o.ending.Reason
		return
	}
	if t.tries++; failed {
		if t.failures++; t.failures == 1 || cmp.Or(cmp.Compare(o.worst().level, t.failed.worst().level), len(o.evidence)-len(t.failed.evidence)) < 0 {
			t.failed = o
		}
	}
}

// shrinker looks for a smaller case with the same symptom.
type shrinker struct {
	*stage
	symptom *symptom
	take    take
	// tries is how often a candidate is played, since a race is not always lost.
	tries int
}

func (s *shrinker) shows(o outcome) bool { return o.symptoms[s.symptom] != "" }

// shrink returns ever smaller cases, starting with the one given, until none is smaller or ctx ends.
func (s *shrinker) shrink(ctx context.Context, c *history.Case) []*history.Case {
	chain := []*history.Case{c}
	if !s.calibrate(ctx, c) {
		return chain
	}
	improve := func(edits []history.Edit, combine bool) bool {
		smaller := s.improve(ctx, c, edits, combine)
		if smaller != nil {
			c, chain = smaller, append(chain, smaller)
		}
		return smaller != nil
	}
	if len(c.Parts()) > 1 && !improve(c.Parts(), false) {
		improve(c.Cuts(), true)
	}
	for ctx.Err() == nil {
		if !improve(c.Drops(), true) && !improve(slices.Concat(c.Cuts(), c.Simplifications(s.session.Amounts)), true) {
			break
		}
	}
	return chain
}

// calibrate finds how long to wait and how often to try for the case to fail, and says whether it does.
func (s *shrinker) calibrate(ctx context.Context, c *history.Case) bool {
	began := time.Now()
	s.session.Fence(false)
	hurried := leastPatience + 2*time.Since(began)
	// An effect that comes late shows only to a play that waits.
	for _, attempt := range []struct {
		patience time.Duration
		times    int
	}{{hurried, 3}, {hurried, flakyTries}, {max(hurried, s.session.Config.Settle), steadyTries}} {
		s.take.patience = attempt.patience
		if t := s.repeat(ctx, c, attempt.times, s.take, s.shows); t.failures > 0 {
			s.tries = min(int(math.Ceil(3*float64(t.tries)/float64(t.failures))), mostTriesOfCandidate)
			if t.failures == t.tries && !c.Racy() {
				s.tries = 1
			}
			return true
		}
	}
	return false
}

// improve tries each edit alone and then, with combine, several of those that kept the symptom. It returns the smallest result, or nil.
func (s *shrinker) improve(ctx context.Context, c *history.Case, edits []history.Edit, combine bool) *history.Case {
	var candidates []*history.Case
	edits = slices.DeleteFunc(edits, func(edit history.Edit) bool {
		candidate := c.Edited(edit)
		if candidate == nil || slices.ContainsFunc(candidates, candidate.Equal) {
			return true
		}
		candidates = append(candidates, candidate)
		return false
	})
	var good []history.Edit
	var failing []*history.Case
	for i, fails := range s.test(ctx, candidates) {
		if fails {
			good, failing = append(good, edits[i]), append(failing, candidates[i])
		}
	}
	if len(failing) == 0 {
		return nil
	}
	if combine && len(good) > 1 {
		candidates = combinations(c, good)
		for i, fails := range s.test(ctx, candidates) {
			if fails {
				failing = append(failing, candidates[i])
			}
		}
	}
	return slices.MinFunc(failing, func(a, b *history.Case) int { return a.Size() - b.Size() })
}

// combinations returns the case after many of the edits. All at once often fails, since one step can stand in for another.
func combinations(c *history.Case, edits []history.Edit) (candidates []*history.Case) {
	n := len(edits)
	sets := [][]history.Edit{edits}
	for _, k := range []int{n - 1, n - 2, n - 3, n * 3 / 4, n / 2, n / 4} {
		if k > 1 {
			sets = append(sets, edits[:k], edits[n-k:])
		}
	}
	for _, set := range sets {
		if candidate := c.Edited(set...); candidate != nil && !slices.ContainsFunc(candidates, candidate.Equal) {
			candidates = append(candidates, candidate)
		}
	}
	return candidates
}

// test says which candidates keep the symptom.
func (s *shrinker) test(ctx context.Context, candidates []*history.Case) []bool {
	fails := make([]bool, len(candidates))
	var plays errgroup.Group
	plays.SetLimit(max(playsAtOnce/s.tries, 1))
	for i, candidate := range candidates {
		plays.Go(func() error {
			fails[i] = s.repeat(ctx, candidate, s.tries, s.take, s.shows).failures > 0
			return nil
		})
	}
	_ = plays.Wait() // no play returns an error
	return fails
}

// confirm plays a case with all the patience that the settings ask for.
func (s *shrinker) confirm(c *history.Case) trial {
	times := steadyTries
	if s.tries > 1 {
		times = flakyTries
	}
	return s.repeat(s.session.Context(), c, times, take{rank: s.take.rank}, s.shows)
}
