// Package load sends a receiver sustained, correctly signed traffic, and then audits its effects.
package load

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/hookcert/hookcert/internal/engine/controls"
	"github.com/hookcert/hookcert/internal/engine/judge"
	"github.com/hookcert/hookcert/internal/engine/runner"
	"github.com/hookcert/hookcert/internal/engine/supply"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/suites/target"
)

// Options shape the load. Its rate and its connections are those of the target.Config.
type Options struct {
	Duration time.Duration
	// Duplicates is the share of requests that repeat an event, from 0 to below 1.
	Duplicates float64
	// MaxRequests and MaxUsers are caps; 0 is none. The controls before and after the load are not counted.
	MaxRequests, MaxUsers int
	// Progress, if set, is given a line about what is going on, often and from any goroutine.
	Progress func(string)
}

func (o Options) validate() error {
	switch {
	case o.Duration <= 0:
		return errors.New("--duration must be above 0")
	case !(o.Duplicates >= 0 && o.Duplicates < 1):
		return errors.New("--duplicates must be at least 0 and below 1, since some events must be new")
	case o.MaxRequests < 0 || o.MaxUsers < 0:
		return errors.New("--max-requests and --max-users must not be negative; 0 is no cap")
	}
	return nil
}

// requests is how many requests the load will make, or 0 if that depends on the receiver's speed.
func (o Options) requests(rate float64) int {
	planned := int(min(rate*o.Duration.Seconds(), 1e12) + 0.999)
	if rate > 0 {
		planned = max(planned, 1)
	}
	if o.MaxRequests > 0 && (planned == 0 || o.MaxRequests < planned) {
		return o.MaxRequests
	}
	return planned
}

// Run loads the receiver, and returns a concluded report. When ctx ends, the report holds the figures so far.
// An error means a wrong setting, and that nothing was sent.
func Run(ctx context.Context, config target.Config, options Options) (*reports.Report, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	session, err := supply.Open(ctx, config)
	if err != nil {
		return nil, err
	}
	endpoint, err := config.Endpoint()
	if err != nil {
		return nil, err
	}
	r := &run{session: session, options: options, endpoint: endpoint}
	r.show(wording.Say("load-progress-first"))
	conclusion := runner.Conclusion{Kind: reports.KindLoad, Controls: controls.Run(session)}
	if config.Fixtures != nil && !session.Receiver.TakesWarnings {
		session.Stop(wording.Say("load-needs-warnings"))
	}
	conclusion.Outcomes = unjudged(conclusion.Controls)
	if session.Stopped().IsZero() {
		conclusion.Outcomes, conclusion.Load = r.play(), r.meter.figures()
	}
	if users := session.Observer.Created().UserCount; users > 0 {
		r.show(wording.Say("load-progress-retiring", users))
	}
	conclusion.NoExperiments = options.MaxRequests > 0 || options.MaxUsers > 0
	return runner.Conclude(session, conclusion), nil
}

// show passes a line on to whoever follows the run.
func (r *run) show(line wording.Message) {
	if r.options.Progress != nil {
		r.options.Progress(r.session.Config.Language.Say(line))
	}
}

// play sends the load and judges it.
func (r *run) play() []judge.Outcome {
	config := r.session.Config
	if config.Probe != nil && config.Fixtures == nil && r.session.Receiver.TakesFunds {
		orders := startStock(r.session, r.options, r.show)
		r.send(orders, config.Restart)
		orders.close(r.meter.lasted())
		repeated := r.repeatStrained()
		audit, unfenced := r.audit(orders.accounts)
		outcomes := append(r.judgeAnswers(wording.First(orders.gaveUp, unfenced)), repeated, audit)
		r.judgeRestart(&outcomes[len(outcomes)-1])
		return outcomes
	}
	r.send(invent(r.session, r.options.MaxUsers), nil)
	if config.Restart != nil {
		r.session.Note("not-restarted")
	}
	repeated := r.repeatStrained()
	r.show(wording.Say("load-progress-last"))
	unaudited := judge.Stated(auditCheck, reports.Skipped, "load-not-audited")
	if r.session.Receiver.OrdersByAPI {
		unaudited.Message = wording.Say("load-wallet-only")
	}
	return append(r.judgeAnswers(r.session.Fence(false)), repeated, unaudited)
}

// judgeRestart says what the restart did. An audit after a crash that was seen reaches the depth of recovery.
func (r *run) judgeRestart(audit *judge.Outcome) {
	switch session := r.session; {
	case !r.killed || !r.fault.IsZero():
	case r.meter.seenDown:
		session.Note("load-restarted", r.killedAt.Round(tick))
		if audit.Check.SawMoney {
			audit.Depths = []reports.Depth{reports.Recovery}
		}
	case slices.Contains(session.Config.Require, reports.Recovery):
		session.Stop(wording.Say("no-crash", session.Config.Deadline))
	default:
		session.Note("load-never-down", r.killedAt.Round(tick))
	}
}
