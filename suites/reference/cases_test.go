package reference_test

import (
	"crypto/sha256"
	"fmt"
	"io"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"
	"time"

	"github.com/hookcert/hookcert/suites/reference"
)

// A behaviour is played with a new user, who has 100.00, and an OUT order of 10.00.
// It returns the statuses that it got, and want adds the user's balance/held/warnings.
type behaviour struct {
	name    string
	play    func(r *rig, o order) []int
	want    string
	exposes string // defects that end otherwise
}

func (b behaviour) outcome(r *rig) string {
	o := r.order(r.user(), "OUT", "10.00")
	return fmt.Sprint(b.play(r, o), " ", r.account(o.user))
}

func TestBehaviours(t *testing.T) {
	for _, b := range slices.Concat(requestBehaviours, eventBehaviours, historyBehaviours) {
		t.Run(b.name, func(t *testing.T) {
			r := start(t, reference.Options{})
			r.want("the outcome", b.outcome(r), b.want)
			for defect := range strings.FieldsSeq(b.exposes) {
				faulty := start(t, reference.Options{Defects: []string{defect}})
				for try := 1; b.outcome(faulty) == b.want; try++ { // a race may need another try
					if try == 100 {
						t.Errorf("%s makes no difference", defect)
						break
					}
				}
			}
		})
	}
}

func (r *rig) sendAll(bodies ...any) (statuses []int) {
	for _, body := range bodies {
		d, ok := body.(delivery)
		if !ok {
			d = fresh(body)
		}
		statuses = append(statuses, r.deliver(d))
	}
	return statuses
}

// race returns the statuses sorted.
func (r *rig) race(bodies ...any) []int {
	statuses := make([]int, len(bodies))
	var all sync.WaitGroup
	for i, body := range bodies {
		all.Go(func() { statuses[i] = r.sendAll(body)[0] })
	}
	all.Wait()
	return slices.Sorted(slices.Values(statuses))
}

const (
	applied   = "[200] 110.00/0.00/0"
	denied    = "[401] 100.00/0.00/0"
	malformed = "[400] 100.00/0.00/0"
	foreign   = "[422] 100.00/0.00/0"
)

// altered sends the order's SUCCESS with a change to the request.
func altered(change func(delivery) delivery) func(*rig, order) []int {
	return func(r *rig, o order) []int { return r.sendAll(change(fresh(o.event("SUCCESS")))) }
}

func signature(change func(right string) string) func(*rig, order) []int {
	return altered(func(d delivery) delivery { return d.signedAs(change(d.signature)) })
}

func signedOver(key string, text func(delivery) string) func(*rig, order) []int {
	return altered(func(d delivery) delivery { return d.signedAs(hmacHex(key, text(d))) })
}

func timestamp(value any) func(*rig, order) []int {
	return altered(func(d delivery) delivery { return d.at(value) })
}

func aged(seconds int64) func(*rig, order) []int {
	return altered(func(d delivery) delivery { return d.at(time.Now().Unix() - seconds) })
}

func field(name string, value any) func(*rig, order) []int {
	return func(r *rig, o order) []int { return r.sendAll(o.event("SUCCESS").with(name, value)) }
}

func respelled(old, replacement string) func(*rig, order) []int {
	return altered(func(d delivery) delivery { return fresh(strings.Replace(d.body, old, replacement, 1)) })
}

func reason(literal string) func(*rig, order) []int {
	return respelled(`"failReason":""`, `"failReason":"`+literal+`"`)
}

func onTheWire(change func(*http.Request)) func(*rig, order) []int {
	return func(r *rig, o order) []int {
		request := fresh(o.event("SUCCESS").with("failReason", "余额")).request()
		change(request)
		return []int{r.serve(request).Code}
	}
}

var requestBehaviours = []behaviour{
	{"spacing", respelled(",", ",\n "), applied, "verifies-compacted-body verifies-rebuilt-body"},
	{"final newline", respelled("}", "}\n"), applied, "verifies-trimmed-body"},
	{"escapes", reason(`\u4f59`), applied, "verifies-unescaped-body"},
	{"free text", reason(" <é😀> "), applied, "verifies-trimmed-values verifies-escaped-unicode verifies-escaped-html three-byte-utf8-column"},
	{"NUL and a lone surrogate", reason(`\u0000\ud83d`), applied, "nul-refused lone-surrogate-refused"},
	{"long text", reason(strings.Repeat("余", 6000)), applied, "short-reason-column reason-cut-inside-character"},
	{"awkward text", reason("it's 5% e\u0301"), applied, "apostrophe-breaks-sql percent-breaks-format verifies-normalized-body"},
	{"too large", reason(strings.Repeat("x", 4<<20)), "[413] 100.00/0.00/0", ""},
	{"extra field", field("extra", 1), applied, "unknown-fields-refused"},
	{"old ts", field("ts", 1), applied, "body-ts-checked"},
	{"byte by byte", onTheWire(func(q *http.Request) { q.Body = io.NopCloser(iotest.OneByteReader(q.Body)) }), applied, "single-read pieces-decoded-apart"},
	{"chunked", onTheWire(func(q *http.Request) { q.ContentLength = -1 }), applied, "length-required"},
	{"charset", onTheWire(func(q *http.Request) { q.Header.Set("Content-Type", "application/json; charset=utf-8") }), applied, "exact-content-type"},

	{"upper-case signature", signature(strings.ToUpper), applied, ""},
	{"no signature", onTheWire(func(q *http.Request) { q.Header.Del("X-Agent-Signature") }), denied, "signature-optional empty-signature-passes"},
	{"forged", altered(delivery.forged), denied, "no-signature-check signature-length-only missing-return"},
	{"first digit", signature(func(s string) string { return "x" + s[1:] }), denied, "compare-skips-first odd-signature-crashes"},
	{"last digit", signature(func(s string) string { return s[:63] + "x" }), denied, "compare-skips-last"},
	{"prefix", signature(func(s string) string { return s[:32] }), denied, "prefix-accepted"},
	{"junk after the signature", signature(func(s string) string { return s + "zz" }), denied, "junk-after-signature"},
	{"empty key", signedOver("", func(d delivery) string { return d.timestamp + d.nonce + d.body }), denied, "empty-key-accepted"},
	{"body alone", signedOver(secret, func(d delivery) string { return d.body }), denied, "body-only-signature-accepted"},
	{"separators", signedOver(secret, func(d delivery) string { return d.timestamp + "." + d.nonce + "." + d.body }), denied, "separators-accepted"},
	{"other order", signedOver(secret, func(d delivery) string { return d.nonce + d.timestamp + d.body }), denied, "any-order-accepted"},
	{"plain hash", altered(func(d delivery) delivery {
		return d.signedAs(fmt.Sprintf("%x", sha256.Sum256([]byte(d.timestamp+d.nonce+d.body))))
	}), denied, "plain-sha256-accepted"},
	{"blank added", altered(func(d delivery) delivery { d.body += " "; return d }), denied, "compacted-body-accepted"},
	{"forged and malformed", altered(func(delivery) delivery { return fresh("{").forged() }), denied, "parses-before-verifying"},
	{"another's signature", func(r *rig, o order) []int {
		first := fresh(warning(o.user))
		return r.sendAll(first, fresh(o.event("SUCCESS")).signedAs(first.signature))
	}, "[200 401] 100.00/0.00/1", "signature-cache"},
	{"forgeries around the genuine one", func(r *rig, o order) []int {
		d := fresh(o.event("SUCCESS"))
		return r.sendAll(d.forged(), d, d.forged(), d.body)
	}, "[401 200 401 200] 110.00/0.00/0", "key-before-signature nonce-before-signature dedupe-before-signature forgery-erases-record"},
	{"a burst of forgeries", func(r *rig, o order) []int {
		for range 20 {
			r.deliver(fresh(o.event("SUCCESS")).forged())
		}
		return r.sendAll(o.event("SUCCESS"))
	}, applied, "forgeries-lock-user forgeries-ban-sender two-refusals-block-order"},

	{"just inside, past", aged(280), applied, "window-too-narrow"},
	{"just inside, future", aged(-280), applied, "future-timestamp-refused"},
	{"stale", aged(320), denied, "no-timestamp-check old-timestamp-accepted window-too-wide"},
	{"future", aged(-320), denied, "future-timestamp-accepted"},
	{"zero", timestamp(0), denied, "zero-timestamp-passes"},
	{"empty timestamp", timestamp(""), denied, "timestamp-optional"},
	{"not a number", timestamp("now"), denied, "nan-timestamp-passes odd-timestamp-crashes"},
	{"milliseconds", altered(func(d delivery) delivery { return d.at(d.timestamp + "000") }), denied, "milliseconds-accepted"},

	{"blank nonce", altered(func(d delivery) delivery { return d.withNonce("") }), denied, "nonce-optional"},
	{"replays", func(r *rig, o order) []int {
		d := fresh(o.event("SUCCESS")).withNonce("a" + o.no)
		return r.sendAll(d, d, d.at(d.timestamp+"a").withNonce(o.no))
	}, "[200 401 401] 110.00/0.00/0", "no-nonce-check no-replay-protection loose-timestamp nonce-border-replay"},
	{"nonce reused much later", func(r *rig, o order) []int {
		first := fresh(warning(o.user))
		r.deliver(first)
		for range 100 {
			r.send(first.body)
		}
		return r.sendAll(fresh(o.event("SUCCESS")).withNonce(first.nonce).at(time.Now().Unix() + 1))
	}, "[401] 100.00/0.00/1", "nonce-per-timestamp nonce-per-body small-nonce-cache"},
	{"nonce reused at once", func(r *rig, o order) []int {
		return r.race(fresh(warning(o.user)).withNonce(o.no), fresh(warning(o.user)).withNonce(o.no))
	}, "[200 401] 100.00/0.00/1", "nonce-race"},
}
