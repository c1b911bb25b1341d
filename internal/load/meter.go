package load

import (
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/record"
	"github.com/hookcert/hookcert/internal/engine/sender"
	"github.com/hookcert/hookcert/internal/engine/story"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
)

const (
	examplesKept = 3
	// A receiver is down once this many requests in a row, over the run's patience, got no 2xx.
	fewestMisses = 3
)

// fault is how far the restart has got.
type fault int

const (
	noFault fault = iota
	faultRunning
	// faultMending lasts from the command's end until a request sent after it is accepted.
	faultMending
)

// meter counts a load in constant memory, and stops the session if the receiver stays down.
type meter struct {
	session *story.Session
	start   time.Time

	mu               sync.Mutex
	latency          *latency
	duplicates       int64
	statuses         map[int]int64
	timeouts, errors int64
	judge.Traffic
	// counted holds the refusals that were counted against the receiver, since a limit may be recognised later.
	counted map[judge.Form]*refusals
	fault   fault
	// seenDown means that a request found nobody to answer it after the restart had begun.
	seenDown     bool
	faultEnded   time.Time
	misses       int
	missingSince time.Time
	end          time.Time
}

func newMeter(session *story.Session, start time.Time, duration time.Duration) *meter {
	return &meter{
		session: session, start: start, latency: newLatency(duration), statuses: map[int]int64{},
		counted: map[judge.Form]*refusals{},
	}
}

func (m *meter) record(t turn, reply sender.Attempt, res judge.Meaning, repeat bool) {
	answered := reply.Sent.Add(reply.Took)
	m.mu.Lock()
	defer m.mu.Unlock()
	m.latency.record(answered.Sub(m.start), answered.Sub(t.due), res != judge.Accepted)
	m.Sent++
	if t.duplicate {
		m.duplicates++
	}
	switch {
	case reply.Err == nil:
		m.statuses[reply.Status]++
	case res == judge.TimedOut:
		m.timeouts++
	default:
		m.errors++
	}
	if res == judge.Accepted {
		m.misses = 0
		if repeat {
			m.Repeats++
		}
		if m.fault == faultMending && reply.Sent.After(m.faultEnded) {
			m.fault = noFault
		}
	} else {
		gone := reply.Err != nil || reply.Status == http.StatusBadGateway
		if gone && (m.fault != noFault || !m.faultEnded.IsZero()) {
			m.seenDown = true
		}
		if m.fault != noFault || reply.Sent.Before(m.faultEnded) {
			res = judge.Excused
		}
		m.miss(t, reply, res)
		m.keepRefusal(reply, res)
	}
	m.Counts[res]++
}

func (m *meter) miss(t turn, reply sender.Attempt, res judge.Meaning) {
	if len(m.Examples[res]) < examplesKept {
		m.Examples[res] = append(m.Examples[res], record.Step{
			AtMs: m.session.Elapsed(reply.Sent), Kind: reports.StepDelivery, Wrong: true, Text: describe(t),
			Body: t.body, Answer: m.session.Answer(reply.Reply), TookMs: reply.Took.Milliseconds(),
		})
	}
	m.misses++
	if m.misses == 1 || m.fault == faultRunning {
		m.missingSince = reply.Sent
	}
	lasted := reply.Sent.Add(reply.Took).Sub(m.missingSince)
	if m.misses < fewestMisses || lasted < m.session.Patience() {
		return
	}
	code := "load-stopped"
	if reply.Limited() && reply.Err == nil {
		code = "load-stopped-by-limit"
	}
	m.session.Stop(wording.Say(code, lasted.Round(time.Second), m.session.Answer(reply.Reply)))
}

func describe(t turn) wording.Message {
	if t.duplicate {
		return wording.Say("a-duplicate")
	}
	return wording.Say("a-new-event")
}

func (m *meter) inFault() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.fault != noFault
}

func (m *meter) setFault(f fault) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.fault, m.faultEnded = f, time.Now()
}

// recordOverdue counts requests that fell due at the rate, the first of them this long ago.
func (m *meter) recordOverdue(count int, longest time.Duration, rate float64) {
	m.mu.Lock()
	defer m.mu.Unlock()
	step := count/1000 + 1
	for i := 0; i < count; i += step {
		m.latency.add(longest-time.Duration(float64(i)/rate*float64(time.Second)), int64(min(step, count-i)))
	}
}

func (m *meter) count() int64 {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.Sent
}

func (m *meter) progress(duration time.Duration) wording.Message {
	m.mu.Lock()
	defer m.mu.Unlock()
	elapsed := time.Since(m.start)
	rate := float64(m.Sent) / elapsed.Seconds()
	if timeline := m.latency.timeline; len(timeline) > 0 {
		rate = float64(timeline[len(timeline)-1].Sent) / m.latency.width.Seconds()
	}
	return wording.Say("load-progress", elapsed.Truncate(time.Second), duration,
		m.Sent, int(rate+0.5), strconv.FormatFloat(m.latency.percentile(m.latency.whole, 99), 'f', 1, 64),
		m.Sent-m.Counts[judge.Accepted])
}

func (m *meter) close(end time.Time) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.end = end
	if m.misses > m.session.Config.Connections+fewestMisses && m.fault == noFault && m.session.Stopped().IsZero() {
		m.session.Note("load-ended-down", end.Sub(m.missingSince).Round(tick))
	}
}

func (m *meter) lasted() time.Duration { return m.end.Sub(m.start) }

// figures sums the load up. Call it once, after close.
func (m *meter) figures() *reports.Load {
	load := &reports.Load{
		Sent: m.Sent, Duplicates: m.duplicates, DurationMs: m.lasted().Milliseconds(),
		PerSecond: float64(m.Sent) / max(m.lasted(), time.Millisecond).Seconds(), Statuses: map[string]int64{},
	}
	for status, n := range m.statuses {
		load.Statuses[strconv.Itoa(status)] = n
	}
	for name, n := range map[string]int64{"timeout": m.timeouts, "error": m.errors} {
		if n > 0 {
			load.Statuses[name] = n
		}
	}
	m.latency.fill(load, m.lasted())
	return load
}
