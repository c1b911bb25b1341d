package task

import (
	"context"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

const secret = "task-test-secret-1"

func inBubble(t *testing.T, test func(g *WithT, run *Run)) {
	synctest.Test(t, func(t *testing.T) { test(NewWithT(t), NewRun(t.Context(), target.New("http://127.0.0.1/", secret))) })
}

func TestUntilLooksOnceMoreAtItsLimit(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		task := run.NewTask(Options{})
		g.Expect(task.Until(time.Minute, time.Second, func() bool { return time.Since(run.Started) >= time.Minute })).To(BeTrue())
		g.Expect(task.Until(time.Minute, time.Second, func() bool { return false })).To(BeFalse())
		g.Expect(time.Since(run.Started)).To(BeNumerically("~", 2*time.Minute, 2*time.Second))
	})
}

func TestALongWaitYieldsOnce(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		yields := 0
		task := run.NewTask(Options{Yield: func() { yields++ }})
		task.Pause(yieldAfter / 2)
		g.Expect(yields).To(BeZero())
		task.Pause(yieldAfter)
		task.Pause(yieldAfter)
		g.Expect(yields).To(Equal(1))
	})
}

func TestAStopEndsAWaitAndKeepsItsFirstReason(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		time.AfterFunc(time.Second, func() { run.Stop(wording.Say("answer-refused")) })
		task := run.NewTask(Options{})
		g.Expect(task.Do(func() { task.Pause(time.Hour) }).Status).To(Equal(reports.Inconclusive))
		g.Expect(time.Since(run.Started)).To(Equal(time.Second))
		run.End()
		g.Expect(run.Stopped().Code).To(Equal("answer-refused"))
	})
}

func TestEndings(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		task := run.NewTask(Options{})
		parts := []func(){func() { task.Skip("not-finished") }, func() { time.Sleep(time.Second); task.Fail() }}
		ending := task.Do(func() { task.Each(len(parts), func(i int) { parts[i]() }) })
		g.Expect(ending.Status).To(Equal(reports.Fail), "a failure comes before a skip")
		g.Expect(ending.Place.String()).To(HavePrefix("task_test.go:"))

		g.Expect(task.Optionally(parts[0])).To(BeFalse())
		g.Expect(task.Do(func() { task.Optionally(task.Fail) }).Status).To(Equal(reports.Fail))
		g.Expect(task.Do(func() { task.Optionally(func() { task.GiveUp("not-finished") }) }).Status).To(Equal(reports.Inconclusive))
		g.Expect(task.Do(func() { panic("a bug") })).To(And(HaveField("Status", reports.Inconclusive), HaveField("Reason.Code", "check-panicked")))
	})
}

func TestSafeHidesTheSecretInEveryPartOfAMessage(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		message := wording.Say("verbatim", wording.Say("verbatim", "the key is "+secret))
		g.Expect(run.Safe(message).String()).To(And(HavePrefix("the key is "), Not(ContainSubstring(secret))))
	})
}

func TestSlotsGoToTheLowestRankAndNoneBesideOneAlone(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		slots := NewSlots(2)
		var all sync.WaitGroup
		got := make([]time.Duration, 5)
		for i, c := range []claim{{rank: 5}, {rank: 5}, {rank: 9}, {rank: 1, alone: true}, {rank: 3}} {
			all.Go(func() {
				release, _ := slots.Take(run.Context(), c.rank, c.alone)
				defer release()
				got[i] = time.Since(run.Started) / time.Second
				time.Sleep(time.Second)
			})
			synctest.Wait()
		}
		all.Wait()
		g.Expect(got).To(Equal([]time.Duration{0, 0, 2, 1, 2}))
	})
}

func TestAClaimThatIsGivenUpBlocksNobody(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		slots := NewSlots(2)
		g.Expect(slots.Take(run.Context(), 0, false)).NotTo(BeNil())
		soon, cancel := context.WithTimeout(run.Context(), time.Second)
		defer cancel()
		g.Expect(slots.Take(soon, 0, true)).Error().To(MatchError(context.DeadlineExceeded))
		g.Expect(slots.Take(run.Context(), 1, false)).NotTo(BeNil())
	})
}

func TestABarrierDoesEachWorkOnceAndTheEarliestFirst(t *testing.T) {
	inBubble(t, func(g *WithT, run *Run) {
		barrier, points := NewBarrier(4), []Point{2, 1, 1}
		var worked [][]any
		var all sync.WaitGroup
		for _, point := range points {
			all.Go(func() {
				defer barrier.Leave()
				task := run.NewTask(Options{})
				ending := task.Do(func() {
					barrier.Meet(task, point, point, func(shares []any) Ending {
						worked = append(worked, shares)
						return Ending{Status: reports.Skipped}
					})
				})
				g.Expect(ending.Status).To(Equal(reports.Skipped))
			})
		}
		synctest.Wait()
		g.Expect(worked).To(BeEmpty(), "one member is still at work")
		barrier.Leave()
		all.Wait()
		g.Expect(worked).To(Equal([][]any{{Point(1), Point(1)}, {Point(2)}}))
	})
}
