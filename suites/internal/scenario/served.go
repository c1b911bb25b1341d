package scenario

import "github.com/hookcert/hookcert/simulator/agentapi"

// ServedAPI is the Agent API that Greet began to serve, or nil.
func (s *Session) ServedAPI() *agentapi.Server {
	if s.platform == nil {
		return nil
	}
	return s.platform.api
}
