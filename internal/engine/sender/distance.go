package sender

import (
	"context"
	"net"
	"net/http"
	"time"

	"github.com/hookcert/hookcert/internal/sending"
	"github.com/hookcert/hookcert/simulator"
)

const (
	// A delivery may need a round trip for its connection, and then needs one for its answer.
	tripsPerDelivery = 2
	// A shorter round trip leaves no room for jitter that would part a race.
	steadyTrip = 10 * time.Millisecond
	// leastGap lies between two requests that must not meet in the receiver.
	leastGap = 30 * time.Millisecond
)

// Far says whether requests spend most of their time on the way to a receiver that keeps up. They may then follow
// each other down the link without waiting for answers. A user who set --connections gets no more than that.
func (s *Sender) Far() bool {
	return s.run.Config.Rate > 0 && s.run.MayWiden() && s.link.Far() && !s.strained.Load()
}

// MayJitter says whether the link is long enough to part requests that leave together.
func (s *Sender) MayJitter() bool {
	trip, _ := s.link.Times()
	return trip > steadyTrip
}

// Gap is how long after one request the next may leave, and still reach the receiver when that is done with the first.
// It is false if only the answer can tell.
func (s *Sender) Gap() (time.Duration, bool) {
	_, busy := s.link.Times()
	return max(leastGap, 2*busy), s.Far()
}

// exchange sends one request, on a connection that was opened ahead if it may, and learns from the answer's time.
func (s *Sender) exchange(ctx context.Context, r Request, request simulator.Request) simulator.Reply {
	instance := r.Instance % len(s.endpoints)
	trip, _ := s.link.Times()
	cold, age := ctx, time.Duration(0)
	if r.warm && !s.coldOnly.Load() && s.Far() {
		ctx = sending.WithDialer(ctx, func(ctx context.Context) (conn net.Conn, err error) {
			conn, age, err = s.spares[instance].take(ctx, tripsPerDelivery*trip)
			return conn, err
		})
	}
	reply := s.endpoints[instance].Send(ctx, request)
	// The server gave up on the idle connection just as the request left.
	if age > 0 && reply.Status == http.StatusRequestTimeout {
		s.coldOnly.Store(true)
		reply, age = s.endpoints[instance].Send(cold, request), 0
	}
	switch {
	case s.Weigh(Attempt{Reply: reply, Request: request}, r.Kind).Unclear():
		if age > 0 && reply.Err != nil {
			s.coldOnly.Store(true)
		}
	case reply.Err == nil && len(request.SplitAt) == 0 && (age == 0 || age >= trip):
		s.link.Observe(reply.Took, age > 0)
		s.link.Fit(s.slots, s.run, tripsPerDelivery)
	}
	return reply
}
