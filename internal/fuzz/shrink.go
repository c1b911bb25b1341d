package fuzz

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/shrink"
	"github.com/hookcert/hookcert/internal/wording"
)

const (
	// leastPatience is how long a hurried play waits for a receiver that applies events at once.
	leastPatience = 150 * time.Millisecond
	// A case is tried this often to learn whether it always fails, and this often if it does not or has a race.
	steadyTries, flakyTries = 5, 20
	// A candidate that does not always fail is played this often.
	leastTriesOfRace, mostTriesOfCandidate = 4, 10
)

// trial is the result of playing one case several times.
type trial struct {
	tries, failures int
	// failed is the shortest story of the gravest failure.
	failed outcome
	// unjudged is why a play could not be judged, if one could not.
	unjudged wording.Message
}

// repeat plays the case side by side. Each play that was judged counts as a try.
func (st *stage) repeat(ctx context.Context, c script, times int, t take, fails func(outcome) bool) (result trial) {
	for _, o := range st.playAll(ctx, slices.Repeat([]script{c}, times), t) {
		result.add(o, fails(o))
	}
	return result
}

func (t *trial) add(o outcome, failed bool) {
	if !o.judged() {
		if t.unjudged.IsZero() || o.ending.Reason.Code != noRoom {
			t.unjudged = o.ending.Reason
		}
		return
	}
	t.tries++
	if failed {
		t.failures++
		if t.failures == 1 ||
			cmp.Or(cmp.Compare(o.worst().level, t.failed.worst().level), len(o.evidence)-len(t.failed.evidence)) < 0 {
			t.failed = o
		}
	}
}

// shrinker looks for a smaller case with the same symptom.
type shrinker struct {
	*stage
	symptom       *symptom
	rank          int
	leastPatience time.Duration
	// tries is how often a candidate is played, since a race is not always lost.
	tries int
	// chain holds ever smaller cases that show the symptom.
	chain []script
	// alone says whether the search waits for this shrinker, whose case needs the receiver to itself.
	alone bool
	// finished means that no case is smaller than the last of the chain.
	finished bool
}

func (s *shrinker) shows(o outcome) bool { return !o.symptoms[s.symptom].IsZero() }

// shrink returns ever smaller cases, starting with the one given, until none is smaller or ctx ends.
func (s *shrinker) shrink(ctx context.Context, c script) []script {
	defer s.setAlone(false)
	s.adopt(c)
	if s.calibrate(ctx, c) {
		c.shrink(ctx, s)
		s.finished = ctx.Err() == nil
	}
	return s.chain
}

func (s *shrinker) adopt(c script) {
	s.chain = append(s.chain, c)
	s.setAlone(c.needs().alone())
}

// setAlone spares each round the wait for the plays that the search would have begun since the last.
func (s *shrinker) setAlone(alone bool) {
	if alone && !s.alone {
		s.peace.wanted.Add(1)
	} else if s.alone && !alone {
		s.peace.wanted.Add(-1)
	}
	s.alone = alone
}

// tryHarder says whether another round is worth it. A race that is left is needed,
// and a smaller one is lost less often.
func (s *shrinker) tryHarder(c script) bool {
	if !c.Racy() || s.tries >= leastTriesOfRace {
		return false
	}
	s.tries = leastTriesOfRace
	return true
}

// calibrate finds how long to wait and how often to try for the case to fail, and says whether it does.
func (s *shrinker) calibrate(ctx context.Context, c script) bool {
	least := c.needs().patience
	// An effect that comes late shows only to a play that waits.
	for _, attempt := range []struct {
		patience time.Duration
		times    int
	}{{least, 3}, {least, flakyTries}, {s.session.Config.Settle, steadyTries}} {
		s.leastPatience = attempt.patience
		if ctx.Err() != nil {
			break
		}
		if t := s.repeat(ctx, c, attempt.times, s.hurried(), s.shows); t.failures > 0 {
			// This often, a candidate that is as flaky as the case is missed about once in twenty times.
			s.tries = 1
			if t.failures < t.tries {
				s.tries = min(3*t.tries/t.failures, mostTriesOfCandidate)
			}
			return true
		}
	}
	return false
}

// improve is one round of shrinking. It says whether a smaller case has taken the place of c.
func improve[C shrink.Editable[C, E], E any](
	ctx context.Context, s *shrinker, c *C, play func(C) script, edits []E, combine bool,
) bool {
	improved := shrink.Improve(c, edits, combine, func(candidates []C) []bool {
		scripts := make([]script, len(candidates))
		for i, candidate := range candidates {
			scripts[i] = play(candidate)
		}
		return s.test(ctx, scripts)
	})
	if improved {
		s.adopt(play(*c))
	}
	return improved
}

// test says which candidates keep the symptom.
func (s *shrinker) test(ctx context.Context, candidates []script) []bool {
	fails := make([]bool, len(candidates))
	if len(candidates) == 0 || ctx.Err() != nil {
		return fails
	}
	for i, o := range s.playAll(ctx, slices.Repeat(candidates, s.tries), s.hurried()) {
		fails[i%len(fails)] = fails[i%len(fails)] || s.shows(o)
	}
	return fails
}

// hurried waits about as long as the receiver now takes to apply a plain event.
func (s *shrinker) hurried() take {
	defer s.peace.share()()
	began := time.Now()
	s.session.Fence(false)
	return take{rank: s.rank, patience: s.leastPatience + time.Since(began)}
}

// confirm plays a case with all the patience that the settings ask for.
func (s *shrinker) confirm(c script) trial {
	times := steadyTries
	if s.tries > 1 || c.Racy() {
		times = flakyTries
	}
	return s.repeat(s.session.Context(), c, times, take{rank: s.rank}, s.shows)
}
