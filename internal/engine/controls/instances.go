package controls

import (
	"time"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// tryInstances holds each further instance to a control of its own, so that a wrong address, secret or
// database fails no check. accepted is the control that the first instance took.
func (c controls) tryInstances(accepted simulator.Event) {
	session := c.Session
	for i, url := range credentials.ShownURLs(session.Config.Instances) {
		instance, event := i+1, accepted
		var user *story.User
		switch {
		case session.Config.Fixtures == nil:
			user = c.NewUser()
			event = user.AnyEvent()
		case session.Receiver.TakesWarnings: // a fixture order is too dear
			event = c.User().Warning()
		}
		d := c.enter(event)
		story.Setting(d).Instance = instance
		if !c.Until(max(c.Deadline(), session.Config.WaitReady), time.Second, func() bool {
			c.attempt(d, time.Now().Add(firstSpan))
			return d.Last.Accepted()
		}) {
			c.GiveUpFor(session.Sender.At(instance, wording.Say("instance-refuses", c.Run.Answer(d.Last.Reply))))
		}
		if user != nil && event.Order != nil && session.Receiver.ShowsMoney && !story.Moves(user) {
			c.GiveUpFor(session.Sender.At(instance, wording.Say("money-did-not-move", session.Config.Deadline)))
		}
		session.Note("instance-is", instance+1, url)
	}
}
