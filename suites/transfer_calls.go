package suites

import (
	"slices"
	"strconv"
	"time"

	"github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/loop"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	. "github.com/hookcert/hookcert/suites/check"
)

func numberChecks() []Check {
	return []Check{{
		ID: "unique-numbers", Rules: "R18", Title: "gives each of a user's transfers a number of its own",
		Sends:   "start-transfer three times for one user, each straight after the last has settled.",
		Expects: "Three different values of agentOrderNo, which no other transfer of the run has.",
		Fix:     uniqueFix,
		Story: func(s *Scenario) {
			kind := plainKind(s)
			user := newLoopUser(s)
			begin(user, loop.Plan{Kind: kind}).Need()
			for range 2 {
				if !steps.Applied(s) || !begin(user, loop.Plan{Kind: kind}).Called() {
					steps.Remark(s, "seen.no-further-transfer")
					break
				}
			}
			steps.Meet(s, faults.AfterHangs)

			s.Expect(user).To(steps.HaveNumbersOfTheirOwn(s))
			s.Expect(user).To(loop.AgreeWithThePlatform())
		},
	}, {
		ID: "equal-transfers", Rules: "R18", Title: "books two equal transfers as the platform moved them",
		Sends: "Each kind of order twice for one user, with the same amount: " +
			"once after the first has settled, and once while it is pending.",
		Expects: "A new number, unless the second start is dropped as a double click. " + bookedOnce,
		Fix:     "The platform answers a known number with the original order, and moves nothing. " + uniqueFix,
		Story: func(s *Scenario) {
			kinds := []loop.Kind{loop.Out, loop.In, loop.AllOut, loop.WalletOut, loop.WalletIn}
			group := steps.Prepare(s,
				loop.Cross(kinds, loop.Plan{News: loop.AtOnce}, loop.Plan{Call: loop.Processing, News: loop.AtOnce})...)
			group.Begin()

			s.By("by.starting-an-equal-order")
			s.Each(len(group.Transfers), func(i int) {
				first := group.Transfers[i]
				if first.Call == loop.Answered {
					first.Finish()
					steps.AwaitUser(first.User.User)
				}
				if !begin(first.User, loop.Plan{Kind: first.Kind, Amount: first.Amount().String()}).Called() {
					steps.Remark(s, "seen.no-equal-order")
				}
			})
			group.Finish()

			s.Expect(group.Users).To(loop.AgreeWithThePlatform())
		},
	}, {
		ID: "unique-at-once", Rules: "R18", Title: "gives transfers that start together different numbers",
		Sends:   "start-transfer for eight users at the same instant. The calls of all other checks count too.",
		Expects: "No two transfers have the same agentOrderNo.",
		Fix:     uniqueFix,
		Story: func(s *Scenario) {
			provoke(s, (*loop.Group).BeginTogether, func(all []*loop.User) {
				s.Expect(all).To(steps.HaveNumbersOfTheirOwn(s))
			}, slices.Repeat([]loop.Plan{{News: loop.AtOnce}}, 8)...)
		},
	}, {
		ID: "unique-after-kill", Rules: "R18", Title: "does not use a number again after a restart", Phase: steps.Faulting,
		Sends:   "--restart-cmd and then start-transfer, twice over.",
		Expects: "Two different values of agentOrderNo, which no other transfer of the run has.",
		Fix:     uniqueFix,
		Story: func(s *Scenario) {
			steps.NeedFault(s, record.Kill)
			kind := plainKind(s)
			for range 2 {
				steps.NeedKill(s, steps.Restart(s))
				user := newLoopUser(s)
				user.IgnoreMoney()
				t := begin(user, loop.Plan{Kind: kind})

				s.Expect(user).To(steps.HaveNumbersOfTheirOwn(s))
				t.Need()
			}
		},
	}}
}

// provoke plays plans for the calls that they lead to. Money is other checks' business. It reviews the users
// of every check, even if the partner's calls cannot be followed, since that may be what is looked for.
func provoke(s *Scenario, begin func(*loop.Group), review func(all []*loop.User), plans ...loop.Plan) {
	ending := task.Try(func() {
		group := steps.Prepare(s, loop.Cross([]loop.Kind{plainKind(s)}, plans...)...)
		steps.IgnoreMoney(s)
		begin(group)
		group.Finish()
	})
	if all, served := steps.Starters(s); served {
		review(all)
	}
	ending.Raise()
}

func signingChecks() []Check {
	return []Check{{
		ID: "signed-afresh", Rules: "R21", Title: "signs each API call rightly, with a new nonce and the current time",
		Sends: "start-transfer, with the call left hanging, and with HTTP 500. The calls of all other checks count too.",
		Expects: "No call is refused for its sign, timestamp or nonce. An HTTP client's own resend straight after a " +
			"dropped connection is let off.",
		Fix: "Make timestamp (Unix seconds), nonce and sign anew for each attempt, inside your retry loop. " +
			"Switch off retries in the HTTP client, which resend the old ones. hookcert vectors has examples of sign.",
		Story: func(s *Scenario) {
			provoke(s, (*loop.Group).Begin, func(all []*loop.User) {
				s.Expect(all).To(steps.HaveSignedEachCallAfresh(s))
			}, loop.Plan{Call: loop.Hung}, loop.Plan{Call: loop.HTTP500})
		},
	}, {
		ID: "current-timestamp", Rules: "R21", Title: "reads the clock anew for each API call",
		Sends: "start-transfer for several users, and again more than a second later; " +
			"a third time if a timestamp has stood still.",
		Expects: "The timestamp moves on.",
		Fix: "Take timestamp when you sign the call, and not when the client is built: " +
			"five minutes later the platform would refuse every call.",
		Story: currentTimestamp,
	}, {
		ID: "same-environment", Rules: "R21", Level: Should, Title: "names an order's environment in every call about it",
		Sends: "start-transfer, with the connection dropped, so that the partner may ask again. " +
			"The calls of all other checks count too.",
		Expects: "Each query or resend names the environment of the call that made the order.",
		Fix: "Store the environment with the order, and send it in query-order and in each resend. " +
			"A call without one means PRODUCTION.",
		Story: func(s *Scenario) {
			provoke(s, (*loop.Group).Begin, func(all []*loop.User) {
				s.Expect(all).To(steps.HaveKeptTheEnvironment(s))
			}, loop.Plan{Call: loop.Dropped})
		},
	}}
}

// currentTimestamp looks for one timestamp on calls that lie far apart. Each of a partner's workers may have
// frozen its own, so several calls go out each time. Two servers whose clocks differ can agree by chance,
// so a timestamp must come in all three rounds.
func currentTimestamp(s *Scenario) {
	const workers, gap = 8, 1200 * time.Millisecond
	kind := plainKind(s)
	var frozen []agentapi.Call
	var last time.Time
	for round := 0; round < 3 && (round == 0 || len(frozen) > 0); round++ {
		s.Pause(time.Until(last.Add(gap)))
		group := steps.Prepare(s, slices.Repeat([]loop.Plan{{Kind: kind, News: loop.AtOnce}}, workers)...)
		steps.IgnoreMoney(s)
		group.BeginTogether()
		var calls []agentapi.Call
		for _, t := range slices.DeleteFunc(slices.Clone(group.Transfers), func(t *loop.Transfer) bool {
			return !t.Called()
		}) {
			calls = append(calls, t.AwaitReply())
		}
		last = time.Now()
		group.Finish()
		if round == 0 {
			frozen = calls
		}
		frozen = slices.DeleteFunc(frozen, func(first agentapi.Call) bool {
			return !slices.ContainsFunc(calls, func(c agentapi.Call) bool { return c.Timestamp == first.Timestamp })
		})
	}
	if len(frozen) > 0 {
		s.Expect(frozen).To(gomega.BeEmpty(), wording.Say("timestamp-frozen",
			last.Sub(frozen[0].Came).Round(time.Second/10), strconv.FormatInt(frozen[0].Timestamp, 10)))
	}
}
