package partner

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
)

// process commits the duplicate record and the business change together, or neither (R11).
// It pays no heed to the request's context: a sender that hangs up changes nothing.
func (p *Partner) process(d *Delivery) error {
	return p.Store.Do(func(tx *Tx) error { return p.ClaimAndApply(tx, d) })
}

// ClaimAndApply is all that a delivery's transaction does.
func (p *Partner) ClaimAndApply(tx *Tx, d *Delivery) error {
	if err := p.Claim(tx, d); err != nil {
		return err
	}
	return p.Apply(tx, &d.Event)
}

// key is the same for every delivery of one notification (R8, R15).
func key(e *Event) string {
	if e.IsWarning() {
		return Warning + ":" + e.NotificationID
	}
	return fmt.Sprintf("%s:%d:%s", e.OrderType, e.OrderID, e.Status)
}

// fingerprint tells a repeat from a conflict. A warning under its other name is a repeat.
func fingerprint(d *Delivery) []byte {
	body := d.Body
	if d.Event.Name == OldWarning {
		body = bytes.Replace(body, []byte(OldWarning), []byte(Warning), 1)
	}
	sum := sha256.Sum256(body)
	return sum[:]
}

// claim inserts first and looks afterwards. The other way round, two deliveries at once could both pass (R8, R9).
func (p *Partner) claim(tx *Tx, d *Delivery) error {
	e := &d.Event
	key, hash := p.Key(e), p.Fingerprint(d)
	err := tx.Change(ErrDuplicate, `INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?, ?, ?)`,
		key, e.OrderNo, string(e.Status), hash, d.Body, p.Now().Unix())
	if !errors.Is(err, ErrDuplicate) {
		return err
	}
	var first []byte
	if err := tx.Row(`SELECT hash FROM events WHERE key = ?`, key).Scan(&first); err != nil {
		return err
	}
	if !bytes.Equal(first, hash) {
		return ErrConflict
	}
	return ErrDuplicate
}

// apply makes the business change of an event that is new.
func (p *Partner) apply(tx *Tx, e *Event) error {
	if e.IsWarning() {
		return p.Warn(tx, e)
	}
	order, err := tx.Order(e.OrderNo)
	if err != nil {
		return err
	}
	if err := p.Match(e, order); err != nil {
		return err
	}
	return p.Settle(tx, e, order)
}

// warn stands for telling the user. For an unknown user, the stored event is all that remains.
func warn(tx *Tx, e *Event) error {
	return tx.Exec(`UPDATE users SET warnings = warnings + 1 WHERE id = ?`, e.UserID)
}
