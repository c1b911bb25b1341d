// Package platform is a local Agent platform to develop against: the API, its webhooks and their retries.
package platform

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/shopspring/decimal"

	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/target"
)

const maxLine = 900

// Options says how the platform behaves.
type Options struct {
	// Shares of new transfers: what becomes of the call, and of the order.
	Timeouts, Drops, Errors    Share
	Processing, Failures, Dead Share
	// Shares of webhooks.
	Early, Duplicates, Reorder Share
	// Delay is how long an order stays PROCESSING, and the longest that a reordered webhook is held back.
	Delay time.Duration
	// RetrySpan is the time from a webhook's first attempt to its last.
	RetrySpan   time.Duration
	Balance     decimal.Decimal
	RequireBind bool
}

type platform struct {
	Options
	config   target.Config
	endpoint *simulator.Endpoint
	redactor *reports.Redactor
	api      *agentapi.Server
	slots    chan struct{}

	mu     sync.Mutex
	out    io.Writer
	random *rand.Rand
}

// Serve answers API calls on listener, sends webhooks to config's URL and prints each exchange, until ctx ends.
func Serve(ctx context.Context, listener net.Listener, config target.Config, options Options, out io.Writer) error {
	endpoint, err := config.Endpoint()
	if err != nil {
		return err
	}
	p := &platform{
		Options: options, config: config, endpoint: endpoint, redactor: config.Redactor(), out: out,
		slots: make(chan struct{}, config.Connections), random: rand.New(rand.NewPCG(uint64(config.Seed), 0)),
	}
	p.api = agentapi.New(agentapi.Options{
		Partner: config.Partner, Secret: config.Secret, Seed: config.Seed, Funds: &options.Balance, BindOnSight: !options.RequireBind,
		Unaimed: p.chooseFault, Notify: p.notify, OnCall: p.called,
	})
	defer p.api.Close()
	server := &http.Server{Handler: p.api, ReadTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); ctx.Err() == nil {
		return err
	}
	return nil
}

func (p *platform) draw() Share {
	p.mu.Lock()
	defer p.mu.Unlock()
	return Share(p.random.Float64())
}

func (p *platform) chance(share Share) bool { return p.draw() < share }

// pending is the share of orders that start as PROCESSING, which every DEAD one does.
func (p *platform) pending() Share { return max(p.Processing, p.Dead) }

func (p *platform) outcome() simulator.Status {
	if p.chance(p.Failures) {
		return simulator.Failed
	}
	return simulator.Success
}

func (p *platform) chooseFault() (fault agentapi.Fault) {
	switch n := p.draw(); {
	case n < p.Timeouts:
		fault.Call = agentapi.Hang
	case n < p.Timeouts+p.Drops/2:
		fault.Call = agentapi.Drop
	case n < p.Timeouts+p.Drops:
		fault.Call = agentapi.Lose
	case n < p.Timeouts+p.Drops+p.Errors/2:
		fault.Call = agentapi.Unavailable
	case n < p.Timeouts+p.Drops+p.Errors:
		fault.Call = agentapi.ServerError
	}
	if p.chance(p.pending()) {
		fault.Outcome = simulator.Processing
		return fault
	}
	if p.outcome() == simulator.Failed {
		fault.Outcome = simulator.Failed
	}
	if p.chance(p.Early) {
		fault.Webhook = agentapi.BeforeReply
	}
	return fault
}

func (p *platform) called(call agentapi.Call) {
	var answer string
	switch {
	case call.HTTPStatus == 0:
		answer = "no answer"
	case call.HTTPStatus != http.StatusOK:
		answer = fmt.Sprintf("HTTP %d %s", call.HTTPStatus, call.Problem)
	case call.Code != agentapi.OK:
		answer = fmt.Sprintf("code %d %s", call.Code, call.Problem)
	default:
		answer = cmp.Or(string(call.OrderStatus), "ok")
	}
	if call.Fault != nil {
		answer += " (" + call.Fault.String() + ")"
	}
	p.print("api", "%s %s %s %s %s -> %s", strings.TrimPrefix(call.Path, "/v1/agent/"), call.OrderNo, call.AgentUserID, call.Direction, call.Amount, answer)

	if call.MadeOrder && call.Fault != nil && call.Fault.Outcome == simulator.Processing {
		status := simulator.Dead
		if !p.chance(p.Dead / p.pending()) {
			status = p.outcome()
		}
		time.AfterFunc(p.Delay, func() { p.api.Settle(call.OrderNo, status) })
	}
}

func (p *platform) notify(ctx context.Context, event simulator.Event) {
	if !p.config.MaySend(event.Order.Partner.Environment) {
		p.print("webhook", "%s not sent: the call named PRODUCTION or no environment, and for another machine that needs --yes", event)
		return
	}
	if limit := p.config.SafeAmounts().Max; event.Order.Amount.GreaterThan(limit) {
		p.print("webhook", "%s not sent: for another machine, an amount above %s needs --yes", event, limit)
		return
	}
	late, twice := p.chance(p.Reorder), p.chance(p.Duplicates)
	note := ""
	if late {
		if note = " (held back)"; !pause(ctx, time.Duration(p.draw()*Share(p.Delay))) {
			return
		}
	}
	if p.deliver(ctx, event, note) && twice {
		p.deliver(ctx, event, " (duplicate)")
	}
}

// deliver retries as the platform does, and reports whether the event was accepted.
func (p *platform) deliver(ctx context.Context, event simulator.Event, note string) bool {
	for attempt := 1; ; attempt++ {
		p.slots <- struct{}{}
		reply := p.endpoint.Send(ctx, simulator.NewRequest(p.config.Secret, time.Now(), event.Body()))
		<-p.slots
		if ctx.Err() != nil {
			return false
		}
		line := fmt.Sprintf("%s%s -> %s", event, note, p.redactor.Clean(reply.String(), 120))
		switch wait := simulator.Backoff(attempt, p.RetrySpan); {
		case reply.Accepted():
			p.print("webhook", "%s", line)
			return true
		case attempt == simulator.MaxAttempts:
			p.print("webhook", "%s; given up after %d attempts", line, attempt)
			return false
		default:
			p.print("webhook", "%s; attempt %d of %d in %s", line, attempt+1, simulator.MaxAttempts, wait.Round(100*time.Millisecond))
			if !pause(ctx, wait) {
				return false
			}
		}
	}
}

// pause reports whether the whole time went by.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(d):
		return true
	}
}

func (p *platform) print(side, format string, args ...any) {
	line := p.redactor.Clean(fmt.Sprintf(format, args...), maxLine)
	p.mu.Lock()
	defer p.mu.Unlock()
	fmt.Fprintf(p.out, "%s %-7s %s\n", time.Now().Format("15:04:05.000"), side, line)
}
