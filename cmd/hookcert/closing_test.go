package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/onsi/gomega"
	"github.com/tidwall/gjson"

	"github.com/hookcert/hookcert/internal/agentapi"
	"github.com/hookcert/hookcert/internal/freeport"
	"github.com/hookcert/hookcert/reports"
	"github.com/hookcert/hookcert/simulator"
	"github.com/hookcert/hookcert/suites/reference"
)

// watchedPartner is a reference partner whose orders can be looked at from outside the run.
type watchedPartner struct {
	url, api string
	partner  http.Handler
	orders   sync.Map
}

func serveWatched(t *testing.T, options reference.Options, before front) *watchedPartner {
	p := &watchedPartner{api: freeport.Address()}
	if options.Secret = receiverSecret; options.APIURL == "" {
		options.APIURL = "http://" + p.api
	}
	partner, err := reference.New(options)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { partner.Close() })
	p.partner = partner
	noting := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodPost || !strings.HasPrefix(r.URL.Path, "/probe/") {
			partner.ServeHTTP(w, r)
			return
		}
		var made struct{ OrderNo string }
		_ = json.Unmarshal(bodyOf(r), &made)
		reply := httptest.NewRecorder()
		partner.ServeHTTP(reply, r)
		_ = json.Unmarshal(reply.Body.Bytes(), &made)
		if made.OrderNo != "" && reply.Code == http.StatusOK {
			p.orders.Store(made.OrderNo, true)
		}
		w.WriteHeader(reply.Code)
		_, _ = w.Write(reply.Body.Bytes())
	})
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if before == nil {
			noting(w, r)
		} else {
			before(w, r, noting)
		}
	}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

// pending lists the orders that are not final, and counts all.
func (p *watchedPartner) pending() (open []string, all int) {
	for no := range p.orders.Range {
		request, reply := httptest.NewRequest(http.MethodGet, "/probe/orders/"+no.(string), nil), httptest.NewRecorder()
		request.RemoteAddr = "127.0.0.1:1"
		p.partner.ServeHTTP(reply, request)
		if body := reply.Body.String(); reply.Code != http.StatusOK || strings.Contains(body, "PROCESSING") || strings.Contains(body, "DEAD") {
			open = append(open, no.(string))
		}
		all++
	}
	return open, all
}

func (p *watchedPartner) expectNonePending(t *testing.T, output string) {
	t.Helper()
	open, all := p.pending()
	NewWithT(t).Expect(all).To(BeNumerically(">", 1), output)
	NewWithT(t).Expect(open).To(BeEmpty(), output)
	NewWithT(t).Expect(output).NotTo(ContainSubstring("could not be closed"))
}

// Such an order has no webhook, and this backend never sends its call again.
func TestAWalletOrderThatNeverArrivedIsClosed(t *testing.T) {
	t.Parallel()
	p := serveWatched(t, reference.Options{Variations: []string{"polls"}}, nil)
	r := runAt(t, p.url, "certify", "--only", "transfer.wallet-unknown", "--api-listen", p.api, "--settle", "500ms")
	NewWithT(t).Expect(r.status).NotTo(Equal(exitFail), r.output)
	p.expectNonePending(t, r.output)
}

func TestAnOrderIsClosedWhoseFailedKeyARefusedEventHasUsedUp(t *testing.T) {
	t.Parallel()
	var refused sync.Map
	p := serveWatched(t, reference.Options{}, func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		key := gjson.GetBytes(bodyOf(r), "[orderId,targetStatus]").Raw
		if _, used := refused.Load(key); used {
			w.WriteHeader(http.StatusConflict)
			return
		}
		reply := httptest.NewRecorder()
		partner.ServeHTTP(reply, r)
		if reply.Code == http.StatusUnprocessableEntity && r.URL.Path == "/webhook" {
			refused.Store(key, true)
		}
		w.WriteHeader(reply.Code)
		_, _ = w.Write(reply.Body.Bytes())
	})
	r := runAt(t, p.url, "certify", "--only", "ownership.amount", "--settle", "500ms")
	NewWithT(t).Expect(r.status).To(Equal(exitPass), r.output)
	p.expectNonePending(t, r.output)
}

func TestEveryCommandClosesItsOrders(t *testing.T) {
	t.Parallel()
	for _, args := range [][]string{
		{"certify", "--only", "signature.wrong-secret,money.bystander,order.dead*,transfer.refused,transfer.late-commit"},
		{"fuzz", "--duration", "500ms", "--max-users", "40"},
		{"load", "--duration", "200ms", "--max-users", "20"},
	} {
		t.Run(args[0], func(t *testing.T) {
			t.Parallel()
			p := serveWatched(t, reference.Options{}, nil)
			r := runAt(t, p.url, args[0], append(args[1:], "--api-listen", p.api, "--settle", "2s")...)
			NewWithT(t).Expect(r.status).NotTo(Equal(exitFail), r.output)
			p.expectNonePending(t, r.output)
		})
	}
}

func TestAResultThatCameDuringItsCallClosesTheOrderWithNoReadOrder(t *testing.T) {
	t.Parallel()
	p := serveWatched(t, reference.Options{}, nil)
	mapping := strings.ReplaceAll(`probe:
  create-user:
    post: URL/probe/users
    json: {agentUserId: "{agentUserId}", platformUserId: "{platformUserId}", balance: "{balance}"}
  read-user: {get: "URL/probe/users/{agentUserId}"}
  start-transfer:
    post: URL/probe/transfers
    json: {agentUserId: "{agentUserId}", amount: "{amount}", currency: USDT, direction: "{direction}"}
`, "URL", p.url)
	cmd := commandAt(t, p.url, "certify", "--only", "transfer.webhook-before-reply", "--api-listen", p.api)
	cmd.Args = slices.DeleteFunc(cmd.Args, func(arg string) bool { return strings.HasSuffix(arg, "probe") })
	NewWithT(t).Expect(os.WriteFile(filepath.Join(cmd.Dir, "hookcert.yaml"), []byte(mapping), 0o600)).To(Succeed())
	output, _ := cmd.CombinedOutput()
	r := ranBy(t, cmd, string(output))
	r.expectAllPassed(t)
	p.expectNonePending(t, r.output)
}

func TestAnOrderThatCannotBeClosedIsNamedAndChangesNoVerdict(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	p := serveWatched(t, reference.Options{}, onWebhook(func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		if bytes.Contains(bodyOf(r), []byte(`"FAILED"`)) {
			w.WriteHeader(http.StatusOK)
		} else {
			partner.ServeHTTP(w, r)
		}
	}))
	r := runAt(t, p.url, "certify", "--only", "signature.wrong-secret")
	r.expectAllPassed(t)
	open, _ := p.pending()
	g.Expect(open).NotTo(BeEmpty())
	g.Expect(r.Created.Pending).To(ConsistOf(open))
	g.Expect(r.output).To(ContainSubstring(open[0]))
}

func TestClosingTakesTheReceiversOwn503ForARefusal(t *testing.T) {
	t.Parallel()
	var refused atomic.Int64
	p := serveWatched(t, reference.Options{}, onWebhook(func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		if bytes.Contains(bodyOf(r), []byte(`"FAILED"`)) {
			refused.Add(1)
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			partner.ServeHTTP(w, r)
		}
	}))
	g, r := NewWithT(t), runAt(t, p.url, "certify", "--only", "signature.wrong-secret")
	r.expectAllPassed(t)
	open, _ := p.pending()
	g.Expect(r.Created.Pending).To(And(Not(BeEmpty()), ConsistOf(open)))
	// Each order gets four tries. Each takes three more requests, to see whose answer it is.
	g.Expect(refused.Load()).To(BeNumerically("<=", 16*len(open)))
}

func TestAnOrderIsClosedWhoseLongEventIsRefusedLikeAForgery(t *testing.T) {
	t.Parallel()
	p := serveWatched(t, reference.Options{Defects: []string{"single-read"}}, nil)
	r := runAt(t, p.url, "certify", "--only", "delivery.long-reason,delivery.split-write", "--deadline", "4s")
	g := NewWithT(t)
	g.Expect(r.with(reports.Fail)).To(HaveKey("delivery.split-write"), r.output)
	open, _ := p.pending()
	g.Expect(open).To(BeEmpty(), r.output)
}

func TestAnOrderIsClosedWhoseOddEventIsRefusedSlowly(t *testing.T) {
	t.Parallel()
	p := serveWatched(t, reference.Options{}, func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		if r.ContentLength < 10_000 {
			partner.ServeHTTP(w, r)
			return
		}
		time.Sleep(600 * time.Millisecond)
		w.WriteHeader(http.StatusRequestEntityTooLarge)
	})
	r := runAt(t, p.url, "certify", "--only", "delivery.long-reason", "--deadline", "500ms")
	p.expectNonePending(t, r.output)
}

// interrupted starts a run that waits for long, and interrupts it once it has made its orders.
func interrupted(t *testing.T, p *watchedPartner) (*exec.Cmd, *bytes.Buffer) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send Ctrl-C to one process")
	}
	g, output := NewWithT(t), new(bytes.Buffer)
	cmd := commandAt(t, p.url, "certify", "--only", "signature", "--settle", "5m", "--deadline", "10m")
	cmd.Stdout, cmd.Stderr = output, output
	g.Expect(cmd.Start()).To(Succeed())
	t.Cleanup(func() { _ = cmd.Process.Kill() })
	g.Eventually(func() []string { open, _ := p.pending(); return open }, time.Minute).Should(ContainElements(Not(BeEmpty()), Not(BeEmpty()), Not(BeEmpty()), Not(BeEmpty())))
	g.Expect(cmd.Process.Signal(os.Interrupt)).To(Succeed())
	return cmd, output
}

func TestCtrlCClosesTheOrders(t *testing.T) {
	t.Parallel()
	p := serveWatched(t, reference.Options{}, nil)
	cmd, output := interrupted(t, p)
	NewWithT(t).Expect(cmd.Wait()).To(MatchError("exit status 3"))
	p.expectNonePending(t, output.String())
}

func TestASecondCtrlCSkipsTheClosing(t *testing.T) {
	t.Parallel()
	var closing atomic.Bool
	g := NewWithT(t)
	p := serveWatched(t, reference.Options{}, onWebhook(func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		if bytes.Contains(bodyOf(r), []byte(`"FAILED"`)) && rightlySigned(r) {
			closing.Store(true)
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			partner.ServeHTTP(w, r)
		}
	}))
	cmd, output := interrupted(t, p)
	g.Eventually(closing.Load, time.Minute).Should(BeTrue())
	g.Expect(cmd.Process.Signal(os.Interrupt)).To(Succeed())
	g.Expect(cmd.Wait()).To(MatchError("exit status 3"))
	open, _ := p.pending()
	g.Expect(ranBy(t, cmd, output.String()).Created.Pending).To(ContainElements(open))
}

func TestOnlyOneStartGoesToAnotherPlatform(t *testing.T) {
	t.Parallel()
	g := NewWithT(t)
	var mu sync.Mutex
	var calls []agentapi.Call
	other := agentapi.New(agentapi.Options{
		Partner: simulator.Partner{Code: "DEMO", ID: 16}, Secret: receiverSecret, BindOnSight: true,
		OnCall: func(call agentapi.Call) { mu.Lock(); defer mu.Unlock(); calls = append(calls, call) },
	})
	server := httptest.NewServer(other)
	defer server.Close()
	// Another part of the backend has the right address, which says nothing about where the starts go.
	var p *watchedPartner
	p = serveWatched(t, reference.Options{APIURL: server.URL}, func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		if reply, err := http.Get("http://" + p.api + "/version"); err == nil {
			reply.Body.Close()
		}
		partner.ServeHTTP(w, r)
	})
	r := runAt(t, p.url, "certify", "--only", "transfer", "--api-listen", p.api, "--deadline", "3s")
	g.Expect(r.status).To(Equal(exitInconclusive), r.output)
	mu.Lock()
	defer mu.Unlock()
	calls = slices.DeleteFunc(calls, func(c agentapi.Call) bool { return !c.MakesOrder() })
	g.Expect(calls).To(ConsistOf(HaveField("Path", agentapi.TransferPath)))
	g.Expect(r.Findings[0].Title + r.Findings[0].Fix).To(ContainSubstring(calls[0].AgentUserID + " may have gone to the platform"))
}

func TestACreateOrderThatCallsTheAPIStopsTheRun(t *testing.T) {
	t.Parallel()
	p := serveWatched(t, reference.Options{}, func(w http.ResponseWriter, r *http.Request, partner http.Handler) {
		if r.URL.Path == "/probe/orders" {
			r.URL.Path = "/probe/transfers"
		}
		partner.ServeHTTP(w, r)
	})
	r := runAt(t, p.url, "certify", "--api-listen", p.api)
	NewWithT(t).Expect(r.status).To(Equal(exitInconclusive), r.output)
	NewWithT(t).Expect(r.with("fail")).To(BeEmpty())
	NewWithT(t).Expect(r.Stopped).To(ContainSubstring("remove create-order"))
}

func TestAnOrderIsClosedAfterAQueueHasStoredABadEventUnderItsKey(t *testing.T) {
	t.Parallel()
	p := serveWatched(t, reference.Options{Variations: []string{"uneven-queue"}}, nil)
	r := runAt(t, p.url, "certify", "--only", "ownership", "--settle", "2s")
	NewWithT(t).Expect(r.status).To(Equal(exitPass), r.output)
	p.expectNonePending(t, r.output)
}
