package story

import (
	"bytes"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/internal/wording"
)

// TakenUnderStrain lists one delivery of each plain event that got in during a race, or in a story that met a fault.
// It leaves out those whose repeat the receiver has cause to refuse.
func TakenUnderStrain(s *Scenario) (taken []*Delivery) {
	all, faulted := s.Deliveries(), s.MetFault()
	for _, d := range all {
		if d.Kind != record.Genuine || len(d.Tweaks) > 0 || !d.Last.Accepted() || !faulted && !d.setting.Raced {
			continue
		}
		key := d.Event.Key()
		sameKey := func(other *Delivery) bool { return other.Event.Key() == key }
		conflicts := func(other *Delivery) bool {
			return sameKey(other) && !bytes.Equal(other.Last.Request.Body, d.Last.Request.Body)
		}
		if !slices.ContainsFunc(taken, sameKey) && !slices.ContainsFunc(all, conflicts) && !d.superseded() {
			taken = append(taken, d)
		}
	}
	return taken
}

// Owner returns the user that a delivery is about, or nil.
func Owner(d *Delivery) *User { return d.owner }

// Repeats is what came of sending accepted events again.
type Repeats struct {
	// Accepted counts those, from the first on, that got a 2xx.
	Accepted int
	// Refusal is set if the next one never got in. It is the receiver's own last answer.
	Refusal *sender.Attempt
}

// SendAgain repeats accepted events, off the record. It ends at one that is refused at each of the platform's attempts,
// or gets no clear answer, and when the time is up.
func SendAgain(s *Scenario, requests []sender.Request, limit time.Duration) (repeats Repeats) {
	out, end := s.Session.Sender, time.Now().Add(limit)
	attempt := func(i int, last *sender.Attempt) repeat {
		answer, clear := out.Attempt(s.Task, requests[i], last, func(sender.Attempt) {})
		return repeat{i, answer, clear}
	}
	// The first ones go however short the time is.
	senders := 2 * out.InFlight()
	due := func(i int) bool { return i < len(requests) && (i < senders || time.Now().Before(end)) }
	for due(repeats.Accepted) {
		var refused []repeat
		next := repeats.Accepted
		take := func() (i int, ok bool) {
			s.locked(func() {
				i, ok = next, refused == nil && due(next)
				if ok {
					next++
				}
			})
			return i, ok
		}
		// Each sender goes on by itself, so that one which is told to wait holds no other up.
		s.Each(senders, func(int) {
			for i, ok := take(); ok; i, ok = take() {
				if r := attempt(i, nil); !r.answer.Accepted() {
					s.locked(func() { refused = append(refused, r) })
				}
			}
		})
		// The retries go one at a time, so that the repeats give each other no cause for a refusal.
		slices.SortFunc(refused, func(a, b repeat) int { return a.index - b.index })
		for _, r := range refused {
			for n := 1; r.clear && !r.answer.Accepted() && n < sending.MaxAttempts; n++ {
				s.Pause(sending.Backoff(n, s.Deadline()))
				r = attempt(r.index, &r.answer)
			}
			switch {
			case r.answer.Accepted():
			case !r.clear || r.answer.Unclear() || s.awaitLivingReceiver(requests[r.index].Instance):
				return Repeats{Accepted: r.index}
			default:
				return Repeats{r.index, &r.answer}
			}
		}
		repeats.Accepted = next
	}
	return repeats
}

// repeat is the latest answer to one of the requests of SendAgain.
type repeat struct {
	index  int
	answer sender.Attempt
	clear  bool
}

// WrongMoney reads a user of any story, and says what is wrong with its money, if anything. It puts nothing on record.
// seen is false if the user is not judged, or cannot be read.
func WrongMoney(u *User) (wrong wording.Message, seen bool) {
	if !slices.Contains(u.scenario.Watched(), u) || u.wrong() {
		return wrong, false
	}
	// A reading is several calls, so a wrong one is taken twice.
	for range 2 {
		now, err := Observe(u)
		if err != nil {
			return wording.Message{}, false
		}
		r := u.compare(now)
		if r.right() {
			return wording.Message{}, true
		}
		wrong = r.mismatch.Message()
	}
	return wrong, true
}

// AwaitBackoff gives the receiver's own retries the time to come round after a fault that has lasted this long.
// Pauses that double can be as long as the fault has been.
func AwaitBackoff(s *Scenario, lasted time.Duration) {
	users := s.Watched()
	s.Until(2*lasted, task.SlowestPoll, func() bool {
		users = slices.DeleteFunc(users, func(u *User) bool { r := u.look(); return r.right() || !u.mayCome(r) })
		return len(users) == 0
	})
}
