package scenario

import (
	"cmp"
	"slices"
	"sync"
)

// Point is a place in a stage where the scenarios of a Drill wait for each other. They are passed in this order.
type Point int

// The points.
const (
	// BeforeHangs and AfterHangs enclose the API calls that hang, and may tie up all of a partner's workers.
	BeforeHangs Point = iota
	AfterHangs
	atRestart
	// AfterRestarts comes once nobody asks for another restart.
	AfterRestarts
	atOutage
	// AfterFaults comes once the receiver is left in peace.
	AfterFaults
)

// Drill lets scenarios share each fault, since a restart may take a minute, and keeps them off the wire meanwhile.
type Drill struct {
	mu      sync.Mutex
	members int
	waiting []*part
}

// part is what one scenario brings to a point.
type part struct {
	scenario *Scenario
	point    Point
	// shots are to be sent during the fault.
	shots []*shot
	kill  Kill
	// ending ends the scenario, if the fault could not be brought about.
	ending Ending
	done   chan struct{}
}

// NewDrill makes a drill for exactly this many scenarios, each of which must be played with it in its Options.
func NewDrill(members int) *Drill { return &Drill{members: members} }

// Meet waits until every other scenario of the drill has ended, or has come to this point or a later one.
func (s *Scenario) Meet(point Point) { s.meet(&part{point: point}) }

// meet waits also when the run is stopped, so that the run cannot end before a fault is undone.
func (s *Scenario) meet(p *part) {
	p.scenario, p.done = s, make(chan struct{})
	cmp.Or(s.options.Drill, NewDrill(1)).change(func(d *Drill) { d.waiting = append(d.waiting, p) })
	<-p.done
	s.stopOn(s.ctx.Err())
	if p.ending.Status != "" {
		panic(p.ending)
	}
}

func (d *Drill) leave() {
	if d != nil {
		d.change(func(d *Drill) { d.members-- })
	}
}

// change makes the change and, if all members are then waiting, passes the earliest point.
func (d *Drill) change(change func(*Drill)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if change(d); len(d.waiting) == 0 || len(d.waiting) < d.members {
		return
	}
	point := slices.MinFunc(d.waiting, func(a, b *part) int { return int(a.point - b.point) }).point
	due := slices.DeleteFunc(slices.Clone(d.waiting), func(p *part) bool { return p.point != point })
	d.waiting = slices.DeleteFunc(d.waiting, func(p *part) bool { return p.point == point })
	go func() {
		var ending Ending
		if fault := map[Point]func(*Scenario, []*part){atRestart: (*Scenario).restart, atOutage: (*Scenario).outage}[point]; fault != nil {
			ending = due[0].scenario.session.Play(Options{Name: "fault", Rank: urgent}, func(s *Scenario) { fault(s, due) }).Ending()
		}
		for _, p := range due {
			p.ending = ending
			close(p.done)
		}
	}()
}
