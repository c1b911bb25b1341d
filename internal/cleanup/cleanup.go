// Package cleanup undoes what earlier runs left at a receiver, as their journals tell it.
package cleanup

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"time"

	"github.com/hookcert/hookcert/internal/credentials"
	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/redact"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/suites/probe"
	"github.com/hookcert/hookcert/suites/target"
)

const (
	// A line on what was undone names this many things. One on what is left names them all.
	namesOfDone = 5
	every       = math.MaxInt32
)

// cleanup is one use of Run.
type cleanup struct {
	config   target.Config
	out      io.Writer
	redactor *credentials.Redactor
	// journal holds the entries of all the runs that have ended; commands are the fault commands in them.
	journal  *leftovers.Journal
	commands []leftovers.Command
	// lastEntry is when the latest of those runs was last heard of.
	lastEntry time.Time
	session   *story.Session
	// unclean is set by what is left and is not in journal.
	unclean bool
}

// Run ends outages, fixes broken users, closes pending orders and retires users. Give it the settings of the runs.
// It writes to out what it does, and says whether nothing is left. It leaves a run that is still going alone.
// An error means a wrong setting.
func Run(ctx context.Context, config target.Config, out io.Writer) (clean bool, err error) {
	// Fixtures and invariants have nothing to undo, and storage that has just come back needs time.
	config.Fixtures, config.Invariants, config.WaitReady = nil, nil, max(config.WaitReady, config.Deadline)
	if config.Probe != nil && !config.Probe.Offers(probe.CreateUser) {
		config.Probe = nil
	}
	if err := config.Validate(); err != nil {
		return false, err
	}
	c := &cleanup{config: config, out: out, redactor: redact.For(config)}
	c.gather()
	defer c.journal.Close()
	if c.journal == nil {
		if !c.unclean {
			c.say(wording.Say("cleanup.nothing", credentials.ShownURL(config.URL)))
		}
		return !c.unclean, nil
	}
	c.session, err = story.OpenWith(ctx, config, supply.For(config), c.journal)
	if err != nil {
		return false, err
	}
	c.undo()
	return c.conclude(), nil
}

// gather takes over the journals of the runs that have ended.
func (c *cleanup) gather() {
	paths, err := leftovers.Paths(c.config)
	if err != nil {
		c.fail(wording.Say("cleanup.folder-unread", err))
	}
	for _, path := range paths {
		info, err := os.Stat(path)
		var one *leftovers.Journal
		if err == nil {
			one, err = leftovers.Resume(c.config, path, func(err error) { c.say(wording.Say("cleanup.unwritten", err)) })
		}
		switch {
		case errors.Is(err, os.ErrNotExist): // Its run has just ended.
		case errors.Is(err, leftovers.ErrLive):
			c.say(wording.Say("cleanup.live"))
		case err != nil:
			c.fail(leftovers.Unreadable(path, err))
		default:
			c.take(one, info.ModTime())
		}
	}
}

func (c *cleanup) take(one *leftovers.Journal, written time.Time) {
	for _, kind := range []leftovers.Kind{leftovers.Outage, leftovers.Restart} {
		var command leftovers.Command
		if one.Value(kind, "", &command) {
			c.commands = append(c.commands, command)
		}
	}
	if written.After(c.lastEntry) {
		c.lastEntry = written
	}
	if c.journal == nil {
		c.journal = one
	} else {
		c.journal.Absorb(one)
	}
}

// undo goes from the gravest to the least, which is also the order in which each step needs the one before.
func (c *cleanup) undo() {
	session, users := c.session, &users{cleanup: c}
	// The API comes first, so that a poller finds the orders as soon as the receiver works again.
	orders := c.loadOrders()
	steps := []func(){
		c.awaitCommands, c.endOutage, c.endRestart, c.tryReceiver, users.mend, orders.close, users.retire,
	}
	for _, step := range steps {
		if session.Context().Err() == nil {
			session.NewTask(task.Options{}).Do(step)
		}
	}
	c.say(session.Stopped())
	session.End()
	session.API.Close()
}

func (c *cleanup) conclude() (clean bool) {
	if left := c.journal.Left(every); !left.IsZero() {
		c.fail(wording.Say("cleanup.left", left))
		c.say(wording.Say("cleanup.again", c.journal.Path()))
	}
	if !c.unclean {
		c.say(wording.Say("cleanup.clean"))
	}
	return !c.unclean
}

func (c *cleanup) has(kind leftovers.Kind) bool { return len(c.journal.Names(kind)) > 0 }

// tellDone says what was undone, if anything.
func (c *cleanup) tellDone(kind leftovers.Kind, names ...string) {
	if len(names) > 0 {
		c.say(wording.Say("cleanup.undone", leftovers.Describe(kind, names, namesOfDone)))
	}
}

func (c *cleanup) fail(m wording.Message) {
	c.unclean = true
	c.say(m)
}

func (c *cleanup) say(m wording.Message) {
	if !m.IsZero() {
		fmt.Fprintln(c.out, c.redactor.Clean(c.config.Language.Say(m), every))
	}
}
