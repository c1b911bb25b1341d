package story

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/wording"
)

// Misled says whether the story took a refusal for the receiver's, which the run has since learnt to doubt.
func Misled(s *Scenario) bool {
	return !s.MetFault() && slices.ContainsFunc(s.Deliveries(), func(d *Delivery) bool {
		return d.Attempts > 0 && !d.Last.Unclear() && s.Session.Sender.Weigh(d.Last, d.Kind).Unclear()
	})
}

// MetLimit says whether the delivery's first answer was that of a rate limit or a ban, by all that the run knows now.
func MetLimit(d *Delivery) bool { return d.scenario.Session.Sender.Weigh(d.First, d.Kind).Limited() }

// giveUpOn stops the run for an instance whose controls get an answer that is not shown to be the receiver's.
// A malformed request is blamed only if no ban would explain it.
func (s *Session) giveUpOn(instance int, control sender.Attempt, why wording.Message) {
	switch malformed := cmp.Or(s.suspects.first(), s.lastMalformed.Load()); {
	case control.Err == nil && (control.Limited() || control.Status < http.StatusInternalServerError):
		s.Stop(s.Sender.At(instance, wording.Say("banned", s.Answer(control.Reply))))
	case !s.Sender.MayBeBanned(control):
		s.loseReceiver(why)
	case malformed != nil:
		s.Stop(wording.Say("lost-after-malformed", wording.Say("lost-or-banned", why), malformed,
			malformed.scenario.Options.Name))
	default:
		s.Stop(wording.Say("lost-or-banned", why))
	}
}
