package traits

import (
	"sync"
	"time"

	"github.com/hookcert/hookcert/suites/reference/internal/partner"
)

// jobWindow is how long a job takes, or storage takes to say that it is away.
const jobWindow = 150 * time.Millisecond

var jobDefects = []Trait{
	{"job-deleted-before-work", "deletes a job 100 to 600 ms after its 202, and applies it 150 ms later",
		queues(uneven, 0, func(p *receiver, j *job) error {
			if err := p.Store.Do(j.finish); err != nil {
				return err
			}
			p.Go(func() {
				for p.Sleep(jobWindow) {
					if err := j.apply(p, func(*txn) error { return nil }); partner.OutcomeOf(err).Cause == nil {
						return
					}
				}
			})
			return nil
		})},
	{"batch-taken-before-work", "empties its inbox every second, and only then applies the jobs, 5 ms apart",
		queues(nextBatch(time.Second, jobWindow), 0, takeBatch)},
	{"failed-job-dropped", "tries a job once, 150 ms after its 202, and drops it if storage fails", func(p *receiver) {
		// The queue's own worker only picks up what a killed process left behind.
		const abandonedAfter = time.Second
		var failedJobs sync.Map
		queues(fixed(abandonedAfter), 0, func(p *receiver, j *job) error {
			if _, drop := failedJobs.Load(string(j.Body)); drop {
				return p.Store.Do(j.finish)
			}
			return runJob(p, j)
		})(p)
		p.Process = func(d *delivery) error {
			j, err := storeJob(p, d, abandonedAfter)
			if err != nil {
				return err
			}
			p.Go(func() {
				if p.Sleep(jobWindow) && j.apply(p, j.finish) != nil {
					failedJobs.Store(string(j.Body), true)
				}
			})
			return errQueued
		}
	}},
	{"copy-in-flight-acknowledged", "answers 200 to a copy while the first still waits for storage, and fails",
		func(p *receiver) {
			var waiting sync.Map
			after(&p.UseNonce, func(d *delivery, err error) error {
				if partner.OutcomeOf(err).Cause == nil {
					return err
				}
				if _, copied := waiting.LoadOrStore(string(d.Body), true); copied {
					return partner.ErrDuplicate
				}
				defer waiting.Delete(string(d.Body))
				p.Sleep(jobWindow)
				return err
			})
		}},
	{"lock-per-process", "guards against copies with a lock that a second instance does not see", func(p *receiver) {
		dedupeRace(crashWindow)(p)
		oneAtATime(p, waitForLock)
	}},
	{"one-upload-at-a-time", "reads every body on one thread, so a stalled upload blocks all others", func(p *receiver) {
		var thread sync.Mutex
		next := p.Read
		p.Read = func(d *delivery) error {
			thread.Lock()
			defer thread.Unlock()
			return next(d)
		}
	}},
}

// takeBatch deletes every job that is due, and then works them off from memory.
func takeBatch(p *receiver, j *job) error {
	var batch []*job
	for err := error(nil); err == nil && p.Store.Do(j.finish) == nil; j, err = dueJob(p) {
		batch = append(batch, j)
	}
	for _, j := range batch {
		for p.Sleep(idlePause) && partner.OutcomeOf(j.apply(p, func(*txn) error { return nil })).Cause != nil {
			continue
		}
	}
	return nil
}
