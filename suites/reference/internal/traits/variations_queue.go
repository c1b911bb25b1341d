package traits

import (
	"cmp"
	"errors"
	"time"

	"github.com/hookcert/hookcert/suites/reference/internal/partner"
)

var queueVariations = []Trait{
	{"queue", "stores a durable job, answers 202 and applies it in the background", queues(0, 0)},
	{"slow-queue", "has a queue that backs up: 300 ms at best, and a pause after each job", queues(300*time.Millisecond, time.Millisecond)},
}

const jobsTable = `CREATE TABLE IF NOT EXISTS jobs (id INTEGER PRIMARY KEY, due INTEGER NOT NULL, body BLOB NOT NULL);
	CREATE INDEX IF NOT EXISTS due_jobs ON jobs (due);`

const (
	idlePause  = 5 * time.Millisecond
	retryPause = 100 * time.Millisecond
)

// queues commits the duplicate record together with a job (R11).
func queues(delay, pause time.Duration) func(*receiver) {
	return func(p *receiver) {
		p.Process = func(d *delivery) error {
			return cmp.Or(p.Store.Do(func(tx *txn) error {
				if err := p.Claim(tx, d); err != nil {
					return err
				}
				return tx.Exec(`INSERT INTO jobs (due, body) VALUES (?, ?)`, time.Now().Add(delay).UnixMicro(), d.Body)
			}), error(errQueued))
		}
		p.Workers = append(p.Workers, func() {
			for wait := pause; p.Sleep(wait); {
				if wait = pause; runJob(p) != nil {
					wait = idlePause
				}
			}
		})
	}
}

// runJob runs the oldest job that is due. It fails when there is none, or storage is away.
func runJob(p *receiver) error {
	var id int64
	d := &delivery{}
	if err := p.Store.View(func(tx *txn) error {
		return tx.Row(`SELECT id, body FROM jobs WHERE due <= ? ORDER BY due, id LIMIT 1`, time.Now().UnixMicro()).Scan(&id, &d.Body)
	}); err != nil {
		return err
	}
	finish := func(tx *txn) error { return tx.Exec(`DELETE FROM jobs WHERE id = ?`, id) }
	err := errors.Join(p.Decode(d), p.Parse(d))
	if err == nil {
		err = p.Store.Do(func(tx *txn) error { return errors.Join(p.Apply(tx, &d.Event), finish(tx)) })
	}
	if err == nil {
		return nil
	}
	if refusal := partner.OutcomeOf(p.KeepIfUnapplied(d, err)); refusal.Cause == nil {
		p.Log(d, refusal)
		return p.Store.Do(finish)
	}
	// The job was acknowledged, so it must never be dropped, nor hold up the others.
	return p.Store.Do(func(tx *txn) error {
		return tx.Exec(`UPDATE jobs SET due = ? WHERE id = ?`, time.Now().Add(retryPause).UnixMicro(), id)
	})
}
