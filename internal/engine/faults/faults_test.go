package faults_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/storytest"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

func setDown(r *storytest.Rig, down bool) target.Command {
	return func(ctx context.Context) error {
		r.Down.Store(down)
		return ctx.Err()
	}
}

func TestStoriesShareOneRestart(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		restarts := 0
		r.Config.Restart = func(context.Context) error {
			restarts++
			r.Down.Store(true)
			time.AfterFunc(5*time.Second, func() { r.Down.Store(false) })
			return nil
		}
		session, barrier, back := r.Ready(), task.NewBarrier(2), make([]bool, 2)
		var both sync.WaitGroup
		for i := range back {
			both.Go(func() {
				session.Play(story.Options{Barrier: barrier}, func(s *story.Scenario) { back[i] = faults.Restart(s).Seen && !r.Down.Load() })
			})
		}
		both.Wait()
		r.Expect(back).To(HaveEach(true))
		r.Expect(restarts).To(Equal(1))
	})
}

func TestARestartThatGoesWrongIsInconclusive(t *testing.T) {
	for code, command := range map[string]func(*storytest.Rig) target.Command{
		"no-crash":       func(r *storytest.Rig) target.Command { return setDown(r, false) },
		"did-not-return": func(r *storytest.Rig) target.Command { return setDown(r, true) },
		"command-failed": func(*storytest.Rig) target.Command {
			return func(context.Context) error { return errors.New("exit status 1") }
		},
	} {
		storytest.Test(t, func(r *storytest.Rig) {
			r.Config.Restart, r.Config.Deadline = command(r), time.Second
			s := r.Play(func(s *story.Scenario) { faults.Restart(s).Need(s) })
			r.Expect(s.Ending().Status).To(Equal(reports.Inconclusive))
			r.Expect([]string{s.Ending().Reason.Code, s.Run.Stopped().Code}).To(ContainElement(code))
		})
	}
}

// waysOut are the ways in which a story can leave a fault.
var waysOut = map[string]func(*story.Scenario){
	"to its end": func(*story.Scenario) {},
	"a failure":  func(s *story.Scenario) { s.Fail() },
	"a panic":    func(*story.Scenario) { panic("a bug") },
	"Ctrl-C":     func(s *story.Scenario) { s.Run.Stop(wording.Say("run-interrupted")); s.Pause(time.Hour) },
}

func TestAnOutageIsUndoneOnEveryWayOut(t *testing.T) {
	for name, leave := range waysOut {
		storytest.Test(t, func(r *storytest.Rig) {
			r.Config.Outage, r.Config.Recover = setDown(r, true), setDown(r, false)
			var wasDown bool
			s := r.Play(func(s *story.Scenario) {
				faults.Outage(s, faults.Moments{During: func() { wasDown = r.Down.Load(); leave(s) }})
			})
			r.Expect([]bool{wasDown, r.Down.Load()}).To(Equal([]bool{true, false}), name)
			r.Expect(s.Run.Notes()).NotTo(ContainElement(HaveField("Code", "storage-may-be-away")), name)
		})
	}
}

func TestABrokenUserIsMendedOnEveryWayOut(t *testing.T) {
	for name, leave := range waysOut {
		storytest.Test(t, func(r *storytest.Rig) {
			var calls []string
			r.Probe = func(w http.ResponseWriter, request *http.Request) {
				if strings.HasSuffix(request.URL.Path, "/fault") && request.Context().Err() == nil {
					calls = append(calls, request.Method)
				}
				r.Partner.ServeHTTP(w, request)
			}
			r.Play(func(s *story.Scenario) { faults.WhileBroken(s.NewUser(), func() { leave(s) }) })
			r.Expect(calls).To(Equal([]string{http.MethodPut, http.MethodDelete}), name)
		})
	}
}

func TestACommandThatHangsIsEnded(t *testing.T) {
	storytest.Test(t, func(r *storytest.Rig) {
		hang := func(ctx context.Context) error { <-ctx.Done(); return ctx.Err() }
		r.Expect(faults.Command(r.Open().Run, "--restart-cmd", hang, time.Second).Code).To(Equal("command-hung"))
	})
}
