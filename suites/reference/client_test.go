package reference_test

import (
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/hookcert/hookcert/suites/reference"
)

const secret = "a-secret-for-the-partner-tests"

var lastID atomic.Int64

type object = map[string]any

func hmacHex(key, text string) string {
	mac := hmac.New(sha256.New, []byte(key))
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil))
}

// rig plays the platform against one partner, with no code from the simulator.
type rig struct {
	testing.TB
	handler http.Handler
	partner *reference.Partner
}

func start(t testing.TB, options reference.Options) *rig {
	t.Helper()
	options.Secret = secret
	partner, err := reference.New(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := partner.Close(); err != nil {
			t.Error(err)
		}
	})
	return &rig{t, partner, partner}
}

func (r *rig) serve(request *http.Request) *httptest.ResponseRecorder {
	recorder := httptest.NewRecorder()
	r.handler.ServeHTTP(recorder, request)
	return recorder
}

func encode(value any) string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value)
	return strings.TrimSpace(text.String())
}

func (r *rig) call(method, path string, body object) (int, object) {
	response := r.serve(httptest.NewRequest(method, path, strings.NewReader(encode(body))))
	var reply object
	_ = json.Unmarshal(response.Body.Bytes(), &reply)
	return response.Code, reply
}

func (r *rig) must(method, path string, body object) object {
	r.Helper()
	status, reply := r.call(method, path, body)
	if status != http.StatusOK {
		r.Fatalf("%s %s: %d %v", method, path, status, reply)
	}
	return reply
}

// user creates a user with a balance of 100.00.
func (r *rig) user() string {
	r.Helper()
	id := fmt.Sprint("u", lastID.Add(1))
	return r.must("POST", "/probe/users", object{"agentUserId": id, "platformUserId": "1000000001", "balance": "100"})["agentUserId"].(string)
}

// account returns "balance/held/warnings".
func (r *rig) account(user string) string {
	r.Helper()
	reply := r.must("GET", "/probe/users/"+user, nil)
	return fmt.Sprintf("%v/%v/%v", reply["balance"], reply["held"], reply["warnings"])
}

func (r *rig) eventually(what string, want any, got func() any) {
	r.Helper()
	for deadline := time.Now().Add(20 * time.Second); got() != want; time.Sleep(2 * time.Millisecond) {
		if time.Now().After(deadline) {
			r.Fatalf("%s is %v, want %v", what, got(), want)
		}
	}
}

func (r *rig) wantBalance(user, want string) {
	r.Helper()
	r.eventually("balance", want, func() any { return r.must("GET", "/probe/users/"+user, nil)["balance"] })
}

func (r *rig) want(what string, got, want any) {
	r.Helper()
	if got != want {
		r.Errorf("%s is %v, want %v", what, got, want)
	}
}

type order struct {
	id                                    int64
	no, user, direction, mode, amount, of string
}

func (r *rig) create(o order) order {
	r.Helper()
	o.id = lastID.Add(1)
	body := object{"kind": "transfer", "orderNo": fmt.Sprint("o", o.id), "agentUserId": o.user, "direction": o.direction, "currency": "USDT", "transferMode": o.mode}
	if o.mode != "ALL_OUT" {
		body["amount"] = o.amount
	}
	if o.of != "" {
		body["kind"], body["origOrderNo"] = "reverse", o.of
	}
	o.no = r.must("POST", "/probe/orders", body)["orderNo"].(string)
	return o
}

func (r *rig) order(user, direction, amount string) order {
	r.Helper()
	return r.create(order{user: user, direction: direction, mode: "FIXED_AMOUNT", amount: amount})
}

func (r *rig) reverse(o order) order {
	r.Helper()
	o.of = o.no
	return r.create(o)
}

func (r *rig) status(o order) any { return r.must("GET", "/probe/orders/"+o.no, nil)["status"] }

// event is a body whose fields are written in the platform's order.
type event object

var wireOrder = strings.Fields(`environment event orderType orderId orderNo targetStatus agentId agentCode currency amount
	direction transferMode agentUserId platformUserId rejectCode rejectMessage failReason completedAt ts
	notificationId eventType episode stateVersion extra`)

func (e event) String() string {
	var members []string
	for _, name := range wireOrder {
		if value, ok := e[name]; ok {
			members = append(members, encode(name)+":"+encode(value))
		}
	}
	return "{" + strings.Join(members, ",") + "}"
}

// with changes a field; nil removes it.
func (e event) with(name string, value any) event {
	changed := maps.Clone(e)
	if changed[name] = value; value == nil {
		delete(changed, name)
	}
	return changed
}

var began = time.Now()

func (o order) event(status string) event {
	name := "transfer.completed"
	if status == "DEAD" {
		name = "transfer.dead"
	} else if o.of != "" {
		name = "reverse.completed"
	}
	return event{
		"environment": "SIMULATED", "event": name, "orderType": "transfer", "orderId": o.id, "orderNo": o.no,
		"targetStatus": status, "agentId": 16, "agentCode": "DEMO", "currency": "USDT", "amount": o.amount,
		"direction": o.direction, "transferMode": o.mode, "agentUserId": o.user, "platformUserId": "1000000001",
		"rejectCode": 0, "rejectMessage": "", "failReason": "", "completedAt": began.UTC().Format(time.RFC3339), "ts": began.Unix(),
	}
}

func warning(user string) event {
	return event{
		"event": "liquidation.warning", "notificationId": fmt.Sprint(lastID.Add(1)), "eventType": "FIRST", "episode": "1",
		"stateVersion": "1", "environment": "SIMULATED", "agentId": "16", "agentCode": "DEMO", "agentUserId": user,
	}
}

type delivery struct{ timestamp, nonce, signature, body string }

func fresh(body any) delivery {
	return delivery{timestamp: fmt.Sprint(time.Now().Unix()), nonce: rand.Text(), body: fmt.Sprint(body)}.signed()
}

func (d delivery) signed() delivery { return d.signedAs(hmacHex(secret, d.timestamp+d.nonce+d.body)) }

func (d delivery) signedAs(signature string) delivery { d.signature = signature; return d }

func (d delivery) at(timestamp any) delivery { d.timestamp = fmt.Sprint(timestamp); return d.signed() }

func (d delivery) withNonce(nonce string) delivery { d.nonce = nonce; return d.signed() }

func (d delivery) forged() delivery { return d.signedAs(hmacHex("other", d.body)) }

func (d delivery) request() *http.Request {
	request := httptest.NewRequest(http.MethodPost, "/webhook", strings.NewReader(d.body))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("X-Agent-Timestamp", d.timestamp)
	request.Header.Set("X-Agent-Nonce", d.nonce)
	request.Header.Set("X-Agent-Signature", d.signature)
	return request
}

func (r *rig) deliver(d delivery) int { return r.serve(d.request()).Code }

func (r *rig) send(body any) int { return r.deliver(fresh(body)) }
