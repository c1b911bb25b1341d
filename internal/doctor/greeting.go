package doctor

import (
	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/engine/controls"
	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
)

// greet runs the controls that every run begins with, and tells them part by part.
func (e *exam) greet() bool {
	greeting := controls.Run(e.session)
	problem := greeting.Ending().Reason
	if stopped := e.session.Stopped(); stopped.Code == leftovers.CodeEarlierFault {
		e.recorder.news() // What failed says nothing about the probe.
		e.fail(wording.Say("doctor.set-up"), stopped)
		return false
	}
	if e.config.APIListen != "" {
		title := named("Agent API")
		if e.session.API == nil {
			e.fail(title, problem)
			return false
		}
		e.pass(title, wording.Say("doctor.api-served", e.config.APIListen))
	}
	connection := wording.Say("doctor.connection")
	if !problem.IsZero() && e.session.Sender.Count() == 0 && !e.recorder.called() {
		e.fail(connection, problem)
		return false
	}
	e.pass(connection, wording.Say("doctor.connects", credentials.ShownURL(e.config.URL)))

	probeFailed := e.showCalls()
	if !problem.IsZero() {
		if !probeFailed {
			e.explain(greeting)
		}
		return false
	}
	e.pass(wording.Say("doctor.delivery"), e.accepted(), sent(greeting)...)
	e.showInstances()
	e.showClock()
	return true
}

// explain tells at which part the controls failed.
func (e *exam) explain(greeting *story.Scenario) {
	problem, exchanges, receiver := greeting.Ending().Reason, sent(greeting), e.session.Receiver
	switch delivery := wording.Say("doctor.delivery"); {
	case problem.Code == controls.CodeNoOrder:
		cause, _ := problem.Args[0].(wording.Message)
		if receiver.OrdersByAPI {
			e.failStart(probe.StartTransfer, cause, greeting)
		} else {
			e.fail(wording.Say("doctor.set-up"), cause)
		}
	case len(exchanges) == 0:
		e.fail(wording.Say("doctor.set-up"), problem)
	case problem.Code == "at-instance":
		e.fail(wording.Say("doctor.instance", problem.Args[0]), problem, exchanges[len(exchanges)-1])
	case receiver.TakesFunds:
		e.pass(delivery, wording.Say("doctor.accepted"), exchanges...)
		e.fail(wording.Say("doctor.effect"), problem)
	default:
		e.fail(delivery, problem, exchanges...)
	}
}

func (e *exam) accepted() wording.Message {
	switch receiver := e.session.Receiver; {
	case e.config.Fixtures != nil:
		return wording.Say("doctor.accepted-fixtures")
	case receiver.OrdersByAPI && !receiver.TakesFunds:
		return wording.Say("doctor.accepted-warning")
	case receiver.ShowsMoney && !receiver.TakesWarnings:
		return wording.Say("doctor.accepted-no-warning")
	case receiver.ShowsMoney:
		return wording.Say("doctor.accepted-money")
	case !receiver.TakesFunds:
		return wording.Say("doctor.accepted-no-stranger")
	}
	return wording.Say("doctor.accepted")
}

// showInstances tells what the controls saw of each further instance. The URL of the run is instance 1.
func (e *exam) showInstances() {
	for i, url := range credentials.ShownURLs(e.config.Instances) {
		seen := wording.Say("doctor.instance-accepts", url)
		if receiver := e.session.Receiver; e.makesOrders() && receiver.TakesFunds && receiver.ShowsMoney {
			seen = wording.Say("doctor.instance-works", url)
		}
		e.pass(wording.Say("doctor.instance", i+2), seen)
	}
}

func (e *exam) showClock() {
	switch title, receiver := wording.Say("doctor.clock"), e.session.Receiver; {
	case !receiver.Dated:
		e.skip(title, wording.Say("doctor.clock-unknown"))
	case receiver.Skew == 0:
		e.pass(title, wording.Say("doctor.clock-agrees"))
	case receiver.Skew > 0:
		e.warn(title, wording.Say("doctor.clock-ahead", receiver.Skew))
	default:
		e.warn(title, wording.Say("doctor.clock-behind", -receiver.Skew))
	}
}
