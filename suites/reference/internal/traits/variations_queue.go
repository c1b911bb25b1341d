package traits

import (
	"cmp"
	"errors"
	"math/rand/v2"
	"time"

	"github.com/hookcert/hookcert/suites/reference/internal/partner"
)

var queueVariations = []Trait{
	{"queue", "stores a durable job, answers 202 and applies it in the background", queues(fixed(0), 0, runJob)},
	{"slow-queue", "has a queue that backs up: 300 ms at best, and a pause after each job",
		queues(fixed(300*time.Millisecond), time.Millisecond, runJob)},
	{"uneven-queue", "runs each job 100 to 600 ms after its 202, so in any order", queues(uneven, 0, runJob)},
	{"late-queue", "runs each job 2 s after its 202", queues(fixed(2*time.Second), 0, runJob)},
	{"batch-job", "stores each event in an inbox, and empties that every 5 s",
		queues(nextBatch(5*time.Second, 0), 0, runJob)},
}

const jobsTable = `CREATE TABLE IF NOT EXISTS jobs (id INTEGER PRIMARY KEY, due INTEGER NOT NULL, body BLOB NOT NULL);
	CREATE INDEX IF NOT EXISTS due_jobs ON jobs (due);`

const (
	idlePause  = 5 * time.Millisecond
	retryPause = 100 * time.Millisecond
)

var errJobTaken = errors.New("another worker has finished the job")

func fixed(delay time.Duration) func() time.Duration { return func() time.Duration { return delay } }

func uneven() time.Duration { return 100*time.Millisecond + rand.N(500*time.Millisecond) }

// nextBatch leaves a job for the first batch by which it has this age.
func nextBatch(period, age time.Duration) func() time.Duration {
	return func() time.Duration { return time.Until(time.Now().Add(age).Truncate(period).Add(period)) }
}

// job is an acknowledged event that waits to be applied.
type job struct {
	id int64
	delivery
}

// queues answers 202 once a job is stored, and has a worker that gives each due job to run.
func queues(delay func() time.Duration, pause time.Duration, run func(*receiver, *job) error) func(*receiver) {
	return func(p *receiver) {
		p.Process = func(d *delivery) error {
			_, err := storeJob(p, d, delay())
			return cmp.Or(err, error(errQueued))
		}
		p.Workers = append(p.Workers, func() {
			for wait := pause; p.Sleep(wait); {
				wait = pause
				if j, err := dueJob(p); err != nil || run(p, j) != nil {
					wait = idlePause
				}
			}
		})
	}
}

// storeJob commits the duplicate record together with a job (R11).
func storeJob(p *receiver, d *delivery, delay time.Duration) (*job, error) {
	j := &job{delivery: *d}
	return j, p.Store.Do(func(tx *txn) error {
		if err := p.Claim(tx, d); err != nil {
			return err
		}
		return tx.Row(`INSERT INTO jobs (due, body) VALUES (?, ?) RETURNING id`, time.Now().Add(delay).UnixMicro(),
			d.Body).Scan(&j.id)
	})
}

// dueJob reads the oldest job that is due. It fails when there is none, or storage is away.
func dueJob(p *receiver) (*job, error) {
	j := &job{}
	return j, p.Store.View(func(tx *txn) error {
		return tx.Row(`SELECT id, body FROM jobs WHERE due <= ? ORDER BY due, id LIMIT 1`, time.Now().UnixMicro()).
			Scan(&j.id, &j.Body)
	})
}

// finish compares the body too, since SQLite gives a deleted row's id to the next one.
func (j *job) finish(tx *txn) error {
	return tx.Change(errJobTaken, `DELETE FROM jobs WHERE id = ? AND body = ?`, j.id, j.Body)
}

// apply makes the job's business change, in one transaction with first.
func (j *job) apply(p *receiver, first func(*txn) error) error {
	if err := errors.Join(p.Decode(&j.delivery), p.Parse(&j.delivery)); err != nil {
		return err
	}
	return p.Store.Do(func(tx *txn) error {
		if err := first(tx); err != nil {
			return err
		}
		return p.Apply(tx, &j.Event)
	})
}

// runJob deletes a job in the transaction that applies it, so of two workers only one does.
func runJob(p *receiver, j *job) error {
	err := j.apply(p, j.finish)
	if err == nil || errors.Is(err, errJobTaken) {
		return nil
	}
	if refusal := partner.OutcomeOf(p.KeepIfUnapplied(&j.delivery, err)); refusal.Cause == nil {
		p.Log(&j.delivery, refusal)
		return p.Store.Do(j.finish)
	}
	// The job was acknowledged, so it must never be dropped, nor hold up the others.
	return p.Store.Do(func(tx *txn) error {
		return tx.Exec(`UPDATE jobs SET due = ? WHERE id = ?`, time.Now().Add(retryPause).UnixMicro(), j.id)
	})
}
