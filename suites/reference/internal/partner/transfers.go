package partner

import (
	"crypto/rand"
	"encoding/json"
	"errors"
	"time"
)

const (
	firstChase   = 200 * time.Millisecond
	slowestChase = time.Minute
)

// newOrderNo is random, so it is unique across processes and restarts (R18).
func newOrderNo(_, _ string) string { return "T" + rand.Text()[:19] }

// startTransfer commits the order before it calls, since the webhook can come before the reply.
func (p *Partner) startTransfer(o *Order) error {
	o.Started = true
	if err := p.Store.Do(func(tx *Tx) error { return p.Open(tx, o) }); err != nil {
		return err
	}
	err := p.Submit(o)
	if errors.Is(err, ErrUserNotBound) {
		if _, bindErr := p.Call("bind", Params{"agentUserId": o.UserID}); bindErr == nil {
			err = p.Submit(o)
		}
	}
	p.Logger.Info("transfer started", "orderNo", o.No, "error", err)
	// Only here is a refusal a failure. When a resent call is refused, the first may still have gone through.
	if refused(err) {
		return p.Learn(o.No, Failed)
	}
	p.Go(func() { p.follow(o.No) })
	return nil
}

// submit is safe to repeat: the platform answers a known number with the original order (R19).
func (p *Partner) submit(o *Order) error {
	reply, err := p.Call("transfer", Params{
		"agentOrderNo": o.No, "agentUserId": o.UserID, "direction": o.Direction,
		"currency": o.Currency, "amount": o.Amount.String(), "environment": p.Environment,
	})
	if err != nil {
		return err
	}
	return p.Learn(o.No, reply.OrderStatus)
}

// follow chases a transfer, ever more slowly, until a reply or a webhook settles it.
func (p *Partner) follow(orderNo string) {
	for pause := firstChase; p.Sleep(pause); pause = min(pause*5/4, slowestChase) {
		o, err := p.Store.Order(orderNo)
		if err == nil {
			_, err = p.Store.User(o.UserID)
		}
		if errors.Is(err, ErrUnknownUser) || (err == nil && o.Status != Processing) {
			return
		}
		if err == nil {
			err = p.Chase(o)
		}
		if err != nil {
			p.Logger.Info("transfer still pending", "orderNo", orderNo, "error", err)
		}
	}
}

// chase resends the same number when the platform does not know it: the first call may yet arrive (R19).
func (p *Partner) chase(o *Order) error {
	status, err := p.Query(o)
	if errors.Is(err, ErrOrderNotFound) {
		return p.Submit(o)
	}
	if err != nil {
		return err
	}
	return p.Learn(o.No, status)
}

// learn takes the same transition as a webhook, so an order settles once however the result arrives (R20).
func (p *Partner) learn(orderNo string, status Status) error {
	return p.Store.Do(func(tx *Tx) error {
		o, err := tx.Order(orderNo)
		if err != nil {
			return err
		}
		return p.Transition(tx, o, status)
	})
}

// resumeTransfers follows the transfers that were pending when the last process ended.
func (p *Partner) resumeTransfers() error {
	if p.APIURL == "" {
		return nil
	}
	var list []byte
	if err := p.Store.View(func(tx *Tx) error {
		return tx.Row(`SELECT json_group_array(order_no) FROM orders WHERE started AND status = 'PROCESSING'`).Scan(&list)
	}); err != nil {
		return err
	}
	var pending []string
	if err := json.Unmarshal(list, &pending); err != nil {
		return err
	}
	for _, orderNo := range pending {
		p.Go(func() { p.follow(orderNo) })
	}
	return nil
}
