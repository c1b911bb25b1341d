// Package platform serves the Agent API during a run, and has the partner's own code call it.
package platform

import (
	"context"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/engine/leftovers"
	"github.com/hookcert/hookcert/internal/engine/observer"
	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/loopback"
	"github.com/hookcert/hookcert/internal/wording"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/target"
)

// mostListings bounds the times of list-orders calls that are kept.
const mostListings = 4096

// API is the Agent API as it is served during a run. It sends no webhook: the stories do.
// The methods that every story calls do nothing on a nil API.
type API struct {
	*agentapi.Server

	run      *task.Run
	observer *observer.Observer
	starts   sync.WaitGroup
	// journalling is held while a user's starts are written down or struck out.
	journalling sync.Mutex
	// reached is closed by reach, once a call for an order has come.
	reached chan struct{}
	reach   func()
	// polled and polledWallet are set once the partner was seen to poll for that kind of order.
	polled, polledWallet atomic.Bool
	named                named
	// slowStarts is set once a start was seen to outlast the reply to its call.
	slowStarts atomic.Bool
	// heldUntil is when the latest call that hangs may have ended, in Unix nanoseconds; hanging counts those under way.
	heldUntil, hanging atomic.Int64

	mu sync.Mutex
	// listed is when list-orders was called, which is about no one user.
	listed []time.Time
	// refusal says what was wrong with the latest call that was refused.
	refusal wording.Message
	// stranger is the user of the latest order call that no start was waiting for.
	stranger string
	// asked holds the starts of each user, and astray says why there are no more.
	asked  map[string][]*Started
	astray wording.Message
	// met is set once a start has led to a call for its own user, which shows that both sides use the same ids.
	met bool
}

// Serve serves the API at the run's address. onCall sees every call that has ended.
func Serve(run *task.Run, o *observer.Observer, onCall func(*agentapi.Server, agentapi.Call)) (*API, error) {
	listener, err := loopback.Listen(run.Config.APIListen)
	if err != nil {
		return nil, err
	}
	a := &API{run: run, observer: o, asked: map[string][]*Started{}, reached: make(chan struct{})}
	a.reach = sync.OnceFunc(func() { close(a.reached) })
	a.Server = agentapi.New(agentapi.Options{
		Partner: run.Config.Partner, Secret: run.Config.Secret, Seed: run.Config.Seed, MaxHang: LongestHang(run.Config),
		OnCall: func(call agentapi.Call) {
			a.remember(call)
			onCall(a.Server, call)
			if call.MakesOrder() {
				a.strikeStarts(call.AgentUserID)
			}
		},
	})
	go func() { _ = a.Serve(listener) }() // it ends with Close
	return a, nil
}

// LongestHang is how long a call is left hanging for a partner that does not give up.
func LongestHang(config target.Config) time.Duration {
	return max(agentapi.MaxHang, min(4*config.Deadline, time.Minute)+time.Second)
}

// Reached is closed once a call for an order has come, which shows that the backend calls this address.
func (a *API) Reached() <-chan struct{} { return a.reached }

func (a *API) remember(call agentapi.Call) {
	if call.MakesOrder() {
		a.reach()
	}
	open := call.OrderStatus == simulator.Processing || call.OrderStatus == ""
	if call.IsQuery() && (open && !a.named.has(call.OrderNo, call.Came) || call.Path == agentapi.ListOrdersPath) {
		a.pollFlag(call.Path == agentapi.WalletStatusPath).Store(true)
	}
	if call.Fault != nil && call.Fault.Call == agentapi.Hang {
		a.hanging.Add(-1)
		a.heldUntil.Store(time.Now().UnixNano())
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	if call.Fault != nil {
		a.met = true
	} else if call.MakesOrder() {
		a.stranger = call.AgentUserID
	}
	if call.Problem != "" && call.Code != agentapi.OrderNotFound {
		a.refusal = call.Refusal()
	} else if call.Path == agentapi.ListOrdersPath && len(a.listed) < mostListings {
		a.listed = append(a.listed, call.Came)
	}
}

// Polled says whether the partner was seen to ask about a wallet order, or another, of whose result it had no word.
func (a *API) Polled(wallet bool) bool { return a.pollFlag(wallet).Load() }

func (a *API) pollFlag(wallet bool) *atomic.Bool {
	if wallet {
		return &a.polledWallet
	}
	return &a.polled
}

// Listings returns the times at which list-orders was called.
func (a *API) Listings() []time.Time {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Clone(a.listed)
}

// Listed says whether list-orders was called between two times.
func (a *API) Listed(after, before time.Time) bool {
	return slices.ContainsFunc(a.Listings(), func(at time.Time) bool { return at.After(after) && at.Before(before) })
}

// Close ends the calls that are held, and waits for the starts. The run must have ended.
func (a *API) Close() {
	if a != nil {
		a.Server.Close()
		a.starts.Wait()
	}
}

// AddUser binds a user.
func (a *API) AddUser(user simulator.User) {
	if a != nil {
		a.Server.AddUser(user)
	}
}

// AddOrder stores an order as PROCESSING, unless the platform has it.
func (a *API) AddOrder(order *simulator.Order) {
	if a != nil {
		a.Server.AddOrder(order)
	}
}

// AddWalletOrder is AddOrder for a wallet transfer.
func (a *API) AddWalletOrder(order *simulator.Order) {
	if a != nil {
		a.Server.AddWalletOrder(order)
	}
}

// Announce keeps an order in step with its genuine events, for receivers that confirm them through query-order.
func (a *API) Announce(event simulator.Event) {
	if a != nil && event.Order != nil {
		a.SetResult(event.Order.No, event.Status, event.Text("failReason"))
	}
}

// Forget drops a user.
func (a *API) Forget(agentUserID string) {
	if a != nil {
		a.Server.Forget(agentUserID)
		a.mu.Lock()
		defer a.mu.Unlock()
		delete(a.asked, agentUserID)
		a.run.Journal.Done(leftovers.Start, agentUserID)
	}
}

// Order returns a user's order as the platform has it. Its Order is nil if there is none.
func (a *API) Order(agentUserID, orderNo string) agentapi.OrderState {
	for _, state := range a.Orders(agentUserID) {
		if state.Order.No == orderNo {
			return state
		}
	}
	return agentapi.OrderState{}
}

// Await waits until the calls about the user satisfy done or the limit has passed, and says which it was.
func (a *API) Await(t *task.Task, agentUserID string, limit time.Duration, done func([]agentapi.Call) bool) bool {
	ctx, cancel := context.WithTimeout(t.Context(), limit)
	defer cancel()
	defer time.AfterFunc(task.SlowestPoll, t.Yield).Stop()
	for {
		changed := a.Changed(agentUserID)
		if done(a.Calls(agentUserID)) {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			t.StopOn(t.Context().Err())
			return done(a.Calls(agentUserID))
		}
	}
}
