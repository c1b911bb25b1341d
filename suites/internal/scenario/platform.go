package scenario

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
	"github.com/hookcert/hookcert/suites/target"
)

// platform is the Agent API as it is served during a run. A nil platform does nothing.
type platform struct {
	api    *agentapi.Server
	server *http.Server
	// gates holds, by user, a channel that a reply waits for while its webhook goes first.
	gates sync.Map

	scouting sync.Once
	scouted  scouted

	mu      sync.Mutex
	traders []*Trader
	// listed is when list-orders was called, which is about no one user.
	listed []time.Time
	// refusal says what was wrong with the latest call that was refused.
	refusal string
}

const mostListings = 4096

// serveAPI starts the Agent API, if the user asked for it.
func (s *Scenario) serveAPI() {
	config := s.session.Config
	if config.APIListen == "" {
		return
	}
	listener, err := target.Listen(config.APIListen)
	if err != nil {
		s.GiveUp("the Agent API cannot be served (%s). Stop what uses that address, or choose another with --api-listen", s.session.Clean(err))
	}
	p := &platform{}
	p.api = agentapi.New(agentapi.Options{
		Partner: config.Partner, Secret: config.Secret, Seed: config.Seed, Notify: p.holdReply,
		OnCall: func(call agentapi.Call) {
			if p.remember(call); s.session.OnCall != nil {
				s.session.OnCall(call)
			}
		},
	})
	p.server = &http.Server{Handler: p.api, ReadTimeout: time.Minute}
	go func() { _ = p.server.Serve(listener) }() // it ends with close
	s.session.platform = p
}

// holdReply stands in for sending a webhook, which the user's own scenario does.
func (p *platform) holdReply(ctx context.Context, event simulator.Event) {
	if gate, ok := p.gates.Load(event.User.AgentUserID); ok {
		select {
		case <-gate.(chan struct{}):
		case <-ctx.Done():
		}
	}
}

func (p *platform) remember(call agentapi.Call) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if call.Problem != "" && call.Code != agentapi.OrderNotFound {
		p.refusal = call.Problem
	} else if call.Path == agentapi.ListOrdersPath && len(p.listed) < mostListings {
		p.listed = append(p.listed, call.Came)
	}
}

func (p *platform) close() {
	if p != nil {
		p.server.Close()
		p.api.Close()
	}
}

func (p *platform) addUser(user *User) {
	if p != nil {
		p.api.AddUser(user.User.User)
	}
}

func (p *platform) addOrder(order *simulator.Order) {
	if p != nil {
		p.api.AddOrder(order)
	}
}

// announce keeps an order in step with its genuine events, for receivers that confirm them through query-order.
func (p *platform) announce(event simulator.Event) {
	if p != nil && event.Order != nil {
		p.api.SetStatus(event.Order.No, event.Status)
	}
}

// forget keeps a user from the fixtures, which other scenarios share.
func (p *platform) forget(user *User) {
	if p != nil && user.scenario.session.Config.Fixtures == nil {
		p.api.Forget(user.AgentUserID)
	}
}
