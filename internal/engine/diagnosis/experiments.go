package diagnosis

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

// mostSuspects is how many findings of a run get experiments.
const mostSuspects = 5

// Experiments is what the receiver showed when it was asked after the checks. The zero value holds none.
type Experiments struct {
	// Damage says what now goes wrong with every plain event, if anything does.
	Damage wording.Message
	Idle   *Idle
	// Bystanders is a story in which one user's events changed the books of another.
	Bystanders *judge.Result
	// Proofs are listed by the check of their Suspect.
	Proofs map[string]Proof
}

// IsDamage says whether a plain event's problem is the receiver's doing.
func IsDamage(problem wording.Message) bool {
	return problem.Code == "fence-refused" || problem.Code == "fence-not-applied"
}

// Idle is the story of a pending order that changed, though nothing was sent about it.
type Idle struct {
	Result *judge.Result
	// After is how old the order was by then. If Before is set too, its age lay between the two.
	After, Before time.Duration
}

// Company is what a failure needs beside its own story.
type Company int

// The kinds of company.
const (
	Alone Company = iota
	// Burst means that plain events go wrong when many come at once, and not when they come in turn.
	Burst
	// Chance means that some plain events go wrong even in turn.
	Chance
)

// Proof is what came of playing a failure again.
type Proof struct {
	// Failed is the smallest story that showed it. It is nil if none did.
	Failed          *judge.Result
	Failures, Tries int
	Company         Company
	// CutShort means that the story may need less than it has.
	CutShort bool
	// AcrossInstances means that the story passed when all of it went to one instance.
	AcrossInstances bool
	// NoStandIn means that a race passed with plain transfers in the place of its warnings.
	NoStandIn bool
	// Case is the story as a file for replay, if one play may well miss the failure.
	Case []byte
}

// Suspect is the lead of a finding, whose cause an experiment may show.
type Suspect struct {
	Check string
	// Result holds the user's story. It is nil if that cannot be played again, or has been taken apart already.
	Result *judge.Result
	User   simulator.User
	// MayNeedCompany means that other traffic could lead to such a failure.
	MayNeedCompany bool
	// Calm is a story of the same finding that had no race. If it fails alone, the cause is no race.
	Calm *Suspect

	sign     *sign
	evidence *evidence
}

// Suspects lists the broken musts that are about wrong books or a refused event, the first to fix first.
func Suspects(outcomes []judge.Outcome) (suspects []Suspect) {
	if !slices.ContainsFunc(outcomes, func(o judge.Outcome) bool { return o.Status == reports.Fail }) {
		return nil
	}
	e := gather(outcomes)
	for _, g := range e.groups() {
		lead := g.lead
		if g.level() != reports.Must || lead.effect&(wrongBooks|refused) == 0 || len(suspects) == mostSuspects {
			continue
		}
		s := e.suspect(lead)
		// A burst sends each request in two pieces, so it cannot be told from a fault in reading them.
		s.MayNeedCompany = lead.effect&(lost|refused) != 0 && !lead.traits.has(oddFraming) || lead.traits.has(raced)
		if calm := g.calm(); calm != nil {
			s.Calm = new(e.suspect(calm))
		}
		suspects = append(suspects, s)
	}
	return suspects
}

func (e *evidence) suspect(of *sign) Suspect {
	s := Suspect{Check: of.outcome.Check.ID, User: of.user(), sign: of, evidence: e}
	if of.replayable() {
		s.Result = of.source.Result
	}
	return s
}

func (s *sign) replayable() bool {
	return !ofLoop(s.outcome) && !s.smallest && !s.outcome.Check.Own && !s.named && s.source.Result != nil
}

// calm returns the simplest sign that is put down to the lead's race, although its own story had none.
func (g *group) calm() *sign {
	for _, s := range g.signs {
		if g.struck(s) && s.outcome != g.lead.outcome && s.outcome.Level == reports.Must && s.replayable() {
			return s
		}
	}
	return nil
}

// AboutMoney says whether a balance, a hold or an order's state was wrong.
func (s Suspect) AboutMoney() bool { return s.sign.effect&wrongMoney != 0 }

// Shown counts the users and deliveries of another story that went wrong in the suspect's way.
func (s Suspect) Shown(result *judge.Result) int { return len(s.evidence.signsLike(s.sign, result)) }

// signsLike lists the broken musts of an experiment that have the sign's effect, or also left the money wrong.
func (e *evidence) signsLike(like *sign, result *judge.Result) (signs []*sign) {
	if len(result.Symptoms) == 0 {
		return nil
	}
	h := historyOf(result, e.partner, false)
	for _, symptom := range result.Symptoms {
		s := &sign{Symptom: symptom, outcome: like.outcome, source: like.outcome, smallest: true}
		s.describe(h)
		alike := s.effect == like.effect || s.effect&wrongMoney != 0 && like.effect&wrongMoney != 0
		if symptom.Level == reports.Must && alike {
			signs = append(signs, s)
		}
	}
	return signs
}

// user is whom the sign is about, if anyone.
func (s *sign) user() (none simulator.User) {
	switch {
	case s.Delivery != nil:
		return s.Delivery.Event.User
	case s.Books != nil:
		return s.Books.User
	}
	return none
}
