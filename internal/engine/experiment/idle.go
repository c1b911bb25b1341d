package experiment

import (
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/diagnosis"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
)

// longestWatch is how long a new pending order is watched.
const longestWatch = 30 * time.Second

// idleOrder finds out whether a pending order changes by itself. The controls have left some that were sent nothing.
// Only if one of them has changed is a new one watched, with no traffic that could change it.
func idleOrder(session *story.Session, controls *story.Scenario) *diagnosis.Idle {
	age, old := time.Since(session.Started), changedOrder(controls)
	if old == nil {
		return nil
	}
	var after time.Duration
	watched := session.Play(story.Options{Name: "idle order"}, func(s *story.Scenario) {
		user, began := s.PendingOrder(old.Direction).Owner, time.Now()
		// Books that are wrong from the start have another cause.
		if !story.ReadSoon(user, wording.Message{}) {
			return
		}
		for waited := range s.Poll(task.SlowestPoll, task.SlowestPoll) {
			right := story.ReadNow(user, wording.Message{})
			if !right {
				after = time.Since(began)
			}
			if !right || waited > min(age, longestWatch) {
				return
			}
		}
	})
	if after > 0 {
		return &diagnosis.Idle{Result: watched.Result(), After: after}
	}
	// A failed order is the work of an expiry job far more often than that of another user's event.
	failed := func(b *judge.Books) bool {
		return slices.Equal(b.Seen.Statuses[old.Order], []simulator.Status{simulator.Failed})
	}
	result := controls.Result()
	if age > longestWatch && !watched.Failed() && !watched.Ending().Early() && slices.ContainsFunc(result.Books, failed) {
		return &diagnosis.Idle{Result: result, After: longestWatch, Before: age}
	}
	return nil
}

// changedOrder returns an order of the controls that was sent nothing, and whose state or own money has changed.
func changedOrder(controls *story.Scenario) (changed *story.Order) {
	if controls == nil {
		return nil
	}
	controls.Do(func() {
		for _, user := range controls.Watched() {
			orders := story.Orders(user)
			told := func(d *story.Delivery) bool { return d.Event.User == user.User.User }
			if len(orders) != 1 || slices.ContainsFunc(controls.Deliveries(), told) {
				continue
			}
			story.ReadNow(user, wording.Message{})
			m := story.Books(user).Mismatch
			if m == nil || changed != nil {
				continue
			}
			if _, times := m.Multiples([]*simulator.Order{orders[0].Order}); m.Off().IsZero() || max(times, -times) == 1 {
				changed = orders[0]
			}
		}
	})
	return changed
}
