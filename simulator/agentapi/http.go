package agentapi

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"io"
	"net/http"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/hookcert/hookcert/simulator"
)

const maxProblem = 600

var routes = map[string]func(*Server, *exchange) reply{
	TransferPath:                   (*Server).transfer,
	TransferAllOutPath:             (*Server).transfer,
	ReversePath:                    (*Server).reverse,
	QueryOrderPath:                 (*Server).queryOrder,
	ListOrdersPath:                 (*Server).listOrders,
	"/v1/agent/bind":               (*Server).bind,
	"/v1/agent/create-entry-url":   (*Server).createEntryURL,
	"/v1/agent/create-embed-token": (*Server).createEmbedToken,
	"/v1/agent/query-account":      (*Server).queryAccount,
	"/v1/agent/query-user-assets":  (*Server).queryUserAssets,
}

// ServeHTTP serves one call.
func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	x := &exchange{call: &Call{Came: s.now(), Path: r.URL.Path}}
	// A body that was cut short is refused as not being JSON.
	body, _ := io.ReadAll(io.LimitReader(r.Body, MaxBody+1))
	status, answer := s.decide(x, r.Method, body)

	if x.fault.Webhook == BeforeReply && len(x.events) > 0 {
		select {
		case <-s.notify(x.events):
		case <-time.After(earlyWebhookWait):
		}
	}
	switch x.fault.Call {
	case Hang:
		select {
		case <-r.Context().Done():
		case <-s.ctx.Done():
		case <-time.After(MaxHang):
		}
		status = 0
	case Drop, Lose:
		status = 0
	case Unavailable:
		x.code, x.status, answer = ServiceUnavailable, "", reply{"code": ServiceUnavailable, "message": "service unavailable"}
	case ServerError:
		status, x.status, answer = http.StatusInternalServerError, "", nil
	}

	// The record is complete before the caller can act on the answer.
	call := s.finish(x, status)
	if status != 0 {
		write(w, status, answer)
	} else if conn, _, err := http.NewResponseController(w).Hijack(); err == nil {
		conn.Close()
	} else {
		defer panic(http.ErrAbortHandler)
	}
	if s.options.OnCall != nil {
		s.options.OnCall(call)
	}
	if x.fault.Webhook == AfterReply {
		s.notify(x.events)
	}
}

// decide commits whatever the call does, and returns the answer that it gets unless a fault intervenes.
func (s *Server) decide(x *exchange, method string, body []byte) (status int, answer reply) {
	var malformed error
	x.fields, malformed = parseFields(body)
	s.describe(x, body)

	s.mu.Lock()
	defer s.mu.Unlock()
	s.callCount++
	status = http.StatusOK
	switch route := routes[x.call.Path]; {
	case x.call.Path == "/version" && method == http.MethodGet:
		return status, reply{"service": "hookcert", "version": "simulated", "goVersion": runtime.Version(), "commit": "", "date": ""}
	case route == nil:
		status = http.StatusNotFound
		x.refuse(http.StatusNotFound, "hookcert does not serve %s %s. The base URL has no path and no final slash; "+
			"funding-wallet, exchange-rate and perpetual calls are out of scope", method, x.call.Path)
	case method != http.MethodPost:
		status = http.StatusMethodNotAllowed
		x.refuse(http.StatusMethodNotAllowed, "%s takes POST, not %s", x.call.Path, method)
	case malformed != nil:
		x.refuse(ParameterInvalid, "%v", malformed)
	default:
		if s.authenticate(x); !x.refused() {
			answer = route(s, x)
		}
	}
	s.attribute(x)
	if x.refused() {
		x.call.Problem = s.redactor.Clean(x.problem, maxProblem)
		return status, reply{"code": x.code, "message": x.call.Problem}
	}
	answer["code"], answer["message"] = OK, "success"
	return status, answer
}

// describe records what the call says, whether or not it is valid.
func (s *Server) describe(x *exchange, body []byte) {
	kept := func(name string) string {
		text := x.text(name)
		return strings.Clone(text[:min(len(text), maxName)])
	}
	c := x.call
	c.OrderNo = cmp.Or(kept("agentOrderNo"), kept("reverseOrderNo"), kept("orderNo"))
	c.AgentUserID, c.Direction, c.Amount = kept("agentUserId"), simulator.Direction(kept("direction")), kept("amount")
	c.Environment, c.Nonce, c.Sign = kept("environment"), kept("nonce"), kept("sign")
	c.Timestamp, _ = strconv.ParseInt(x.text("timestamp"), 10, 64)
	c.BodyHash = sha256.Sum256(body)
	if x.fields != nil {
		c.RightSign = Sign(s.options.Secret, x.signedText())
	}
	if c.Path == TransferAllOutPath {
		c.Direction = simulator.Out
	}
}

// attribute files the call under the user that it names or, failing that, the owner of its order.
func (s *Server) attribute(x *exchange) {
	u := cmp.Or(s.users[x.text("agentUserId")], s.platformUsers[x.text("platformUserId")])
	if o := cmp.Or(s.orders[x.text("origOrderNo")], s.orders[x.call.OrderNo]); u == nil && o != nil {
		u = o.owner
	}
	if u = cmp.Or(u, s.lost[x.call.OrderNo]); u == nil {
		return
	}
	x.call.AgentUserID = u.AgentUserID
	if len(u.calls) < maxCalls {
		u.calls = append(u.calls, x.call)
		// A later query for a refused number is about this user too.
		if x.call.IsTransfer() && x.call.OrderNo != "" && s.orders[x.call.OrderNo] == nil {
			s.lost[x.call.OrderNo], u.lost = u, append(u.lost, x.call.OrderNo)
		}
	}
}

func (s *Server) finish(x *exchange, status int) Call {
	s.mu.Lock()
	defer s.mu.Unlock()
	x.call.Ended, x.call.HTTPStatus = s.now(), status
	if status != 0 {
		x.call.Code, x.call.OrderStatus = x.code, x.status
	}
	return *x.call
}

func write(w http.ResponseWriter, status int, answer reply) {
	body, contentType := []byte(http.StatusText(status)), "text/plain; charset=utf-8"
	if answer != nil {
		body, _ = json.Marshal(answer) // it holds only strings, numbers and booleans
		contentType = "application/json"
	}
	w.Header().Set("Content-Type", contentType)
	w.Header().Set("Content-Length", strconv.Itoa(len(body)))
	// HTTP clients resend by themselves when a reused connection drops, which would hide a fault.
	w.Header().Set("Connection", "close")
	w.WriteHeader(status)
	_, _ = w.Write(body)
	_ = http.NewResponseController(w).Flush()
}
