package agentapi

import (
	"context"
	"net/http"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/simulator"
)

var (
	simulated = object{"environment": "SIMULATED"}
	firstPage = object{"page": 1, "pageSize": 100}
	pending   = Fault{Outcome: simulator.Processing}
)

func walletOf(no, direction string) object {
	return object{"agentOrderNo": no, "agentUserId": "alice", "direction": direction, "currency": "USDT", "amount": "10.00", "transferAll": false}
}

func reverseOf(original, no string) object {
	return object{"origOrderNo": original, "reverseOrderNo": no, "reverseReason": "why"}
}

// orderKind makes the order "a" and asks about it. The transfer "first" has succeeded before.
type orderKind struct {
	path, statusField string
	request           object
	queryPath         string
	query             object
}

func eachKind(t *testing.T, test func(*rig, orderKind)) {
	for _, k := range []orderKind{
		{"transfer", "orderStatus", transferOf("a"), "query-order", queryOf("a")},
		{"transfer-all-out", "orderStatus", object{"agentOrderNo": "a", "agentUserId": "alice", "currency": "USDT"}, "query-order", queryOf("a")},
		{"reverse", "orderStatus", reverseOf("first", "a"), "query-order", queryOf("a")},
		{"wallet-transfer", "status", walletOf("a", fundingToPartner), "wallet-transfer-status", object{"agentOrderNo": "a"}},
	} {
		t.Run(k.path, func(t *testing.T) {
			r := newRig(t)
			r.call("transfer", transferOf("first"))
			r.nextEvent()
			test(r, k)
		})
	}
}

// begin makes a call, and returns once it stands in alice's calls and has not ended.
func (r *rig) begin(ctx context.Context, path string, request object) <-chan object {
	answer := make(chan object, 1)
	go func() {
		_, fields := r.post(ctx, path, signed(request))
		answer <- fields
	}()
	r.Eventually(func() []Call { return r.Calls("alice") }).Should(ContainElement(And(HaveField("Path", HaveSuffix(path)), HaveField("Ended", BeZero()))))
	return answer
}

func (r *rig) lastCall() Call {
	calls := r.Calls("alice")
	return calls[len(calls)-1]
}

func TestRefusalMakesNoOrderAndRepeats(t *testing.T) {
	eachKind(t, func(r *rig, k orderKind) {
		r.Queue("alice", Fault{Call: Refuse, Refusal: BindingLocked}, pending)
		r.Expect(r.call(k.path, k.request)).To(beRefused(BindingLocked, "locked"))
		r.Expect(r.lastCall()).To(And(HaveField("Fault.Call", Refuse), HaveField("MakesOrder()", true), HaveField("Problem", "")))
		r.Expect(r.call(k.path, k.request)).To(beRefused(BindingLocked, "locked"))
		r.Expect(r.call(k.queryPath, k.query)).To(beRefused(OrderNotFound, "not known"))
		r.Expect(r.lastCall().IsQuery()).To(BeTrue())
		r.Expect(r.Orders("alice")).To(HaveLen(1))
		r.Expect(r.call("transfer", transferOf("next"))).To(HaveKeyWithValue("orderStatus", "PROCESSING"))
		r.Aim("alice", pending)
		r.ClearAim("alice")
		r.Expect(r.call("transfer", transferOf("last"))).To(HaveKeyWithValue("orderStatus", "SUCCESS"))
	})
}

func TestNotJSONCommits(t *testing.T) {
	eachKind(t, func(r *rig, k orderKind) {
		r.Aim("alice", Fault{Call: NotJSON})
		status, answer := r.post(context.Background(), k.path, signed(k.request))
		r.Expect([]any{status, answer, r.lastCall().OrderStatus}).To(HaveExactElements(http.StatusOK, BeNil(), BeEmpty()))
		r.Expect(r.call(k.queryPath, k.query)).To(HaveKeyWithValue("status", "SUCCESS"))
	})
}

func TestHeldReplyTellsTheStatusAtCommit(t *testing.T) {
	eachKind(t, func(r *rig, k orderKind) {
		r.Aim("alice", Fault{Call: Hold, Outcome: simulator.Processing})
		answer := r.begin(context.Background(), k.path, k.request)
		r.SetStatus("a", simulator.Failed)
		r.Expect(r.call(k.path, k.request)).To(HaveKeyWithValue(k.statusField, "FAILED"))
		r.Expect(answer).To(BeEmpty())
		r.Release("alice")
		r.Expect(<-answer).To(HaveKeyWithValue(k.statusField, "PROCESSING"))
	})
}

func TestCallerWhoGivesUpWasToldNothing(t *testing.T) {
	r := newRig(t)
	r.Aim("alice", Fault{Call: Hold})
	r.HoldQueries("alice", false)
	for _, c := range []struct {
		path    string
		request object
	}{{"transfer", transferOf("a")}, {"query-order", queryOf("a")}, {"list-orders", firstPage}} {
		ctx, giveUp := context.WithCancel(t.Context())
		r.begin(ctx, c.path, c.request)
		giveUp()
		<-r.ended
		r.Expect(r.lastCall()).To(And(HaveField("HTTPStatus", 0), HaveField("OrderStatus", BeEmpty()), HaveField("Ended", Not(BeZero()))))
	}
}

func TestLateOrderIsCommittedOnce(t *testing.T) {
	for _, resend := range []bool{false, true} {
		eachKind(t, func(r *rig, k orderKind) {
			r.Aim("alice", Fault{Call: Late, Outcome: simulator.Failed})
			r.Expect(r.call(k.path, k.request)).To(BeNil())
			r.Expect(r.call(k.queryPath, k.query)).To(beRefused(OrderNotFound, "not known"))
			if resend {
				r.Expect(r.call(k.path, k.request)).To(HaveKeyWithValue(k.statusField, "FAILED"))
			}
			r.Expect([]bool{r.CommitLate("alice"), r.CommitLate("alice")}).To(Equal([]bool{!resend, false}))
			r.Expect(r.Orders("alice")[1:]).To(ConsistOf(HaveField("Status", simulator.Failed)))
			if k.path != "wallet-transfer" {
				r.Expect(r.nextEvent().Status).To(Equal(simulator.Failed))
			}
			r.Close()
			r.Expect(r.events).To(BeEmpty())
		})
	}
}

func TestOneReverseAtATime(t *testing.T) {
	r := newRig(t)
	r.call("transfer", transferOf("a"), object{"direction": "IN"})
	r.Queue("alice", Fault{AllOutAmount: "5000000.5"}, Fault{Call: Late}, Fault{Outcome: simulator.Dead})
	r.Expect(r.call("transfer-all-out", object{"agentOrderNo": "all", "agentUserId": "alice", "currency": "USDT"})).To(HaveKeyWithValue("amount", "5000000.50"))
	r.call("reverse", reverseOf("a", "late"))
	r.Expect(r.call("reverse", reverseOf("a", "r1"))).To(HaveKeyWithValue("orderStatus", "PROCESSING"))
	r.Expect(r.lastCall()).To(And(HaveField("OrderNo", "r1"), HaveField("OrigOrderNo", "a"), HaveField("Direction", simulator.In), HaveField("Amount", "10.00")))
	r.Expect(r.CommitLate("alice")).To(BeFalse())
	r.Expect(r.call("reverse", reverseOf("a", "r2"))).To(beRefused(ParameterInvalid, "still open"))
	r.SetStatus("r1", simulator.Failed)
	r.Expect(r.call("reverse", reverseOf("a", "r2"))).To(HaveKeyWithValue("orderStatus", "SUCCESS"))
	r.Expect(r.call("reverse", reverseOf("a", "r3"))).To(beRefused(ParameterInvalid, "REVERSED"))
	r.Expect(r.call("reverse", reverseOf("all", "r2"))).To(beRefused(ParameterInvalid, "another origOrderNo"))
}

func TestHeldQueries(t *testing.T) {
	for stale, want := range map[bool]simulator.Status{true: simulator.Processing, false: simulator.Success} {
		eachKind(t, func(r *rig, k orderKind) {
			r.Aim("alice", pending)
			r.call(k.path, k.request)
			r.call("transfer", transferOf("bobs"), object{"agentUserId": "bob"})
			release := r.HoldQueries("alice", stale)
			answer := r.begin(context.Background(), k.queryPath, k.query)
			list := r.begin(context.Background(), "list-orders", firstPage)
			r.Expect(r.call("query-order", queryOf("bobs"))).To(HaveKey("status"))
			r.SetStatus("a", simulator.Success)
			r.Expect(len(answer) + len(list)).To(BeZero())
			release()
			release()
			r.Expect(<-answer).To(HaveKeyWithValue("status", string(want)))
			if orders := (<-list)["orders"]; k.path == "transfer" {
				r.Expect(orders).To(ContainElement(And(HaveKeyWithValue("orderNo", "a"), HaveKeyWithValue("status", string(want)))))
			}
			for _, call := range r.Calls("alice")[2:] {
				r.Expect(call).To(And(HaveField("Held", true), HaveField("Ended", Not(BeZero()))))
				r.Expect(call.OrderNo != "a" || call.OrderStatus == want).To(BeTrue())
			}
		})
	}
}

func TestBrokenQueries(t *testing.T) {
	r := newRig(t)
	r.call("transfer", transferOf("a"))
	for fate, want := range map[Fate]int{Unavailable: http.StatusOK, ServerError: http.StatusInternalServerError, NotJSON: http.StatusOK, Drop: 0} {
		mend := r.BreakQueries("alice", fate)
		for path, request := range map[string]object{"query-order": queryOf("a"), "list-orders": firstPage} {
			status, answer := r.post(t.Context(), path, signed(request))
			r.Expect(status).To(Equal(want))
			r.Expect(answer).NotTo(Or(HaveKey("status"), HaveKey("orders")))
			r.Expect(r.lastCall().OrderStatus).To(BeEmpty())
		}
		mend()
		r.Expect(r.call("query-order", queryOf("a"))).To(HaveKeyWithValue("status", "SUCCESS"))
	}
}

func TestSilenceLastsUntilTheNextStatus(t *testing.T) {
	r := newRig(t)
	r.call("transfer", transferOf("a"))
	r.call("transfer", transferOf("b"))
	r.Silence("a")
	r.Expect(r.call("query-order", queryOf("a"))).To(HaveKeyWithValue("code", 6904.0))
	r.Expect(r.call("query-order", queryOf("b"))).To(HaveKeyWithValue("status", "SUCCESS"))
	r.SetStatus("a", simulator.Success)
	r.Expect(r.call("query-order", queryOf("a"))).To(HaveKeyWithValue("status", "SUCCESS"))
}

func TestAQueryGivesTheReasonOfTheEvent(t *testing.T) {
	r := newRig(t)
	r.Aim("alice", Fault{Outcome: simulator.Processing})
	r.call("transfer", transferOf("a"))
	r.SetResult("a", simulator.Failed, "frozen 🧊")
	r.SetResult("a", simulator.Dead, "came late")
	r.Expect(r.call("query-order", queryOf("a"))).To(HaveKeyWithValue("failReason", "frozen 🧊"))
}

func TestChangedAndMaxHang(t *testing.T) {
	r := newRig(t, func(o *Options) { o.MaxHang = time.Millisecond })
	r.Aim("alice", Fault{Call: Hang, Outcome: simulator.Processing})
	for _, act := range []func(){
		func() { r.Expect(r.call("transfer", transferOf("a"))).To(BeNil()) },
		func() { r.SetStatus("a", simulator.Dead) },
		func() { r.call("list-orders", firstPage) },
		func() {
			r.Expect(r.Calls("alice")[0].Ended).To(BeTemporally("~", r.Calls("alice")[0].Came, MaxHang-time.Second))
			r.Forget("alice")
		},
	} {
		changed, other := r.Changed("alice"), r.Changed("bob")
		r.Expect(changed).NotTo(BeClosed())
		act()
		r.Expect(changed).To(BeClosed())
		r.Expect(other).NotTo(BeClosed())
	}
}

func TestOmittedEnvironmentIsProduction(t *testing.T) {
	r := newRig(t)
	r.call("transfer", transferOf("a"), simulated)
	for path, request := range map[string]object{"query-order": queryOf("a"), "reverse": reverseOf("a", "r")} {
		r.Expect(r.call(path, request)).To(beRefused(OrderNotFound, "made in SIMULATED"))
		r.Expect(r.call(path, request, simulated)).To(HaveKeyWithValue("code", 0.0))
	}
	r.Expect(r.call("list-orders", firstPage)["orders"]).To(BeEmpty())
	r.Expect(r.call("list-orders", firstPage, simulated)["orders"]).To(HaveLen(1))
}
