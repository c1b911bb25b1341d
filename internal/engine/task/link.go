package task

import (
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/sending"
)

const (
	// nearTrip is the longest round trip at which waiting for each answer costs little.
	nearTrip = 30 * time.Millisecond
	// mostInFlight keeps within the connections that a probe's client and a small server hold open.
	mostInFlight = 96
)

// Link learns from the answers how much of their time goes on the way, and how much in the server.
// Time on the way can be overlapped freely. Time in the server cannot, since it may be spent in a queue.
type Link struct {
	mu sync.Mutex
	// fastest is kept apart for new and for open connections, since a tunnel's set-up looks like a slow answer.
	fastest map[bool]time.Duration
	trip    time.Duration
	busy    time.Duration
}

// Observe takes in the time of one answer, and whether its connection had been open for a while.
func (l *Link) Observe(took time.Duration, open bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.fastest == nil {
		l.fastest, l.trip = map[bool]time.Duration{}, took
	}
	if fastest, known := l.fastest[open]; !known || took < fastest {
		l.fastest[open], l.trip = took, min(l.trip, took)
	}
	l.busy += (took - l.fastest[open] - l.busy) / 16
}

// Times returns the round trip, which is the fastest answer so far, and what recent answers took beyond it.
func (l *Link) Times() (trip, busy time.Duration) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.trip, l.busy
}

// Far says whether the answers take long, and more of that on the way than in the server.
func (l *Link) Far() bool {
	trip, busy := l.Times()
	return trip > nearTrip && busy < trip
}

// Fit sets the slots to what the run's rate needs on this link, when each delivery costs that many round trips.
// It allows only so many that about --connections of them are in the server at a time, or twice that if it has room.
func (l *Link) Fit(slots *Slots, run *Run, trips float64) {
	config, more := run.Config, 0
	trip, busy := l.Times()
	switch {
	case !run.MayWiden():
	case run.HasRoom.Load():
		more = config.Connections
	case trip > nearTrip:
		needed := config.Rate * trips * trip.Seconds()
		bearable := float64(config.Connections) * trip.Seconds() / max(busy, time.Millisecond).Seconds()
		more = min(int(min(needed, bearable)), mostInFlight-config.Connections)
	}
	slots.Approach(config.Connections + more)
}

// MayWiden says whether the user has left it to hookcert how many requests are in flight.
func (r *Run) MayWiden() bool {
	return r.Config.Connections == sending.Connections && !r.Config.FixedConnections
}
