package diagnosis

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

const processing, unanswered = simulator.Processing, simulator.Status("")

// startedOut is a check on the partner's calls, with an OUT of 20 whose call got this answer.
func startedOut(id string, answer simulator.Status) *script {
	return play(id).ofLoop().order(outward, "20").answered(answer)
}

// setUpOut is a check on webhooks, with an OUT of 20 that the partner had to start.
func setUpOut(id string) *script { return play(id).order(outward, "20").answered(processing) }

func loopPasses() []*script {
	return append(plainPasses(), times(8,
		func() *script { return startedOut("replied", succeeded).send(succeeded) },
		func() *script { return startedOut("pending", processing).send(succeeded) })...)
}

func held(c *agentapi.Call) { c.Held = true }

func TestOneBugOfTheLoopIsOneTrueFinding(t *testing.T) {
	queried := func(id string) *script { return startedOut(id, processing).toldByQuery() }
	expectOneFindingEach(t, loopPasses, map[string]bug{
		"a kill adds nothing to a plainer story": {"too-much-booked", "only when a query of yours tells the result",
			"Mend a.", []*script{queried("b").send(succeeded).killed().off("20"), queried("a").send(succeeded).off("20")}},
		"a wrong amount is not a second booking": {"balance-wrong", "seen only in the check that the receiver does a",
			"Mend a.", []*script{startedOut("a", succeeded).send(succeeded).off("3.50")}},
		"a query that came by chance is no condition": {"result-missing", "only when a write to storage fails", "Mend a.",
			[]*script{
				queried("b").send(succeeded).meeting(record.Outage).off("-20"),
				startedOut("a", processing).send(succeeded).meeting(record.Outage).off("-20"),
			}},
		"a wallet order that nobody asked about": {"result-missing", "only for wallet transfers", "Mend a.", append(
			times(4, func() *script { return startedOut("lost", unanswered).send(succeeded) }),
			play("a").ofLoop().order(outward, "20").call(agentapi.WalletTransferPath, unanswered).off("-20"))},
		"setting an order up is not to blame": {"result-missing", "only for reversals", "reverse.completed", []*script{
			setUpOut("a").toldByQuery().send(succeeded).send(reversed).off("20"),
		}},
		"a held answer may have come too late": {"result-missing", "only when your call gets no clear answer", "Mend a.",
			[]*script{
				startedOut("a", unanswered).send(succeeded).off("-20"), queried("b").whose(held).send(succeeded).off("-20"),
			}},
		"wrong books follow from a call that is refused for its signature": {"call-not-signed-afresh", "", "Make the",
			[]*script{
				play("a").ofLoop().wrong(judge.Symptom{Message: wording.Message{Code: "call-badly-signed"}}),
				startedOut("b", unanswered).send(succeeded).off("-20"),
			}},
	})
}

func TestTwoBugsOfTheLoopStayTwo(t *testing.T) {
	twice := startedOut("twice", processing).toldByQuery().send(succeeded).off("20")
	lost := startedOut("failed", unanswered).send(succeeded).off("-20")
	NewWithT(t).Expect(explain(append(loopPasses(), twice, lost)...)).To(
		ConsistOf(HaveField("ID", "too-much-booked"), HaveField("ID", "result-missing")))
}

func TestTheUsersOwnCheckKeepsItsFix(t *testing.T) {
	g := NewWithT(t)
	findings := explain(append(plainPasses(), retried("retry").off("20"), retried("own.bonus").usersOwn("Pay 100% of the bonus once.").off("20"))...)
	g.Expect(findings).To(ConsistOf(HaveField("ID", "repeat-applied")))
	g.Expect(findings[0].Fix.String()).To(And(HavePrefix("Insert the key"), HaveSuffix("Your check own.bonus says: Pay 100% of the bonus once.")))

	findings = explain(play("own.mail").usersOwn("Send the mail.").wrong(judge.Symptom{Message: wording.Phrase("no mail"), Expected: true}))
	g.Expect(findings[0].Fix.String()).To(Equal("Send the mail."))
}
