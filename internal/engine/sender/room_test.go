package sender_test

import (
	"net/http"
	"slices"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/storytest"
)

func TestRacesShareOnlyAReceiverThatHasShownRoom(t *testing.T) {
	for name, c := range map[string]struct {
		workers int
		rate    float64
		fixed   bool
		// busy has one race turned away, after the one that showed the room.
		busy bool
		// rounds is how many turns ten races of eight take, and inFlight how many deliveries may then be under way.
		rounds, inFlight int
	}{
		"many workers":      {workers: 40, rounds: 2, inFlight: 16},
		"few workers":       {workers: 10, rounds: 10, inFlight: 8},
		"a rate":            {workers: 40, rate: 1e6, rounds: 10, inFlight: 8},
		"fixed connections": {workers: 40, fixed: true, rounds: 2, inFlight: 8},
		"pushback":          {workers: 40, busy: true, rounds: 10, inFlight: 8},
	} {
		t.Run(name, func(t *testing.T) {
			storytest.Test(t, func(r *storytest.Rig) {
				r.Config.Rate, r.Config.FixedConnections = c.rate, c.fixed
				r.Play(func(s *story.Scenario) {
					out, request := s.Session.Sender, sender.Request{Event: s.Session.Control()}
					race := func(n int) { out.Race(s.Task, slices.Repeat([]sender.Request{request}, n)) }
					workers := make(chan struct{}, c.workers)
					work := func(http.ResponseWriter, *http.Request) {
						workers <- struct{}{}
						time.Sleep(100 * time.Millisecond)
						<-workers
					}
					r.Webhook = work
					race(40)
					if c.busy {
						r.Webhook = func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusTooManyRequests) }
						race(2)
						r.Webhook = work
						race(2)
					}

					began := time.Now()
					s.Each(10, func(int) { race(8) })
					r.Expect(int(time.Since(began) / (100 * time.Millisecond))).To(Equal(c.rounds))

					s.Each(100, func(int) { out.Once(s.Task, request) })
					r.Expect(out.InFlight()).To(Equal(c.inFlight))
				})
			})
		})
	}
}
