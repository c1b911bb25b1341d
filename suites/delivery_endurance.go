package suites

import (
	"time"

	"github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/engine/steps"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	. "github.com/hookcert/hookcert/suites/check"
)

const (
	// Common pools hold 10 or 15 connections.
	beyondAPool = 16
	// stallHeadStart lets the receiver begin to read the upload that stalls.
	stallHeadStart = 100 * time.Millisecond
)

// enduranceChecks are about one delivery harming others.
func enduranceChecks() []Check {
	keepsAnswering := runner.KeepsAnswering()
	keepsAnswering.Story = func(s *Scenario) {
		steps.UseOneInstance(s)
		steps.AwaitTurn(s)
		s.Perhaps("part.many-orders", func() {
			s.Each(beyondAPool, func(int) {
				order := s.NewUser().Order(steps.Out)
				steps.SendRival(s, order.Success())
				steps.SendRival(s, order.Event(simulator.Dead))
			})
		})

		s.By("by.new-event")
		next := s.NewUser().AnyEvent()
		steps.IgnoreMoney(s)

		s.Expect(s.Deliver(next)).To(BeAccepted())
	}
	return []Check{keepsAnswering, {
		ID: "stalled-upload", Rules: "R6 R16", Level: Should, Title: "answers other deliveries while one upload stalls",
		Phase: steps.Stalling,
		Sends: "Half of an event's body and, while the rest is held back, another event. " +
			"A late answer gets a second chance.",
		Expects: "An answer to the other event within --timeout.",
		Fix: "One slow connection must not stop the rest. Serve requests side by side or behind a gateway that buffers " +
			"them, and take no shared lock before the body is read.",
		Story: func(s *Scenario) {
			steps.UseOneInstance(s)
			other := sendBesideStall(s)
			if steps.Late(other) {
				other = sendBesideStall(s)
			}

			s.Expect(steps.Late(other)).To(gomega.BeFalse(),
				wording.Say("seen.blocked-by-stalled-upload", other, s.Config().Timeout))
		},
	}}
}

// sendBesideStall sends an event while another's upload stalls, until it is answered or its time is up.
func sendBesideStall(s *Scenario) (other *Delivery) {
	first, second := s.CheapEvent(), s.CheapEvent()
	steps.IgnoreMoney(s)
	var ended time.Time
	answered, stalled := make(chan struct{}), make(chan bool, 2)
	sendSlow := steps.SendSlowly(s, first, func() {
		stalled <- true
		select {
		case <-answered:
		case <-time.After(s.Config().Timeout + time.Second):
		}
		ended = time.Now()
	})
	s.Each(2, func(part int) {
		if part == 0 {
			defer func() { stalled <- false }()
			sendSlow()
			return
		}
		defer close(answered)
		if <-stalled {
			s.Pause(stallHeadStart)
			other = steps.SendRival(s, second)
		}
	})
	if other == nil || !steps.Late(other) && other.Last.Sent.After(ended) {
		s.Skip("skip.second-event-held-up")
	}
	return other
}
