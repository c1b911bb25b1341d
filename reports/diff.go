package reports

import (
	"cmp"
	"fmt"
	"io"
)

// Diff is what changed between two runs.
type Diff struct {
	older, newer                 *view
	broken, unseen, mended, rest []change
}

// change is one check in both runs. A check that a run lacks has no status.
type change struct{ older, newer Check }

// Compare finds what broke, what was mended and what went out of sight between two runs of one kind.
func Compare(older, newer *Report) (*Diff, error) {
	d := &Diff{older: newView(older), newer: newView(newer)}
	if older.Kind != newer.Kind {
		return nil, fmt.Errorf("one is a %q report and the other a %q report; compare runs of the same command", older.Kind, newer.Kind)
	}
	was := map[string]Check{}
	before := worstOfEach(d.older.Checks)
	for _, c := range before {
		was[c.ID] = c
	}
	for _, c := range worstOfEach(d.newer.Checks) {
		d.classify(change{was[c.ID], c})
		delete(was, c.ID)
	}
	for _, c := range before {
		if _, gone := was[c.ID]; gone {
			d.classify(change{c, Check{ID: c.ID}})
		}
	}
	return d, nil
}

func (d *Diff) classify(c change) {
	switch was, is := c.older.Status, c.newer.Status; {
	case was == is:
	case is == Fail, is == Warn && (was == Pass || d.newer.fails(c.newer) && was != Fail):
		d.broken = append(d.broken, c)
	case was == Pass && is != Waived:
		d.unseen = append(d.unseen, c)
	case is == Pass && (was == Fail || was == Warn || was == Waived):
		d.mended = append(d.mended, c)
	default:
		d.rest = append(d.rest, c)
	}
}

// Verdict is fail if a check broke. Otherwise it is inconclusive if a check that passed is no
// longer judged, or if the newer run is inconclusive itself.
func (d *Diff) Verdict() Verdict {
	switch {
	case len(d.broken) > 0:
		return VerdictFail
	case len(d.unseen) > 0 || d.newer.Verdict == VerdictInconclusive:
		return VerdictInconclusive
	}
	return VerdictPass
}

// WriteTerminal lists the changes. Its last line sums them up.
func (d *Diff) WriteTerminal(w io.Writer, t Terminal) error {
	c := newConsole(t)
	for i, v := range []*view{d.older, d.newer} {
		c.hang([]string{"Old: ", "New: "}[i], fmt.Sprintf("%s %s; %s; %s", v.Headline(), v.Scope(), moment(v.Started), v.Target))
	}
	c.changes(red, "Broken", d.broken, true)
	c.changes(yellow, "Passed before, not judged now", d.unseen, false)
	c.changes(green, "Mended", d.mended, false)
	c.changes(bold, "Other changes", d.rest, false)
	if d.newer.Stopped != "" {
		c.heading(yellow, "The new run stopped")
		c.hang("  ", d.newer.Stopped)
	}
	word := map[Verdict]string{VerdictPass: "NO REGRESSION", VerdictFail: "REGRESSION", VerdictInconclusive: "INCONCLUSIVE"}[d.Verdict()]
	c.line("")
	c.line(fmt.Sprintf("%s: %d broken, %d mended, %d no longer judged; %d failing now",
		c.paint(styleOf(d.Verdict()), word), len(d.broken), len(d.mended), len(d.unseen), len(d.newer.Failures)))
	return c.flush(w)
}

func (c *console) changes(style, heading string, changes []change, withMessage bool) {
	if len(changes) > 0 {
		c.heading(style, heading)
	}
	for _, ch := range changes {
		c.hang("  ", fmt.Sprintf("%s: %s -> %s", c.paint(bold, ch.newer.ID), cmp.Or(ch.older.Status, "missing"), cmp.Or(ch.newer.Status, "missing")))
		if withMessage && ch.newer.Message != "" {
			c.hang("      ", ch.newer.Message)
		}
	}
}
