package diagnosis

import (
	"slices"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
)

// replayed holds the traits that a story surely keeps when an experiment plays it again.
const replayed = kinds | allOut | dead | reversal | fineAmount | zeroEnded | restyled | repeat | severalOrders

// shown is what an experiment tells in place of the run's own stories.
type shown struct {
	when []wording.Message
	// story, if set, replaces the lead's, and happened says what went wrong in it.
	story    record.Timeline
	happened wording.Message
	// wholeRun means that the lead may pass when it is run alone.
	wholeRun, inferred bool
}

// prove returns the groups as the experiments have left them.
func (e *evidence) prove(x Experiments, outcomes []judge.Outcome) []*group {
	groups := e.groups()
	switch {
	case !x.Damage.IsZero():
		return e.blameDamage(groups, x.Damage, outcomes)
	case x.Idle != nil:
		return blameTime(groups, x.Idle)
	case x.Bystanders != nil:
		return blameOthers(groups, x.Bystanders)
	}
	shows := map[*sign]shown{}
	for _, g := range groups {
		tried := g.lead
		if calm := g.calm(); calm != nil && x.Proofs[calm.outcome.Check.ID].Failed != nil {
			tried = calm
		}
		if proof, has := x.Proofs[tried.outcome.Check.ID]; has {
			shows[tried] = e.take(tried, proof)
		}
	}
	groups = e.groups()
	for _, g := range groups {
		g.shown = shows[g.lead]
	}
	return groups
}

// take gives the sign the story in which an experiment has shown it again.
func (e *evidence) take(s *sign, proof Proof) (x shown) {
	s.proof = proof
	if proof.Failed == nil {
		s.passedAlone = proof.Tries > 0 && !s.traits.has(^replayed)
		return x
	}
	before, again := s.traits, e.signsLike(s, proof.Failed)[0]
	s.Symptom, s.effect, s.traits, s.past = again.Symptom, again.effect, again.traits, again.past
	s.smallest = proof.Company == Alone && !proof.CutShort
	x.wholeRun, x.inferred = proof.Company != Alone, proof.CutShort
	switch {
	case proof.Company == Burst && proof.CutShort:
		x.when = []wording.Message{wording.Say("when.perhaps-burst")}
	case proof.Company == Burst:
		x.when = []wording.Message{wording.Say("when.burst")}
	case proof.Company == Chance:
		x.when = []wording.Message{wording.Say("when.by-chance")}
	}
	longer := len(s.outcome.Evidence) > len(proof.Failed.Timeline)+fewSteps
	s.Expected = s.traits&^casual == before&^casual && proof.Company == Alone
	// An outcome that sums up many users keeps its own count.
	if (!s.Expected || longer) && s.outcome.Losses == nil {
		x.story, x.happened = proof.Failed.Timeline.Of(s.user().AgentUserID).Digest(), s.Told()
	}
	return x
}

// absorb moves the groups that are picked into one.
func absorb(groups []*group, into *group, picked func(*group) bool) []*group {
	return slices.DeleteFunc(groups, func(g *group) bool {
		if g == into || !picked(g) {
			return false
		}
		into.signs, into.checks = append(into.signs, g.signs...), append(into.checks, g.checks...)
		return true
	})
}
