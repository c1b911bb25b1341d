package diagnosis

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
)

const (
	succeeded, failed, reversed = simulator.Success, simulator.Failed, simulator.Reversed
	inward, outward             = simulator.In, simulator.Out
)

// plainPasses are stories that every receiver here gets right.
func plainPasses() []*script {
	return times(4, func() *script { return play("out").order(outward, "10").send(succeeded) },
		func() *script { return play("in").order(inward, "11").send(succeeded) },
		func() *script { return play("failed").order(outward, "12").send(failed) },
		func() *script { return play("refund").order(inward, "13").send(failed) })
}

func times(n int, stories ...func() *script) (all []*script) {
	for _, story := range slices.Repeat(stories, n) {
		all = append(all, story())
	}
	return all
}

// bug is the stories of a receiver with one mistake, and the finding that they must give. Its lead is the check "a".
type bug struct {
	id, when, fix string
	scripts       []*script
}

func expectOneFindingEach(t *testing.T, passes func() []*script, bugs map[string]bug) {
	for name, b := range bugs {
		t.Run(name, func(t *testing.T) {
			g, findings := NewWithT(t), explain(append(b.scripts, passes()...)...)
			g.Expect(findings).To(ConsistOf(And(HaveField("ID", b.id), HaveField("Lead", "a"))))
			g.Expect(words(findings[0].When)).To(Equal(b.when))
			g.Expect(findings[0].Fix.String()).To(HavePrefix(b.fix))
		})
	}
}

func retried(id string) *script { return play(id).order(outward, "20").send(succeeded).send(succeeded) }

func reversedAfterSuccess(id string, direction simulator.Direction) *script {
	return play(id).order(direction, "30").send(succeeded).send(reversed)
}

func TestOneBugIsOneFinding(t *testing.T) {
	retries := func() []*script { return times(20, func() *script { return retried("retry") }) }
	credit := func(id string) *script { return play(id).order(outward, "20").send(succeeded) }
	failure := func(id string) *script { return play(id).order(outward, "5").send(failed) }
	expectOneFindingEach(t, plainPasses, map[string]bug{
		"a story with more in it adds nothing, whatever its symptom": {"repeat-applied", "", "Insert the key", []*script{
			retried("b").raced().off("20"), retried("c").killed().off("-7"), retried("d").refused(500),
			reversedAfterSuccess("e", outward).send(reversed).off("-30"), retried("a").off("20"),
		}},
		"a race": {"repeat-applied", "only when events come at the same instant", "Looking the key up",
			append(retries(), retried("a").raced().off("20"))},
		"a race between instances": {"repeat-applied",
			"only when events come at the same instant; only when the events go to different instances", "Looking",
			slices.Concat(retries(), times(6, func() *script { return retried("b").raced() }),
				[]*script{retried("a").raced().atInstance(1).off("20")})},
		"two ways to one mistake": {"repeat-applied",
			"only when an event is repeated, or when FAILED and another result come for one order", "Insert the key",
			[]*script{retried("a").off("20"), credit("b").send(failed).off("-20")}},
		"a kill": {"result-missing", "only when the receiver is killed and restarted", "Commit the duplicate record",
			[]*script{credit("a").killed().off("-20")}},
		"a kill is no condition if a race shows the same": {"result-missing",
			"only when events come at the same instant", "The same events are booked",
			[]*script{credit("b").killed().off("-20"), credit("a").raced().off("-20")}},
		"one direction": {"result-missing", "only for IN; only for reversals", "reverse.completed SUCCESS", append(
			times(3, func() *script { return reversedAfterSuccess("c", outward) }),
			reversedAfterSuccess("a", inward).off("-30"), reversedAfterSuccess("b", inward).off("-30"))},
		"one pass does not show a direction": {"result-missing", "only for reversals", "reverse.completed SUCCESS",
			[]*script{reversedAfterSuccess("a", inward).off("-30"), reversedAfterSuccess("c", outward)}},
		"lost digits": {"digits-lost", "only for amounts with more than two decimal places", "Keep each amount",
			[]*script{play("a").order(outward, "1.23456789").send(succeeded).off("-0.00456789")}},
		"text that is refused like a forgery": {"genuine-refused", "only for non-ASCII text", "Verify the bytes", append(
			times(4, func() *script { return failure("b").saying("it's <b>") }), failure("a").saying("余额不足").refused(401))},
		"text that is refused otherwise": {"genuine-refused", "only for unusual text in the reason", "Treat the reason",
			[]*script{failure("a").saying("it's").refused(500)}},
		"what no trait tells is told by its check": {"genuine-refused",
			"seen only in the check that the receiver does a", "Mend a.", []*script{credit("a").worded().refused(500)}},
		"failures by chance have no condition": {"result-missing", "", "Follow the story", []*script{
			credit("a").off("-20"), credit("b").off("-20"), credit("c").off("-20"),
			failure("d").saying("it's").off("5"), reversedAfterSuccess("e", inward).off("-30"),
		}},
	})
}

func TestTwoBugsStayTwo(t *testing.T) {
	findings := explain(append(plainPasses(),
		retried("retry").off("20"), reversedAfterSuccess("undo", outward).off("30"), retried("race").raced().off("20"))...)
	NewWithT(t).Expect(findings).To(ConsistOf(
		And(HaveField("ID", "repeat-applied"), HaveField("Rules", ConsistOf("R8")),
			HaveField("Checks", ConsistOf("retry", "race")),
			HaveField("Stake", WithTransform(wording.Message.String, ContainSubstring("2 users got 40.00 USDT too much")))),
		And(HaveField("ID", "result-missing"), HaveField("Rules", ConsistOf("R10")), HaveField("Checks", ConsistOf("undo"))),
	))
}

func TestTheSmallestStoryOfAnExperimentDecides(t *testing.T) {
	g := NewWithT(t)
	passes := times(4, func() *script { return retried("retry") })
	outcomes := outcomesOf(slices.Concat(plainPasses(), passes, []*script{retried("a").killed().off("20")})...)
	g.Expect(words(Explain(outcomes, Experiments{})[0].When)).To(ContainSubstring("killed"))

	proof := Proof{Failed: retried("again").raced().off("20").outcome.Result, Failures: 3, Tries: 20}
	findings := Explain(outcomes, Experiments{Proofs: map[string]Proof{"a": proof}})
	g.Expect(findings).To(ConsistOf(HaveField("ID", "repeat-applied")))
	g.Expect(words(findings[0].When)).To(Equal("only when events come at the same instant; seen in 3 of 20 tries"))
}

func TestALockIsBlamedOnlyForAUserThatWasHeld(t *testing.T) {
	g := NewWithT(t)
	when := func(s *script) string { return words(explain(append(plainPasses(), s.off("-20"))...)[0].When) }
	stopped := func() *script { return retried("a").meeting(record.LockCancelled) }

	g.Expect(when(stopped())).To(ContainSubstring("its statement fails"))
	g.Expect(when(stopped().spared())).NotTo(MatchRegexp("statement|storage"))
}

func TestAFailureWithNoRaceIsPlayedAgainBeforeARaceIsBlamed(t *testing.T) {
	g := NewWithT(t)
	revived := func(id string) *script {
		return play(id).order(simulator.In, "20").send(simulator.Dead).send(simulator.Failed)
	}
	passes := times(4, func() *script { return revived("passes") })
	outcomes := outcomesOf(slices.Concat(plainPasses(), passes,
		[]*script{revived("race").raced().off("-20"), revived("calm").off("-20")})...)
	suspects := Suspects(outcomes)
	g.Expect(suspects).To(ConsistOf(And(HaveField("Check", "race"), HaveField("Calm.Check", "calm"))))

	proof := Proof{Failed: revived("again").off("-20").outcome.Result, Failures: 1, Tries: 1}
	findings := Explain(outcomes, Experiments{Proofs: map[string]Proof{"calm": proof}})
	g.Expect(findings).To(HaveLen(1))
	g.Expect(words(findings[0].When)).To(And(ContainSubstring("DEAD"), Not(ContainSubstring("same instant"))))
}

func TestASumLeavesOutExtremeAmounts(t *testing.T) {
	const huge = "9000000000"
	findings := explain(append(plainPasses(),
		retried("a").off("20"), play("b").order(outward, huge).send(succeeded).send(succeeded).off(huge))...)
	NewWithT(t).Expect(findings[0].Stake.String()).To(And(
		ContainSubstring("1 user got 20.00 USDT too much"), ContainSubstring("not counting 1 user")))
}

func TestEveryTraitHasANameToBeStoredBy(t *testing.T) {
	g := NewWithT(t)
	g.Expect(traitNames).To(HaveLen(bits.OnesCount64(allTraits)))
	for text, stored := range map[string]traits{
		`{"Of":81,"Traits":[137438953482,0]}`:                      out | success | repeat,
		`{"format":2,"names":["in","raced","restated","hung-up"]}`: in | raced | hungUp,
	} {
		g.Expect(described(&judge.Delivery{Described: text})).To(Equal(stored))
	}
}

func TestWhatNoCauseExplainsIsListedAsThat(t *testing.T) {
	odd := play("odd").order(outward, "4").send(succeeded).wrong(judge.Symptom{Message: wording.Phrase("something new")})
	NewWithT(t).Expect(explain(odd, retried("retry").off("20"))).To(HaveExactElements(
		HaveField("Checks", ConsistOf("retry")),
		And(HaveField("ID", Unexplained), HaveField("Checks", ConsistOf("odd")), HaveField("Rules", BeEmpty())),
	))
}

func TestACheckThatBuildsOnAFailedOneAddsNothing(t *testing.T) {
	unmet := func(id, base string) *script {
		s := play(id).wrong(judge.Symptom{Message: wording.Phrase("not met"), Expected: true})
		s.outcome.BuildsOn = base
		return s
	}
	NewWithT(t).Expect(explain(unmet("base", ""), unmet("more", "base"), unmet("other", ""))).To(ConsistOf(
		HaveField("Checks", ConsistOf("base", "more")), HaveField("Checks", ConsistOf("other"))))
}

func TestEveryFailedCheckIsInExactlyOneFinding(t *testing.T) {
	g, random := NewWithT(t), rand.New(rand.NewPCG(1, 2))
	for range 300 {
		var scripts []*script
		wrong := []string{}
		for _, id := range []string{"a", "b", "c", "d", "e", "f"} {
			s := play(id).order([]simulator.Direction{inward, outward}[random.IntN(2)], "10")
			for range 1 + random.IntN(3) {
				s.send([]simulator.Status{succeeded, failed, reversed, simulator.Dead}[random.IntN(4)])
			}
			[]func() *script{s.raced, s.killed, s.sideBySide, s.onlyWarning, func() *script { return s }}[random.IntN(5)]()
			if how := random.IntN(6); how < 4 {
				s.off([]string{"10", "-10", "0.01", "3"}[how])
			} else if how == 4 {
				s.refused(500)
			}
			if scripts = append(scripts, s); len(s.outcome.Result.Symptoms) > 0 {
				wrong = append(wrong, id)
			}
		}
		listed, findings := []string{}, explain(scripts...)
		for _, f := range findings {
			listed = append(listed, f.Checks...)
			g.Expect(f.Checks).To(ContainElement(f.Lead))
			g.Expect(len(f.Rules)).To(BeNumerically("<=", mostRules))
		}
		g.Expect(listed).To(ConsistOf(wrong))
		g.Expect(slices.IsSortedFunc(findings, func(a, b Finding) int { return oneIf(a.Level != reports.Must) - oneIf(b.Level != reports.Must) })).To(BeTrue())
	}
}

func TestEveryCauseHasItsWords(t *testing.T) {
	var said []wording.Message
	add := func(f Finding) { said = append(append(said, f.Title, f.Fix, f.Sketch), f.Usual...) }
	for _, c := range []cause{stalled, orderExpires, bystanderChanged, bodyDecoded} {
		add(c.finding())
	}
	for _, h := range append([]hint{rawBody, sharedKey, amountAsText}, hints...) {
		var f Finding
		f.advise(h)
		add(f)
	}
	for _, row := range titles {
		said = append(said, wording.Say("cause."+row.id))
	}
	for _, c := range causesByCode {
		add(c.finding())
	}
	for _, stop := range stops {
		f := stop.finding()
		f.Fix = wording.Message{}
		add(f)
	}
	for _, name := range traitNames {
		said = append(said, wording.Say("when."+name))
	}
	for _, m := range slices.DeleteFunc(said, wording.Message.IsZero) {
		NewWithT(t).Expect(m.String()).NotTo(ContainSubstring(m.Code))
	}
}

func TestAStopIsNamedByItsInnermostReason(t *testing.T) {
	for code, id := range map[string]string{
		"secret-may-differ": "secret-may-differ", "wrong-route": "path-may-differ", "gateway-page": "gateway-in-the-way", "fails-on-all": "nothing-accepted",
	} {
		reason := wording.Say("nothing-accepted", wording.Say(code, "HTTP 400"))
		NewWithT(t).Expect(Stop(reason, nil)).To(And(HaveField("ID", id), HaveField("Fix", reason), HaveField("Checks", BeEmpty())))
	}
}
