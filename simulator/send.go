package simulator

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"sync"
	"time"

	"github.com/hookcert/hookcert/internal/sending"
)

const (
	splitPause = 40 * time.Millisecond
	// Only the status counts, so a body that dawdles is not waited for.
	bodyWait = 500 * time.Millisecond
)

// Send makes one attempt, and never a second.
func (e *Endpoint) Send(ctx context.Context, request Request) Reply {
	return e.exchange(ctx, request, nil)
}

// Race opens a connection for each request, holds back each one's last byte, and releases them together.
func (e *Endpoint) Race(ctx context.Context, requests []Request) []Reply {
	replies := make([]Reply, len(requests))
	gate := sending.GateOf(ctx)
	if gate == nil {
		gated, cancel := sending.WithGate(ctx, len(requests), time.Time{})
		defer cancel()
		gate = sending.GateOf(gated)
	}
	var done sync.WaitGroup
	for i, request := range requests {
		done.Go(func() {
			arrive := sync.OnceFunc(gate.Arrive)
			defer arrive()
			replies[i] = e.exchange(ctx, request, func() {
				arrive()
				<-gate.Open
			})
		})
	}
	done.Wait()
	return replies
}

// exchange calls beforeLastByte, if it is set, when all else is written.
func (e *Endpoint) exchange(ctx context.Context, request Request, beforeLastByte func()) (reply Reply) {
	reply.Sent = time.Now()
	conn, err := sending.Dial(ctx, e.Dial)
	if err != nil {
		return Reply{Sent: reply.Sent, Took: time.Since(reply.Sent), Err: err}
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })()
	reply.Connected = true

	parts := e.wire(request)
	if beforeLastByte != nil {
		last := parts[len(parts)-1]
		parts = append(parts[:len(parts)-1], last[:len(last)-1], last[len(last)-1:])
	}
	for i, part := range parts {
		if beforeLastByte != nil && i == len(parts)-1 {
			beforeLastByte()
		} else if i > 0 && request.Stall != nil {
			request.Stall()
		} else if i > 0 {
			time.Sleep(splitPause)
		}
		reply.Sent = time.Now()
		_ = conn.SetDeadline(reply.Sent.Add(e.timeout))
		// A receiver may answer and close before it has read everything, so its answer is still read.
		if _, err := conn.Write(part); err != nil {
			break
		}
	}
	if request.HangUp {
		reply.Err = errHungUp
		return reply
	}
	reply.read(conn)
	return reply
}

// Headers is Request.Headers with the endpoint's content type, unless the request has a special one.
func (e *Endpoint) Headers(request Request) [][2]string {
	if request.ContentType == plainContentType {
		request.ContentType = e.contentType
	}
	return request.Headers()
}

// wire returns the request's bytes, in the parts that are written with a pause between them.
func (e *Endpoint) wire(request Request) [][]byte {
	part := e.Head()
	for _, h := range e.Headers(request) {
		part = fmt.Appendf(part, "%s: %s\r\n", h[0], h[1])
	}
	cuts := request.SplitAt
	if request.Chunked {
		part = append(part, "Transfer-Encoding: chunked\r\n"...)
		if len(cuts) == 0 {
			cuts = []int{len(request.Body) / 2}
		}
	} else {
		part = fmt.Appendf(part, "Content-Length: %d\r\n", len(request.Body))
	}
	part = append(part, "Connection: close\r\n\r\n"...)

	frame := func(piece []byte) {
		if request.Chunked && len(piece) > 0 {
			part = fmt.Appendf(part, "%x\r\n%s\r\n", len(piece), piece)
		} else {
			part = append(part, piece...)
		}
	}
	var parts [][]byte
	from := 0
	for _, cut := range cuts {
		if cut < from || cut >= len(request.Body) {
			continue
		}
		frame(request.Body[from:cut])
		from = cut
		if len(request.SplitAt) > 0 {
			parts, part = append(parts, part), nil
		}
	}
	frame(request.Body[from:])
	if request.Chunked {
		part = append(part, "0\r\n\r\n"...)
	}
	return append(parts, part)
}

func (r *Reply) read(conn net.Conn) {
	limited := &io.LimitedReader{R: conn, N: sending.MaxReply}
	reader := bufio.NewReader(limited)
	// An HTTP/2 server opens with a frame, whose length begins with a zero byte, of the type SETTINGS or GOAWAY.
	start, err := reader.Peek(4)
	if err == nil && start[0] == 0 && (start[3] == 4 || start[3] == 7) {
		err = sending.ErrOnlyHTTP2
	}
	if err != nil {
		r.Took, r.Err = time.Since(r.Sent), err
		return
	}
	for {
		//nolint:bodyclose // closing would drain it; the connection is closed instead
		response, err := http.ReadResponse(reader, nil)
		r.Took = time.Since(r.Sent)
		if err != nil {
			if r.Err = err; limited.N == 0 {
				r.Err = fmt.Errorf("the reply's headers are larger than %d KiB", sending.MaxReply>>10)
			}
			return
		}
		if response.StatusCode < http.StatusOK {
			continue
		}
		r.Status, r.Header = response.StatusCode, response.Header
		limited.N = 2 * sending.MaxReply
		_ = conn.SetDeadline(time.Now().Add(bodyWait))
		body, _ := io.ReadAll(io.LimitReader(response.Body, sending.MaxReply))
		r.Body = bytes.Clone(body) // a run keeps every reply, and ReadAll leaves room to spare
		return
	}
}
