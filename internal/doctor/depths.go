package doctor

import (
	"context"
	"errors"
	"time"

	"github.com/hookcert/hookcert/internal/engine/logwatch"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/probe"
)

const poll = 100 * time.Millisecond

func (e *exam) tryBreaking() {
	if !e.makesOrders() || !e.session.Observer.Offers(probe.BreakUser) {
		return
	}
	if !e.session.Observer.Offers(probe.MendUser) {
		e.fail(named(probe.BreakUser), wording.Say("doctor.needs-mend"))
		return
	}
	e.play(named(probe.BreakUser), func(s *story.Scenario) {
		user := s.User().User
		e.session.Observer.Breaking(user)
		err := e.ask(e.session.Context(), func(ctx context.Context) error { return e.recorder.BreakUser(ctx, user) })
		// A break that failed or was interrupted may still have taken hold.
		if !errors.Is(err, probe.ErrNotOffered) {
			err = e.ask(context.WithoutCancel(e.session.Context()), func(ctx context.Context) error {
				return e.recorder.MendUser(ctx, user)
			})
		}
		if err == nil || errors.Is(err, probe.ErrNotOffered) {
			e.session.Observer.Unbroken(user)
		}
	})
}

func (e *exam) tryLog() {
	source := logwatch.SourceOf(e.config)
	if source.Empty() {
		return
	}
	title := wording.Say("doctor.log")
	e.play(title, func(s *story.Scenario) {
		watcher, err := logwatch.Start(e.session.Context(), source, e.config.Secret)
		if err != nil {
			e.fail(title, named(err))
			return
		}
		defer watcher.Close()
		// Some receivers log only what goes wrong.
		s.Deliver(s.AnyEvent())
		s.Send(story.Delivery{Kind: record.Forged, Event: s.CheapEvent(), Tweaks: []simulator.Tweak{simulator.WrongSecret()}})
		for began := time.Now(); time.Since(began) < e.config.Deadline; s.Pause(poll) {
			found, err := watcher.Look(e.session.Context(), nil, nil)
			if err != nil {
				e.fail(title, named(err))
				return
			}
			if found.Bytes > 0 {
				e.pass(title, wording.Say("doctor.log-grew", found.Bytes))
				return
			}
		}
		e.fail(title, wording.Say("doctor.log-silent", e.config.Deadline))
	})
}
