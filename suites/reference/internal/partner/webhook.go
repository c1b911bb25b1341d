package partner

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"log/slog"
	"net/http"
	"strconv"
	"strings"
	"time"
)

const maxBody = 4 << 20

// Delivery is one request to the webhook. Each step fills in more of it.
type Delivery struct {
	Request                     *http.Request
	Timestamp, Nonce, Signature string
	Body                        []byte
	Fields                      Fields
	Event                       Event
}

func (p *Partner) serveWebhook(w http.ResponseWriter, r *http.Request) {
	d := &Delivery{
		Request:   r,
		Timestamp: r.Header.Get("X-Agent-Timestamp"),
		Nonce:     r.Header.Get("X-Agent-Nonce"),
		Signature: r.Header.Get("X-Agent-Signature"),
	}
	err := p.Read(d)
	if err == nil {
		err = p.Receive(d)
	}
	outcome := OutcomeOf(err)
	p.Log(d, outcome)
	p.Reply(w, d, outcome)
}

// read takes the whole body as bytes: the signature is over exactly these.
func read(d *Delivery) (err error) {
	if d.Body, err = io.ReadAll(io.LimitReader(d.Request.Body, maxBody+1)); err != nil {
		return Answer(http.StatusBadRequest, "body is incomplete")
	}
	if len(d.Body) > maxBody {
		return Answer(http.StatusRequestEntityTooLarge, "body is over %d bytes", maxBody)
	}
	return nil
}

// receive parses and stores nothing until the request is known to be the platform's (R1, R5).
func (p *Partner) receive(d *Delivery) error {
	if err := p.CheckSignature(d); err != nil {
		return err
	}
	if err := p.CheckTimestamp(d); err != nil {
		return err
	}
	if err := p.UseNonce(d); err != nil {
		return err
	}
	return p.KeepIfUnapplied(d, p.accept(d))
}

func (p *Partner) accept(d *Delivery) error {
	if err := p.Decode(d); err != nil {
		return err
	}
	if err := p.Parse(d); err != nil {
		return err
	}
	if err := p.CheckOwner(&d.Event); err != nil {
		return err
	}
	return p.Process(d)
}

// Sign returns the lowercase hex HMAC-SHA256 of text.
func Sign(secret, text string) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(text))
	return hex.EncodeToString(mac.Sum(nil))
}

// SignedText is what the platform signs. Nothing separates its parts.
func (d *Delivery) SignedText() string { return d.Timestamp + d.Nonce + string(d.Body) }

// checkSignature compares in constant time (R1, R2).
func (p *Partner) checkSignature(d *Delivery) error {
	if !hmac.Equal([]byte(strings.ToLower(d.Signature)), []byte(Sign(p.Secret, d.SignedText()))) {
		return ErrSignature
	}
	return nil
}

// checkTimestamp takes digits only (R3). With a loose parser, a letter moved here from
// the nonce would give a replay a valid signature and an unseen nonce.
func (p *Partner) checkTimestamp(d *Delivery) error {
	seconds, err := strconv.ParseUint(d.Timestamp, 10, 40)
	if err != nil || p.Now().Sub(time.Unix(int64(seconds), 0)).Abs() > p.Window {
		return ErrTimestamp
	}
	return nil
}

// useNonce lets the table's primary key pick one winner among requests that come together (R4).
func (p *Partner) useNonce(d *Delivery) error {
	if strings.TrimSpace(d.Nonce) == "" {
		return ErrNonce
	}
	// A timestamp may be a window ahead, and is then good for one more.
	expires := p.Now().Add(2 * p.Window).Unix()
	return p.Store.Do(func(tx *Tx) error {
		return tx.Change(ErrNonce, `INSERT OR IGNORE INTO nonces VALUES (?, ?)`, d.Nonce, expires)
	})
}

func (p *Partner) pruneNonces() {
	for p.Sleep(p.Window) {
		err := p.Store.Do(func(tx *Tx) error { return tx.Exec(`DELETE FROM nonces WHERE expires < ?`, p.Now().Unix()) })
		if err != nil {
			p.Logger.Warn("pruning nonces", "error", err)
		}
	}
}

// checkOwner comes before the key is claimed, since keys hold within one partner and environment (R12).
func (p *Partner) checkOwner(e *Event) error {
	if e.AgentCode != p.AgentCode || e.AgentID != p.AgentID || e.Environment != p.Environment {
		return ErrForeign
	}
	return nil
}

// KeepIfUnapplied stores a signed body that ended in a conflict, a refusal or an unknown event,
// for a person to look at (R9, R17). It returns result, unless storing fails.
func (p *Partner) KeepIfUnapplied(d *Delivery, result error) error {
	outcome, foreseen := errors.AsType[*Outcome](result)
	if !foreseen || (outcome.Acknowledged() && outcome != ErrUnknownEvent) {
		return result
	}
	if err := p.Store.Do(func(tx *Tx) error {
		return tx.Exec(`INSERT INTO unapplied VALUES (?, ?, ?)`, outcome.Result, d.Body, p.Now().Unix())
	}); err != nil {
		return err
	}
	return result
}

// log leaves out the headers, so no signature gets into the log (R17).
func (p *Partner) log(d *Delivery, outcome *Outcome) {
	attrs := []slog.Attr{slog.Int("status", outcome.Status), slog.String("result", outcome.Result)}
	if e := &d.Event; e.Name != "" {
		attrs = append(attrs, slog.String("event", e.Name), slog.String("key", p.Key(e)), slog.String("orderNo", e.OrderNo))
	}
	if outcome.Cause != nil {
		attrs = append(attrs, slog.Any("error", outcome.Cause))
	}
	p.Logger.LogAttrs(p.lifetime, slog.LevelInfo, "webhook", attrs...)
}

// reply explains itself to people. The platform reads only the status.
func reply(w http.ResponseWriter, _ *Delivery, outcome *Outcome) {
	writeJSON(w, outcome.Status, map[string]any{"success": outcome.Acknowledged(), "result": outcome.Result})
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // a caller that hung up will ask again
}
