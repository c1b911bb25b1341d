package diagnosis

import (
	"cmp"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
)

// mostWays is how many different stories a finding names.
const mostWays = 3

// telling lists the signs whose stories say what the group needs. One that only follows says nothing, and nor does
// one that the lead's mistake may have met by chance.
func (g *group) telling() []*sign {
	return slices.DeleteFunc(slices.Clone(g.signs), func(s *sign) bool {
		return s != g.lead && (s.effect == stated || s.named || s.source != s.outcome || g.struck(s))
	})
}

// struck says whether the lead's race may have met the sign's story by chance.
func (g *group) struck(s *sign) bool { return s.byChance && g.lead.needs.has(overlap) }

// when names what all of the group's stories have, if like stories passed without it or an experiment needed it.
func (e *evidence) when(g *group) (told []wording.Message) {
	lead, signs, all := g.lead, g.telling(), e.trialsFor(g.lead.effect)
	if lead.named || lead.effect == stated {
		return nil
	}
	shared := lead.traits
	for _, s := range signs {
		shared &= s.story()
	}
	needed, untold := all.needed(shared), lead.inTitle()
	if lead.smallest {
		// Taking a story apart changes few kinds of event, so for the others the run's own passes still decide.
		needed = shared&^casual | shared&severalOrders | needed&^otherInstance
		needed.set(otherInstance, lead.proof.AcrossInstances)
		needed.set(shared&warning, lead.proof.NoStandIn)
	}
	// Where it takes several orders, no story shows that one of them must have a certain direction.
	untold.set(directions, needed.has(severalOrders))
	if stood := stood(signs); !stood.IsZero() {
		told, untold = append(told, stood), untold|storageFault|raced
	} else if ways := all.ways(signs, shared); !ways.IsZero() {
		told, untold = append(told, ways), untold|directions|success|severalOrders
	}
	for _, name := range (needed.said() &^ untold).each() {
		told = append(told, wording.Say("when.only", wording.Say("when."+name)))
	}
	unknown := told == nil && !needed.has(^kinds)
	seldom := all.having(needed, 0).share() < chanceShare && !needed.has(^ordinary) &&
		!lead.traits.has(overlap|interrupted)
	switch {
	case (unknown || seldom) && len(checksOf(signs)) == 1 && lead.ofCertify() && lead.proof.Failed == nil:
		// What sets the story apart has no trait, but its check has words for it.
		told = []wording.Message{wording.Say("when.in-check", lead.outcome.Check.Told("title"))}
	case unknown && lead.passedAlone:
		told = append(told, wording.Say("when.not-alone"))
	}
	return told
}

// ways tells the different things that the stories have beyond the shared ones, if each needs one of them.
func (all trials) ways(signs []*sign, shared traits) (told wording.Message) {
	if like := all.having(shared, ^(shared | casual)); like.mostlyWrong() || shared.has(overlap|interrupted) {
		return told
	}
	var ways []traits
	for _, s := range signs {
		way := cmp.Or(s.traits&interrupted, all.needed(s.traits)|s.traits&overlap)
		way &^= shared | directions | success | otherInstance
		if !slices.ContainsFunc(ways, s.story().hasAll) {
			ways = append(slices.DeleteFunc(ways, func(known traits) bool { return known.hasAll(way) }), way)
		}
	}
	if ways[0] == 0 {
		return told
	}
	if len(ways) > 1 && !slices.ContainsFunc(ways, func(way traits) bool { return !way.has(overlap) }) {
		return wording.Say("when.only", wording.Say("when.overlap"))
	}
	for _, way := range ways[:min(len(ways), mostWays)] {
		var parts wording.Message
		for _, name := range way.said().each() {
			parts = wording.Join("when.and", parts, wording.Say("when."+name))
		}
		told = wording.Join("when.or", told, parts)
	}
	if len(ways) > mostWays {
		return wording.Say("when.among-others", told)
	}
	return wording.Say("when.only", told)
}

// inTitle holds the traits that the sign's title tells.
func (s *sign) inTitle() (t traits) {
	t.set(forged|conflict|repeat, s.effect == accepted)
	t.set(repeat, s.cause.id == "repeat-applied")
	t.set(warning, s.effect&wrongCount != 0)
	return t
}

// stood says where the receiver stood, if all the signs are of checks that stop it behind lock-user.
func stood(signs []*sign) (where wording.Message) {
	var faults []record.Fault
	for _, s := range signs {
		met := s.faults()
		if !slices.ContainsFunc(met, record.Fault.IsLock) || !s.traits.has(storageFault|raced) || s.proof.Failed != nil {
			return where
		}
		faults = append(faults, met...)
	}
	slices.Sort(faults)
	for _, fault := range slices.Compact(faults) {
		where = wording.Join("or", where, fault.Stood())
	}
	return wording.Say("when.stood", where)
}
