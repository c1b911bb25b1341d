package observer_test

import (
	"context"
	"errors"
	"net/http"
	"net/http/httptest"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/storytest"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

func TestOnlyACallThatChangedNothingIsMadeAgain(t *testing.T) {
	broken := errors.New("broken")
	for _, c := range []struct {
		op     probe.Operation
		first  error
		calls  int
		ending reports.Status
	}{
		{probe.ReadUser, broken, 2, ""},
		{probe.ReadUser, probe.ErrUnknown, 2, ""},
		{probe.CreateOrder, probe.ErrBusy, 2, ""},
		{probe.CreateOrder, probe.ErrRefused, 1, ""},
		{probe.CreateOrder, probe.ErrNoReply, 1, ""},
		{probe.CreateOrder, broken, 1, reports.Inconclusive},
	} {
		storytest.Test(t, func(r *storytest.Rig) {
			calls := 0
			s := r.Play(func(s *story.Scenario) {
				_ = s.Session.Observer.Ask(s.Task, c.op, func(context.Context) error {
					if calls++; calls == 1 {
						return c.first
					}
					return nil
				})
			})
			r.Expect([]any{calls, s.Ending().Status}).To(Equal([]any{c.calls, c.ending}), "%s: %v", c.op, c.first)
		})
	}
}

func TestAnOrderWhoseCallWasRepeatedOnThePathIsMadeOnce(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		session, orders := r.Ready(), 0
		r.Probe = func(w http.ResponseWriter, request *http.Request) {
			if request.URL.Path == "/probe/orders" {
				orders++
				w.WriteHeader(http.StatusConflict)
				w = httptest.NewRecorder()
			}
			r.Partner.ServeHTTP(w, request)
		}
		s := session.Play(story.Options{}, func(s *story.Scenario) { s.PendingOrder(simulator.In) })
		r.Expect([]any{orders, s.Ending().Early()}).To(Equal([]any{1, false}))
	})
}

func TestUsersAreRetiredAfterTheRunHasStopped(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		session := r.Ready()
		session.Stop(wording.Say("run-interrupted"))
		session.Observer.RetireAll()
		created := session.Observer.Created()
		r.Expect(created.Retired).To(And(Equal(created.UserCount), Not(BeZero())))
	})
}

func TestThoseWhoAskDuringAFenceShareTheNext(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g, sent := NewWithT(t), new(atomic.Int32)
		fences := observer.NewFences(t.Context(), func() (none wording.Message) {
			time.Sleep(time.Second)
			sent.Add(1)
			return none
		})
		first := fences.Next()
		synctest.Wait()
		second := fences.Next()
		g.Expect(second).To(And(BeIdenticalTo(fences.Next()), Not(BeIdenticalTo(first))))
		fences.Wait()
		g.Expect(second.Done).To(BeClosed())
		g.Expect(sent.Load()).To(BeEquivalentTo(2))
	})
}
