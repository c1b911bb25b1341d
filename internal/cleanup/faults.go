package cleanup

import (
	"time"

	"github.com/hookcert/hookcert/internal/engine/controls"
	"github.com/hookcert/hookcert/internal/engine/faults"
	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
)

func (c *cleanup) until(limit time.Duration, done func() bool) bool {
	return c.session.NewTask(task.Options{}).Until(limit, task.SlowestPoll/4, done)
}

// awaitCommands lets what a killed run had under way come to its end. It could take hold after its undoing otherwise.
func (c *cleanup) awaitCommands() {
	for _, command := range c.commands {
		shell := command.Running
		ended := func() bool { return !shell.Alive() }
		switch {
		case shell.PID == 0:
		case shell.Began == "": // This system cannot tell whether it has ended.
			c.until(c.config.Timeout, func() bool { return time.Since(c.lastEntry) > c.config.Timeout })
		case command.Ends:
			c.until(c.config.WaitReady, ended)
		case !c.until(c.config.Timeout, ended):
			shell.Kill()
			c.say(wording.Say("cleanup.stopped-command"))
		}
	}
	c.until(c.config.Settle, func() bool { return time.Since(c.lastEntry) > c.config.Settle })
}

func (c *cleanup) endOutage() {
	switch config := c.session.Config; {
	case !c.has(leftovers.Outage):
	case config.Recover == nil:
		c.say(wording.Say("cleanup.needs", "--outage-cmd, --recover-cmd"))
	default:
		c.say(faults.Command(c.session.Run, "--recover-cmd", config.Recover, config.WaitReady))
		if !c.has(leftovers.Outage) {
			c.tellDone(leftovers.Outage, "")
		}
	}
}

// endRestart starts a receiver that was killed and never came back.
func (c *cleanup) endRestart() {
	listens := func() bool { return c.session.Sender.Reach(c.session.Context(), 0).Err == nil }
	switch config := c.session.Config; {
	case !c.has(leftovers.Restart), c.until(config.Timeout, listens):
	case config.Restart == nil:
		c.say(wording.Say("cleanup.needs", "--restart-cmd"))
	default:
		c.say(faults.Command(c.session.Run, "--restart-cmd", config.Restart, config.WaitReady))
		// Only a receiver that works shows that the command did its job.
		c.journal.Note(leftovers.Restart, "", leftovers.Command{})
	}
}

// tryReceiver strikes out a fault that no command has ended, if the first events of a run go through. Many a recover
// command fails when there is nothing to recover from. If they do not go through, the session stops.
func (c *cleanup) tryReceiver() {
	if !c.has(leftovers.Outage) && !c.has(leftovers.Restart) {
		return
	}
	controls.Run(c.session)
	if c.session.Context().Err() == nil {
		c.journal.Done(leftovers.Outage, "")
		c.journal.Done(leftovers.Restart, "")
		c.say(wording.Say("cleanup.works"))
	}
}
