package observer

import (
	"context"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/engine/task"
	"github.com/hookcert/hookcert/internal/wording"
)

const (
	// Fences are spaced out, so that many stories share each one.
	fenceGap = 100 * time.Millisecond
	// mostFences bounds what fences add to a queue that is backed up.
	mostFences = 16
)

// Fences shares out fences: genuine events that show that the receiver has worked through what was sent before them.
// All who ask between two of them share the next, which need not wait for a slow one to end.
type Fences struct {
	ctx  context.Context
	send func() wording.Message

	mu       sync.Mutex
	next     *Fence
	active   bool
	running  sync.WaitGroup
	underWay chan struct{}
}

// Fence is one of them. Problem says what went wrong with it, if anything, once Done is closed.
type Fence struct {
	Done    chan struct{}
	Problem wording.Message
}

// NewFences takes the function that sends one fence and waits for its effect.
func NewFences(ctx context.Context, send func() wording.Message) *Fences {
	return &Fences{ctx: ctx, send: send, underWay: make(chan struct{}, mostFences)}
}

// Next returns a fence that is sent from now on.
func (f *Fences) Next() *Fence {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.next == nil {
		f.next = &Fence{Done: make(chan struct{})}
	}
	if !f.active {
		f.active = true
		f.running.Go(f.sendAll)
	}
	return f.next
}

// Idle says whether no fence is under way or due.
func (f *Fences) Idle() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.next == nil && len(f.underWay) == 0
}

// Wait waits until no fence is under way.
func (f *Fences) Wait() { f.running.Wait() }

func (f *Fences) sendAll() {
	for {
		f.underWay <- struct{}{}
		f.mu.Lock()
		current := f.next
		f.next, f.active = nil, current != nil
		f.mu.Unlock()
		if current == nil {
			<-f.underWay
			return
		}
		gap := fenceGap * time.Duration(1+len(f.underWay)) / 2
		f.running.Go(func() {
			current.Problem = f.send()
			close(current.Done)
			<-f.underWay
		})
		_ = task.Sleep(f.ctx, gap) // after a stop, each fence ends at once
	}
}
