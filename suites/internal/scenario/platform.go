package scenario

import (
	"net"
	"net/http"
	"time"

	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/simulator/agentapi"
)

// platform is the Agent API as it is served during a run. A nil platform does nothing.
type platform struct {
	api    *agentapi.Server
	server *http.Server
}

// serveAPI starts the Agent API, if the user asked for it.
func (s *Scenario) serveAPI() {
	config := s.session.Config
	if config.APIListen == "" {
		return
	}
	listener, err := net.Listen("tcp", config.APIListen)
	if err != nil {
		s.GiveUp("the Agent API cannot be served (%s). Stop what uses that address, or choose another with --api-listen", s.session.Clean(err))
	}
	p := &platform{api: agentapi.New(agentapi.Options{Partner: config.Partner, Secret: config.Secret, Seed: config.Seed})}
	p.server = &http.Server{Handler: p.api, ReadTimeout: time.Minute}
	go func() { _ = p.server.Serve(listener) }() // it ends with close
	s.session.platform = p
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
