package main

import (
	"sync"

	"github.com/hookcert/hookcert/internal/wording"
)

// checksProgress tells how many checks have finished, and which have broken a must so far.
type checksProgress struct {
	line     *progress
	language wording.Language

	mu              sync.Mutex
	finished, total int
	failed          []string
}

func (c *checksProgress) finish(finished, total int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.finished, c.total = max(c.finished, finished), total
	c.update()
}

func (c *checksProgress) fail(check string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.failed = append(c.failed, check)
	c.update()
	if len(c.failed) == 1 {
		c.line.ShowNow()
	}
}

func (c *checksProgress) update() {
	text := wording.Say("progress.checking")
	if c.total > 0 {
		text = wording.Say("progress.checks", c.finished, c.total)
	}
	if more := len(c.failed) - 1; more == 0 {
		text = wording.Say("progress.failed", text, c.failed[0])
	} else if more > 0 {
		text = wording.Say("progress.failed-many", text, c.failed[0], more)
	}
	c.line.Update(c.language.Say(text))
}
