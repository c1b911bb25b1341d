package main

import (
	"context"
	"net/http"
	"net/http/httptest"
	"sync"
	"testing"

	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"github.com/hookcert/hookcert/suites/reference"
)

// lateOutbox takes the start with a chosen number, and sends its order only before the same user's next one.
type lateOutbox struct {
	mu           sync.Mutex
	starts, late int
	user         string
	kept         *http.Request
}

func (o *lateOutbox) serve(w http.ResponseWriter, r *http.Request, partner http.Handler) {
	if r.URL.Path != "/probe/transfers" {
		partner.ServeHTTP(w, r)
		return
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	user := gjson.GetBytes(bodyOf(r), "agentUserId").Str
	if o.starts++; o.starts == o.late {
		o.user, o.kept = user, r.WithContext(context.Background())
		_, _ = w.Write([]byte("{}"))
		return
	}
	if o.kept != nil && user == o.user {
		partner.ServeHTTP(httptest.NewRecorder(), o.kept)
		o.kept = nil
	}
	partner.ServeHTTP(w, r)
}

func TestAnOrderThatComesAfterTheDeadlineFailsNoCheck(t *testing.T) {
	t.Parallel()
	// The controls make fewer starts, so this one is the check's own.
	g, outbox := NewWithT(t), &lateOutbox{late: 25}
	p := serveWatched(t, reference.Options{Variations: []string{"no-create-order", "no-poller"}}, outbox.serve)

	r := runAt(t, p.url, "certify", "--only", "delivery.fifty-at-once", "--api-listen", p.api,
		"--settle", "300ms", "--deadline", "3s")

	g.Expect(r.status).To(Equal(exitPass), r.output)
	g.Expect(r.output).To(ContainSubstring("Checks: 1 passed"))
	g.Expect(outbox.user).NotTo(BeEmpty())
	g.Expect(outbox.kept).To(BeNil(), "the late order was never sent")
}
