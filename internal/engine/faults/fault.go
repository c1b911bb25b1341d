// Package faults kills the receiver, takes its storage away and breaks its users.
// It undoes each fault on every way out.
package faults

import (
	"context"
	"errors"
	"time"

	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

// The points at which the stories of a phase wait for each other, in the order that they are passed.
const (
	// InQuiet is for a short story that needs the partner's workers free.
	InQuiet task.Point = iota
	// BeforeHangs and AfterHangs enclose the API calls that hang, and may tie up all of a partner's workers.
	BeforeHangs
	AfterHangs
	// atRestartInCall is apart from atRestart, since calls that are held would starve a stream of events.
	atRestartInCall
	atRestart
	// AfterRestarts comes once nobody asks for another restart.
	AfterRestarts
	atOutage
	// AfterFaults comes once the receiver is left in peace.
	AfterFaults
)

// Meet waits until every other story of the phase has ended, or has come to this point or a later one.
func Meet(s *story.Scenario, point task.Point) { s.Options.Barrier.Meet(s.Task, point, nil, nil) }

// Moments is what a story does around a fault that it shares with others. Each may be nil.
type Moments struct {
	// Before runs when all are ready, JustBefore once every Before has ended, and During while the fault is in force.
	Before, JustBefore, During func()
	// Meanwhile runs from when the outage command begins.
	Meanwhile func()
}

// part is what one story brings to a fault.
type part struct {
	*story.Scenario
	Moments
	// stream is to be sent into a kill.
	stream []*send
	early  int
	kill   Kill
	ending task.Ending
}

// share has the fault brought about once for all the stories at the point.
func (p *part) share(point task.Point, fault record.Fault, bring func(*story.Scenario, []*part)) {
	p.Met(fault)
	p.Options.Barrier.Meet(p.Task, point, p, func(shares []any) task.Ending {
		var parts []*part
		for _, share := range shares {
			parts = append(parts, share.(*part))
		}
		// The stories of a phase are stopped together, and their fault with them.
		options := story.Options{Name: "fault", Options: task.Options{Rank: task.Urgent, Context: p.Context()}}
		ending := p.Session.Play(options, func(s *story.Scenario) { bring(s, parts) }).Ending()
		ending.Again = false
		return ending
	})
	p.ending.Raise()
}

// each runs one of the moments of every part, side by side. How it ends is that story's own affair.
func each(s *story.Scenario, parts []*part, moment func(Moments) func()) {
	s.Each(len(parts), func(i int) {
		if p, do := parts[i], moment(parts[i].Moments); do != nil && !p.ending.Early() {
			p.ending = p.Do(do)
		}
	})
}

func leadUp(s *story.Scenario, parts []*part) {
	each(s, parts, func(m Moments) func() { return m.Before })
	each(s, parts, func(m Moments) func() { return m.JustBefore })
}

func step(s *story.Scenario, at time.Time, code string, args ...any) {
	s.Step(record.Step{Kind: reports.StepFault, AtMs: s.Run.Elapsed(at), Text: wording.Say(code, args...)})
}

func stepAll(parts []*part, at time.Time, code string, args ...any) {
	for _, p := range parts {
		step(p.Scenario, at, code, args...)
	}
}

// turnedAway says whether the attempt failed, and not for a rate limit.
func turnedAway(a sender.Attempt) bool {
	return !a.Accepted() && !a.Limited()
}

// limit is how long a fault command may run, and how long the receiver may take to come back after it.
func limit(config target.Config) time.Duration { return max(4*config.Deadline, config.WaitReady) }

// Command runs a fault command, and returns what went wrong with it, if anything. Cut off halfway it could leave
// the receiver dead, so when the run is stopped it still has the grace to end in.
func Command(run *task.Run, flag string, command target.Command, grace time.Duration) wording.Message {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(run.Context()), limit(run.Config))
	defer cancel()
	defer context.AfterFunc(run.Context(), func() { _ = task.Sleep(ctx, grace); cancel() })()
	switch err := command(ctx); {
	case err == nil:
		return wording.Message{}
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		return wording.Say("command-hung", flag, limit(run.Config))
	default:
		return wording.Say("command-failed", flag, err)
	}
}

// Need skips a story whose fault the run cannot bring about.
func Need(s *story.Scenario, fault record.Fault) {
	switch config := s.Run.Config; {
	case Possible(s.Session, fault):
	case fault == record.Kill && config.Restart == nil:
		s.Skip("needs-restart")
	case fault == record.Outage && config.Outage == nil:
		s.Skip("needs-outage")
	default:
		s.Skip(codeNeedsBreakUser)
	}
	supply.NeedOwnUsers(s)
}

// Possible says whether the run was given what the fault needs.
func Possible(session *story.Session, fault record.Fault) bool {
	switch fault {
	case record.Kill:
		return session.Config.Restart != nil
	case record.Outage:
		return session.Config.Outage != nil
	}
	return session.Observer.Offers(probe.BreakUser) && session.Observer.Offers(probe.MendUser)
}
